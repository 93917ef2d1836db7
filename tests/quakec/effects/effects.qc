// Calls for scripted particles, one case to an impulse. tests/host/test_effects.c has the scripts.

float(string name) particleeffectnum = #335;
void(entity e, float effect, vector start, vector end) trailparticles = #336;
void(float effect, entity e, vector start, vector end) trailparticles_effect_first = #336;
void(float effect, vector place, vector speed, float count) pointparticles = #337;
void(vector low, vector high, vector speed, float count, float colour) te_particlerain = #409;
void(vector low, vector high, vector speed, float count, float colour) te_particlesnow = #410;
void(float to, float value) WriteShort = #54;

.float traileffectnum, emiteffectnum;
entity carrier;
float offered;

void() StartFrame = {};
void() SetNewParms = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() PlayerPostThink = {};
void() info_player_start = {};

void() worldspawn = {
    precache_model("progs/player.mdl");
    lightstyle(0, "m");
    offered = checkextension("DP_SV_POINTPARTICLES") + checkextension("DP_TE_PARTICLERAIN");
};

void() PutClientInServer = {
    self.health = 100;
    setmodel(self, "progs/player.mdl");
    setorigin(self, '-200 0 24');
};

void(vector v) write_vector = {
    WriteCoord(MSG_BROADCAST, v_x);
    WriteCoord(MSG_BROADCAST, v_y);
    WriteCoord(MSG_BROADCAST, v_z);
};

void() write_by_hand = {
    local float puff, streak;
    puff = particleeffectnum("puff");
    streak = particleeffectnum("streak");
    WriteByte(MSG_BROADCAST, 60);
    WriteShort(MSG_BROADCAST, 1);
    WriteShort(MSG_BROADCAST, streak);
    write_vector('0 0 64');
    write_vector('0 40 64');
    WriteByte(MSG_BROADCAST, 61);
    WriteShort(MSG_BROADCAST, puff);
    write_vector('0 0 64');
    write_vector('0 0 1');
    WriteShort(MSG_BROADCAST, 2);
    WriteByte(MSG_BROADCAST, 62);
    WriteShort(MSG_BROADCAST, puff);
    write_vector('0 0 64');
    WriteByte(MSG_BROADCAST, SVC_TEMP_ENTITY);
    WriteByte(MSG_BROADCAST, 56);
    write_vector('0 0 0');
    write_vector('64 64 200');
    write_vector('0 0 -100');
    WriteShort(MSG_BROADCAST, 100);
    WriteByte(MSG_BROADCAST, 15);
};

void() launch = {
    carrier = spawn();
    setmodel(carrier, "progs/player.mdl");
    setorigin(carrier, '-100 -200 64');
    carrier.movetype = MOVETYPE_NOCLIP;
    carrier.velocity = '40 0 0';
    carrier.traileffectnum = particleeffectnum("streak");
    carrier.emiteffectnum = particleeffectnum("puff");
};

// More than a packet holds, with the nearest to the player last.
void() flood = {
    local float x;
    for (x = 200; x >= -200; x = x - 1)
        pointparticles(particleeffectnum("puff"), '1 0 0' * x + '0 0 24', '0 0 0', 1);
};

void() PlayerPreThink = {
    local float wish;
    wish = self.impulse;
    self.impulse = 0;
    if (wish == 1)
        pointparticles(particleeffectnum("puff"), '10 20.5 30', '0 0 7', 2);
    if (wish == 2) {
        trailparticles(self, particleeffectnum("streak"), '0 0 64', '0 40 64');
        trailparticles_effect_first(particleeffectnum("effectinfo.streak"), self, '0 0 64', '0 40 64');
    }
    if (wish == 3)
        te_particlerain('0 0 0', '64 64 200', '0 0 -400', 10, 12);
    if (wish == 4)
        te_particlesnow('0 0 0', '64 64 200', '0 0 -100', 10, 15);
    if (wish == 5)
        write_by_hand();
    if (wish == 6)
        launch();
    if (wish == 7)
        carrier.traileffectnum = carrier.emiteffectnum = 0;
    if (wish == 8) {
        WriteByte(MSG_BROADCAST, SVC_TEMP_ENTITY);
        WriteByte(MSG_BROADCAST, 2);
        write_vector('0 0 64');
    }
    if (wish == 20) {
        WriteByte(MSG_BROADCAST, SVC_TEMP_ENTITY);
        WriteByte(MSG_BROADCAST, 3);
        write_vector('0 0 64');
    }
    if (wish == 21) {
        carrier = spawn();
        setmodel(carrier, "progs/rocket.mdl");
        setorigin(carrier, '-100 0 64');
    }
    if (wish == 9)
        pointparticles(particleeffectnum("TE_EXPLOSION"), '0 0 64', '0 0 0', 1);
    if (wish == 10) {
        pointparticles(particleeffectnum("nobody's"), '0 0 64', '0 0 0', 1);
        pointparticles(particleeffectnum("two\necho escaped"), '0 0 64', '0 0 0', 1);
        pointparticles(2000, '0 0 64', '0 0 0', 1);
        pointparticles(particleeffectnum("puff"), '0 0 64', '0 0 0', -5);
    }
    if (wish == 11)
        flood();
    if (wish == 12)
        pointparticles(particleeffectnum("flash"), '0 0 64', '0 0 0', 1);
    if (wish == 13)
        pointparticles(particleeffectnum("flash"), '200 -200 16', '0 0 0', 1);
    if (wish == 14)
        sprint(self, "offered ", ftos(offered), "\n");
    if (wish == 15) {
        stuffcmd(self, "echo two ");
        pointparticles(particleeffectnum("puff"), '0 0 64', '0 0 0', 1);
    }
    if (wish == 16)
        stuffcmd(self, "halves\n");
};
