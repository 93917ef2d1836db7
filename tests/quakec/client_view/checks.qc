// What the tests have it do. The map is a room from '-512 -512 0' to '512 512 256'.

void(float holds, string what) expect = {
    if (!holds)
        error(what);
};

float(vector a, vector b) is_near = { return vlen(a - b) < 0.1; };

entity(vector place) put = {
    local entity made;
    made = spawn();
    setmodel(made, "progs/player.mdl");
    setorigin(made, place);
    made.drawmask = MASK_OWN;
    return made;
};

// Scenes

void() look_east = {
    setproperty(VF_ORIGIN, '-100 0 64');
    setproperty(VF_ANGLES, '0 0 0');
    setproperty(VF_FOV, '90 90 0');
};

float() stay_out = { return 1; };
float() rise = { self.origin_z = 80; return 0; };

void() furnish = {
    local entity made;
    made = put('0 0 64');
    made.alpha = 0.5;
    made.scale = 1.03;
    made.colormap = 1024 + 16 * 4 + 12;
    made.predraw = rise;
    made = put('0 8 64');
    made.predraw = stay_out;
    made = put('-300 0 64');
    made = put('20 4 -2');
    made.renderflags = 1;
};

void() two_views = {
    drawfill('0 0 0', getproperty(VF_SCREENVSIZE), '1 0 0', 1);
    addentities(MASK_OWN);
    dynamiclight_add('1 2 3', 200, '1 0.5 0');
    setproperty(VF_SIZE_X, getproperty(VF_SIZE) * '0.5 0 0');
    setproperty(VF_MINDIST, 16);
    look_east();
    renderscene();

    clearscene();
    setproperty(VF_VIEWPORT, '10 20 0', '9999 30 0');
    setproperty(VF_DRAWWORLD, 0);
    look_east();
    addentity(nextent(world));
    renderscene();
    SetListener('1 2 3', '1 0 0', '0 -1 0', '0 0 1');
};

void() polygons = {
    look_east();
    R_BeginPolygon("", 0, 0);
    R_PolygonVertex('0 -50 14', '0 0 0', '0 1 0', 1);
    R_PolygonVertex('0 50 14', '1 0 0', '0 1 0', 1);
    R_PolygonVertex('0 50 114', '1 1 0', '0 1 0', 1);
    R_PolygonVertex('0 -50 114', '0 1 0', '0 1 0', 1);
    R_EndPolygon();
    R_PolygonVertex('0 80 14', '0 0 0', '1 1 0', 0.5);
    R_PolygonVertex('0 80 114', '0 1 0', '1 1 0', 0.5);
    R_EndPolygonRibbon(4, '1 0 0');
    renderscene();
    R_BeginPolygon("", 0, 1);
    R_PolygonVertex('-20 0 0', '0 0 0', '0 0 1', 1);
    R_PolygonVertex('40 0 0', '0 0 0', '0 0 1', 1);
    R_PolygonVertex('40 60 0', '0 0 0', '0 0 1', 1);
    R_EndPolygon();
    drawcolorcodedstring('0 100 0', "^1a", '8 8 0', 0.5, 0);
    drawrotpic('200 150 0', '40 0 0', '80 30 0', "conchars", '1 1 1', 1, 90);
    drawline(4, '100 50 0', '100 90 0', '1 1 1', 1);
};

// The tube has a joint at a height of 32, which leans 45 degrees to its front after 0.2 s.
entity tube, rider;

void() attach = {
    tube = spawn();
    setmodel(tube, "progs/tube.iqm");
    setorigin(tube, '100 0 10');
    tube.angles = '0 90 0';
    tube.scale = 2;
    tube.frame1time = 0.2;
    rider = put('0 0 5');
    setattachment(rider, tube, "joint1");
    makestatic(put('40 8 64'));
};

void() attached = {
    look_east();
    addentity(rider);
    addentities(stof(argument));
    renderscene();
};

void() check_view = {
    local vector spot;
    clearscene();
    setproperty(VF_VIEWPORT, '0 0 0', '200 100 0');
    look_east();
    spot = project('0 -50 114');
    expect(is_near(spot - '0 0 1' * spot_z, '150 25 0') && spot_z > 0, "project");
    expect(project('-200 0 64') * '0 0 1' < 0, "project behind the eye");
    expect(is_near(unproject('150 25 0'), '-96 -2 66'), "unproject");
    expect(getproperty(VF_ORIGIN_Z) * '1 0 0' == 64, "a part of a property");
    clearscene();
    setproperty(VF_VIEWPORT, '0 0 0', '400 300 0');
    setproperty(VF_AFOV, 90);
    expect(is_near(getproperty(VF_FOV), '90 73.74 0'), "VF_AFOV");
    expect(!setproperty(999, 1), "an unknown property");
    setproperty(VF_CL_VIEWANGLES, '10 20 0');
};

void() tell_first_screen = { print(sprintf("began with %v and %v|", first_screen, first_cvars)); };

// The world

float touches;
entity ball;
void() count_touch = { touches = touches + 1; };

// At its own size the world starts in solid, and could not land in any case.
void() check_world_stays = {
    local vector low, high;
    low = world.mins;
    high = world.maxs;
    self = world;
    setsize(world, '0 0 0', '0 0 0');
    setorigin(world, '0 0 64');
    expect(!droptofloor() && world.origin == '0 0 64', "the world does not drop");
    setorigin(world, '0 0 0');
    setsize(world, low, high);
};

void() check_world = {
    local entity box, mover, copy;
    box = put('100 0 64');
    mover = spawn();
    setsize(box, '-10 -10 -10', '10 10 10');
    traceline('0 0 64', '1000 0 64', 0, mover);
    expect(is_near(trace_endpos, '512 0 64') && trace_ent == world, "a trace to the wall");
    other = box;
    traceline('0 0 64', '1000 0 64', 256, mover);
    expect(is_near(trace_endpos, '90 0 64') && trace_ent == box, "a trace to `other` alone");
    box.solid = SOLID_BBOX;
    setorigin(box, box.origin);
    tracebox('0 0 64', '-16 -16 -24', '16 16 32', '1000 0 64', 0, mover);
    expect(is_near(trace_endpos, '74 0 64') && trace_ent == box, "a trace to a box");
    expect(findradius('100 0 60', 8) == box && !findradius('0 0 60', 8), "findradius");
    check_world_stays();
    self = box;
    expect(droptofloor() && is_near(box.origin, '100 0 10'), "droptofloor");
    expect(getlight('0 0 64') * '1 0 0' > 0, "getlight");

    copy = copyentity(box);
    expect(copy != box && copy.origin == box.origin, "copyentity");
    copy.solid = SOLID_TRIGGER;
    copy.touch = count_touch;
    setorigin(copy, copy.origin);
    touchtriggers(box);
    expect(touches == 1, "touchtriggers");
    remove(copy);
    expect(wasfreed(copy) && spawn() != copy, "a slot is not used again at once");
    setmodelindex(mover, getmodelindex("progs/player.mdl"));
    expect(mover.model == "progs/player.mdl" && modelnameforindex(mover.modelindex) == mover.model, "model indexes");
    self = mover;
    objerror("on purpose");
    expect(wasfreed(mover), "objerror");

    expect(getentitytoken() == "{", "getentitytoken");
    expect(getentitytoken() == "classname", "the second token");
    expect(is_near(getentity(player_localentnum, 1), '0 -320 24'), "getentity");
    setmodel(box, "progs/player.mdl");
    expect(box.maxs_z > box.mins_z && getentity(player_localentnum, 12) == box.mins, "an entity's box");
    expect(is_near(getentity(player_localentnum, 15), '0 -320 24' + box.maxs), "its place");
    expect(getlight('0 -320 24') != '0 0 0' && getentity(player_localentnum, 16) == getlight('0 -320 24'), "its light");
    expect(getentity(999, 0) == '0 0 0', "an entity that is not there");
    expect(isserver() && !isdemo() && serverkey("mapname") == "one" && serverkeyfloat("maxclients") == 1, "the game");
    expect(getstatf(16) == 22 && getstati(99) == 0 && getstats(99) == "", "stats");
    expect(getplayerkeyvalue(0, "viewentity") == "1" && getplayerkeyfloat(0, "frags") == 0, "players");

    ball = put('-100 0 100');
    setsize(ball, '0 0 0', '0 0 0');
    ball.velocity = '-20 0 0';
    tracetoss(ball, ball);
    expect(vlen(trace_endpos - '-109.5 0 0') < 0.5 && ball.origin == '-100 0 100', "tracetoss");
    ball.velocity = '0 0 0';
    ball.movetype = MOVETYPE_TOSS;
    ball.solid = SOLID_BBOX;
    ball.think = ball.touch = count_touch;
    ball.nextthink = time + 0.1;
};

void() check_monster = {
    local entity plate;
    local float steps;
    touches = 0;
    plate = put('440 300 0');
    plate.solid = SOLID_TRIGGER;
    plate.touch = count_touch;
    setsize(plate, '-8 -8 0', '8 8 8');
    self = put('400 300 64');
    self.solid = SOLID_SLIDEBOX;
    setsize(self, '-16 -16 -24', '16 16 32');
    expect(!walkmove(0, 10) && !checkbottom(self), "no step in the air");
    expect(droptofloor() && checkbottom(self), "checkbottom");
    expect(walkmove(0, 40) && is_near(self.origin, '440 300 24') && touches == 1, "a step, into a trigger");
    expect(!walkmove(0, 60) && is_near(self.origin, '440 300 24'), "no step into the wall");

    self.ideal_yaw = self.idealpitch = 180;
    self.yaw_speed = self.pitch_speed = 45;
    ChangeYaw();
    changepitch(self);
    expect(self.angles_y == 315 && fabs(self.angles_x - 180) == 135, "ChangeYaw and changepitch");

    self.enemy = self.goalentity = plate;
    setorigin(plate, '200 300 0');
    for (steps = 0; steps < 60; steps++)
        movetogoal(10);
    expect(vlen(self.origin - '200 300 24') < 50, "movetogoal");
    remove(plate);
    remove(self);
};

// A brush entity of the server's stands in the middle of this room, 128 wide and high.
void() check_block = {
    self = put('0 0 200');
    setsize(self, '-16 -16 -24', '16 16 32');
    expect(droptofloor() && is_near(self.origin, '0 0 152') && checkbottom(self), "on the block");
    expect(walkmove(0, 40) && !walkmove(0, 30), "not over its edge");
    setorigin(self, '-100 0 24.1');
    expect(walkmove(0, 10) && !walkmove(0, 20), "not into it");
    expect(trace_networkentity && getentity(trace_networkentity, 13) * '0 0 1' >= 128, "trace_networkentity");
    print("stopped|");
};

void() check_ball = { expect(is_near(ball.origin, '-100 0 0') && touches == 3, "a toss thinks, lands and touches"); };

void() check_private = {
    expect(getresolution() == '0 0 0' && !getgamedirinfo() && !uri_get() && !setwindowcaption(), "the player's own");
    expect(!refreshhostcache() && !resethostcachemasks() && !sethostcachemaskstring() && !sethostcachemasknumber() &&
           !sethostcachesort() && !resorthostcache() && !addwantedhostcachekey(), "a search for servers");
    expect(!gethostcachevalue() && !gethostcachestring() && !gethostcachenumber() && !gethostcacheindexforkey(),
           "the list of servers");
};

// Effects and sounds

void() make_effects = {
    local vector here, there;
    here = '0 -200 64';
    there = '60 -200 64';
    particle(here, '0 0 0', 73, 300);
    te_blood(here, '0 0 0', 1);
    te_bloodshower(here, there, 1, 1);
    te_spark(here, '0 0 0', 1);
    te_flamejet(here, '0 0 0', 1);
    te_bloodqw(here, 1);
    te_lightningblood(here);
    te_particlecube(here, there, '0 0 0', 2, 40, 0, 0);
    te_plasmaburn(here);
    te_smallflash(here);
    te_explosionrgb(here);
    te_gunshotquad(here);
    te_spikequad(here);
    te_superspikequad(here);
    te_explosionquad(here);
    te_gunshot(here);
    te_spike(here);
    te_superspike(here);
    te_explosion(here);
    te_tarexplosion(here);
    te_wizspike(here);
    te_knightspike(here);
    te_lavasplash(here);
    te_teleport(here);
    te_explosion2(here, 192, 8);
    pointparticles(particleeffectnum("TE_GUNSHOT"), here, '0 0 0', 1);
    trailparticles(particleeffectnum("TR_ROCKET"), world, here, there);
    te_customflash(here, 100, 1, '0 0 1');
    te_particlerain(here, there, '0 0 -100', 3, 4);
    te_particlesnow(here, there, '0 0 -100', 3, 4);
    te_lightning1(spawn(), here, there);
    te_lightning2(spawn(), here, there);
    te_lightning3(spawn(), here, there);
    te_beam(spawn(), here, there);
    lightstyle(5, "a");
};

void() make_sounds = {
    precache_model("progs/player.mdl");
    precache_model2("progs/player.mdl");
    precache_file(precache_file2("anything"));
    precache_sound(precache_sound2("own.wav"));
    expect(soundlength("own.wav") == 2, "soundlength");
    sound(world, 1, "own.wav", 1, 1);
    pointsound('0 0 0', "own.wav", 1, 1);
    localsound("own.wav");
    ambientsound('0 0 0', "own.wav", 1, 1);
};

void() hum = { ambientsound('0 0 0', "own.wav", 1, 1); };

// Input

void() take_input = { takes_input = 1; };
void() free_pointer = { setcursormode(1); expect(getcursormode(), "getcursormode"); };
void() dress_pointer = { setcursormode(1, argument, '3 99 0', 2); };
void() tell_pointer = { print("pointer ", vtos(getmousepos()), "|"); };
void() halve_mouse = { setsensitivityscaler(0.5); };
float widenings;
void() widen = {
    cvar_set("width", ftos(cvar("width") + 1));
    widenings = widenings + 1;
    makestatic(put('0 0 0'));
};
void() steer = { steers = 1; };

void() check_moves = {
    expect(getinputstate(clientcommandframe - 1) && input_movevalues == '200 0 0', "the last move");
    expect(getinputstate(clientcommandframe) && !getinputstate(clientcommandframe + 1), "moves to come");
    expect(servercommandframe == clientcommandframe - 1, "a local server has run every move");
};

void() run = { localcmd(argument, "\n"); };
void() nag = { run(); plain(); };

// The server

void() echo = { sendevent("echo", "sfv", "hello", 1.5, '1 2 3'); };
void() others = { sendevent("others", ""); };
void() unknown = { sendevent("counters_f", ""); };
void() counters = { sendevent("counters", "f", stof(argument)); };
void() drop = { sendevent("drop", "f", stof(argument)); };
void() hide = { sendevent("hide", "e", find(world, classname, "counter")); };

void() count = {
    local entity counter;
    local vector sums;
    sums = '0 0 0';
    for (counter = find(world, classname, "counter"); counter; counter = find(counter, classname, "counter"))
        sums = sums + '1 0 0' + '0 1 0' * counter.health + '0 0 1' * counter.frags;
    print(sprintf("%g counters, health %g, frags %g, %g events|", sums_x, sums_y, sums_z, events));
};

// Limits

void() hog_fault = { renderscene(); drawfill('0 0 0', '9 9 0', '1 1 1', 1); error("giving up"); };
void() hog_views = { while (1) renderscene(); };
void() hog_entities = { while (1) spawn(); };
void() hog_scene = { other = put('0 0 0'); while (1) addentity(other); };
void() hog_lights = { while (1) dynamiclight_add('0 0 0', 100, '1 1 1'); };
void() hog_corners = { while (1) R_PolygonVertex('0 0 0', '0 0 0', '1 1 1', 1); };
void() hog_effects = { while (1) te_gunshot('0 0 0'); };
void() hog_events = { while (1) sendevent("drop", "f", 0); };
void() hog_statics = { while (1) makestatic(put('0 0 0')); };
void() step_again = { self = other; movetogoal(1); };
void() hog_steps = {
    other = put('0 0 24');
    other.solid = SOLID_TRIGGER;
    other.touch = step_again;
    setsize(other, '-999 -999 -99', '999 999 99');
    other = put('0 0 24');
    other.solid = SOLID_BBOX;
    other.flags = 1; // it flies
    step_again();
};
void() hog_reading = { readbyte(); };

// A view in the middle cuts each piece into four.
void() hog_pieces = {
    local float i;
    for (i = 0; i < 20000; i++)
        drawfill('0 0 0', '100 100 0', '1 1 1', 1);
    setproperty(VF_VIEWPORT, '40 40 0', '10 10 0');
    renderscene();
};

void() hog_triangles = {
    while (1) {
        R_PolygonVertex('0 0 0', '0 0 0', '1 1 1', 1);
        R_PolygonVertex('0 0 1', '0 0 0', '1 1 1', 1);
        R_EndPolygonRibbon(1, '0 0 0');
    }
};
