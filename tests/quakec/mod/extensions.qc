// A function check_NAME for each extension of the server's, run in the room of original.qc. Its model *1 is a slab
// from -32 -8 0 to 32 8 16.

float EF_QUADLIGHT = 16, EF_PENTLIGHT = 32;
float checks_waiting;

void(string name) expect_extension = { expect(checkextension(name), name); };

void() run_later_check =
{
    self.use();
    checks_waiting = checks_waiting - 1;
    remove(self);
};

// Half a second on, `check` runs with the entity as `self`.
void(entity e, void() check) check_later =
{
    checks_waiting = checks_waiting + 1;
    e.use = check;
    e.think = run_later_check;
    if (e.movetype == MOVETYPE_PUSH)
        e.nextthink = e.ltime + 0.5;
    else
        e.nextthink = time + 0.5;
};

entity(string name, vector place) make_model =
{
    local entity e;
    e = spawn();
    setmodel(e, precache_model(name));
    setorigin(e, place);
    return e;
};

entity(vector place) make_slab =
{
    local entity slab;
    slab = make_model("*1", place);
    slab.solid = SOLID_BSP;
    slab.movetype = MOVETYPE_PUSH;
    setorigin(slab, place);
    return slab;
};

void() check_FRIK_FILE = { check_files(); };
void() check_DP_QC_GETSURFACE = { check_surfaces(); };
void() check_KRIMZON_SV_PARSECLIENTCOMMAND = { stuffcmd(self, "cmd cast fire\nsay passed on\n"); };
void() check_EX_EXTENDED_EF =
{
    local entity lamp;
    lamp = make_model("progs/flame.mdl", '100 0 0');
    lamp.effects = EF_QUADLIGHT;
    lamp = make_model("progs/flame.mdl", '100 50 0');
    lamp.effects = EF_PENTLIGHT;
};

void() has_bounced = { expect(self.velocity_x == 10 && self.origin_z > 0, "a gib's bounce"); };

void() check_EX_MOVETYPE_GIB =
{
    local entity gib;
    gib = spawn();
    gib.movetype = 11;
    gib.velocity = '10 0 -800';
    setorigin(gib, '-100 0 0');
    check_later(gib, has_bounced);
};

void() has_turned =
{
    expect(near(self.angles, '0 90 0'), "a brush's turn");
    traceline('-200 100 8', '-200 0 8', 1, self.enemy);
    expect(trace_ent == self && fabs(trace_endpos_y - 32) < 0.1, "a turned brush's end");
};

void() check_DP_SV_ROTATINGBMODEL =
{
    local entity slab;
    slab = make_slab('-200 0 0');
    slab.avelocity = '0 180 0';
    slab.enemy = self;
    check_later(slab, has_turned);
};

void() check_FTE_ENT_SKIN_CONTENTS =
{
    local entity slab;
    slab = make_slab('0 200 0');
    slab.skin = -5;
    expect(pointcontents('0 200 8') == -5 && pointcontents('0 200 17') == -1, "a brush of lava");
    traceline('0 0 8', '0 300 8', 0, self);
    expect(trace_fraction == 1, "a trace through lava");
    remove(slab);
};

// The sign and the tube are those of md3_builder.h and iqm_builder.h.
void() check_DP_QC_GETTAGINFO =
{
    local entity sign;
    sign = make_model("progs/sign.md3", '0 -200 0');
    sign.frame = frameforname(sign.modelindex, "swing1");
    sign.angles = '0 90 0';
    expect(gettagindex(sign, "tag_tip") == 2 && !gettagindex(sign, "tag_toe"), "gettagindex");
    expect(near(gettaginfo(sign, 2), '0 -192 16') && near(v_forward, '-1 0 0'), "gettaginfo");
    expect(gettaginfo_name == "tag_tip" && !gettaginfo_parent && near(gettaginfo_offset, '8 0 16'), "a tag's globals");
    remove(sign);
};

void() check_SCONCE_SKELETAL =
{
    local entity tube;
    tube = make_model("progs/tube.iqm", '0 -200 0');
    tube.solid = SOLID_BBOX;
    setsize(tube, '-32 -32 0', '32 32 64');
    expect(frameforname(tube.modelindex, "bend") == 0 && frameforname(tube.modelindex, "run") == -1, "frameforname");
    expect(fabs(frameduration(tube.modelindex, 0) - 0.8) < 0.001, "frameduration");
    expect(near(gettaginfo(tube, gettagindex(tube, "joint2")), '0 -200 32') && gettaginfo_parent == 2, "a joint");
    traceline('100 -200 10', '0 -200 10', 4, self);
    expect(trace_ent == tube && fabs(trace_endpos_x - 8) < 0.1, "a posed trace");
    remove(tube);
};
