// What only a client can show. The test tells the models apart by their scales, and reads the scene.

.vector colormod;
.entity viewmodelforclient, exteriormodeltoclient, drawonlytoclient, nodrawtoclient;
.float modelflags, viewzoom, button3, button4, button8;

entity(float size, vector place) make_marker = {
    local entity e;
    e = spawn();
    setmodel(e, "progs/player.mdl");
    setorigin(e, place);
    e.scale = size;
    return e;
};

// The player stands at -400 -300 24, and faces along +X.
void() set_looks = {
    local entity parent, e;
    parent = make_marker(1, '-200 -300 40');
    parent.angles = '0 90 0';
    e = make_marker(3, '10 20 30');
    e.angles = '0 45 0';
    e.colormod = '1 0.5 2';
    setattachment(e, parent, "");
    setattachment(make_marker(4, '0 0 5'), e, "");
    e = make_marker(5, '30 0 0');
    e.viewmodelforclient = self;
    e = make_marker(6, parent.origin);
    e.drawonlytoclient = self;
    e.effects = 4096 + 128; // no shadow, and a red light
    parent.effects = 64;    // a blue light
    self.viewzoom = 0.2;
    e = make_marker(8, parent.origin);
    e.modelflags = 8 + 1; // it spins, and has a rocket's light

    // None of these shows.
    setattachment(make_marker(7, '100 0 0'), self, "");
    e = make_marker(7, parent.origin);
    e.exteriormodeltoclient = self;
    e = make_marker(7, parent.origin);
    e.nodrawtoclient = self;
    e = make_marker(7, parent.origin);
    e.drawonlytoclient = bot;
    e = make_marker(7, parent.origin);
    e.viewmodelforclient = bot;
    e = make_marker(7, parent.origin);
    setattachment(e, e, "");
};

void() expect_buttons = { expect(self.button3 && !self.button4 && self.button8, "the mod's buttons"); };

void() expect_effects = {
    expect(checkextension("DP_EF_BLUE") && checkextension("DP_EF_RED"), "the coloured lights");
    expect(checkextension("DP_EF_NOSHADOW") && checkextension("DP_ENT_COLORMOD"), "the ways of drawing");
};

void() probe_looks = {
    extension("DP_ENT_EXTERIORMODELTOCLIENT");
    extension("DP_ENT_VIEWMODEL");
    extension("DP_INPUTBUTTONS");
    extension("DP_SV_DRAWONLYTOCLIENT");
    extension("DP_SV_NODRAWTOCLIENT");
    extension("DP_VIEWZOOM");
};
