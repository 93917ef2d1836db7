// Scripted particles. Each call is made at a height of its own, by which test_mod_coverage.c knows its burst.

float(string name) particleeffectnum = #335;
void(entity e, float effect, vector start, vector end) trailparticles = #336;
void(float effect, entity e, vector start, vector end) trailparticles_effect_first = #336;
void(float effect, vector place, vector speed, float amount) pointparticles = #337;
void(vector low, vector high, vector speed, float amount, float colour) te_particlerain = #409;
void(vector low, vector high, vector speed, float amount, float colour) te_particlesnow = #410;
void(vector place, float colour, float colours) te_explosion2 = #427;

.float traileffectnum;

void() check_explosion = { te_explosion2('64 8 16', 192, 8); };

void() check_DP_SV_POINTPARTICLES =
{
    expect(particleeffectnum("puff") && particleeffectnum("puff") != particleeffectnum("streak"), "particleeffectnum");
    pointparticles(particleeffectnum("puff"), '0 0 10', '0 0 0', 3);
    trailparticles(self, particleeffectnum("streak"), '0 0 20', '80 0 20');
};

void() check_FTE_SV_POINTPARTICLES =
{
    trailparticles_effect_first(particleeffectnum("streak"), self, '0 0 30', '40 0 30');
};

void() check_FTE_PART_SCRIPT = { pointparticles(particleeffectnum("ember"), '0 0 70', '0 0 0', 1); };
void() check_FTE_PART_NAMESPACES = { pointparticles(particleeffectnum("fire.puff"), '0 0 80', '0 0 0', 1); };
void() check_FTE_PART_NAMESPACE_EFFECTINFO =
{
    pointparticles(particleeffectnum("effectinfo.puff"), '0 0 90', '0 0 0', 1);
};

void() check_DP_TE_PARTICLERAIN = { te_particlerain('0 0 40', '64 64 45', '0 0 8', 3, 32); };
void() check_DP_TE_PARTICLESNOW = { te_particlesnow('0 0 50', '64 64 55', '0 0 8', 7, 8); };

void() check_DP_ENT_TRAILEFFECTNUM =
{
    local entity comet;
    comet = make_model("progs/flame.mdl", '0 0 60');
    comet.movetype = MOVETYPE_NOCLIP;
    comet.velocity = '400 0 0';
    comet.traileffectnum = particleeffectnum("streak");
};
