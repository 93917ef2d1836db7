// Entities, traces and surfaces, in the stand-in game's pool: a room from -512 to 512, whose floor is at 0.

.float pitch_speed, tag_index, alpha, scale, gravity;
.entity tag_entity;
.void() customphysics;
float called_with, lights_spawned;
entity follower, custom;

entity(string name, float number) make = {
    local entity e;
    e = spawn();
    e.classname = "made";
    e.netname = name;
    e.frags = number;
    return e;
};

void(string what, entity e) show_chain = {
    local string names;
    for (names = ""; e; e = e.chain)
        names = strcat(names, e.netname);
    show(what, names);
};

void() probe_finding = {
    local entity a, b, c, gone;
    a = make("a", 6);
    gone = make("x", 6);
    b = make("b", 3);
    c = make("c", 6);
    c.enemy = b;
    remove(gone);
    extension("DP_QC_FINDFLOAT");
    show("next", findfloat(a, frags, 6).netname);
    show("by entity", findentity(world, enemy, b).netname);
    show_number("none", num_for_edict(findfloat(c, frags, 6)));
    extension("DP_QC_FINDFLAGS");
    show("next", findflags(world, frags, 9).netname);
    extension("DP_QC_FINDCHAIN");
    show_chain("all", findchain(classname, "made"));
    show("by another field", findchain_by(classname, "made", owner).owner.netname);
    extension("DP_QC_FINDCHAINFLOAT");
    show_chain("all", findchainfloat(frags, 6));
    extension("DP_QC_FINDCHAINFLAGS");
    show_chain("all", findchainflags(frags, 2));
    extension("DP_QC_EDICT_NUM");
    show_number("there and back", edict_num(etof(b)) == b && ftoe(num_for_edict(c)) == c);
    show_number("freed", wasfreed(gone) * 10 + wasfreed(a));
    extension("DP_QC_COPYENTITY");
    copyentity(c, a);
    show("over one", a.netname);
    expect(!in_sconce || a.enemy == b, "a copy's later fields");
    show_number("into a new one", copyentity(b).frags);
};

void(float number) note_call = { called_with = number; };

void(entity e, string field, string value) put_and_show = {
    expect(putentityfieldstring(findentityfield(field), e, value), field);
    show(field, getentityfieldstring(findentityfield(field), e));
};

void() probe_reflection = {
    local entity e;
    local float index, file;
    local string text;
    extension("DP_QC_ENTITYDATA");
    e = spawn();
    index = findentityfield("origin");
    show_number("origin", index * 10 + entityfieldtype(index));
    show("the next", entityfieldname(index + 1));
    show("its offset", itos(entityfieldref(index)));
    show_number("unknown", findentityfield("absent"));
    show("past the end", entityfieldname(numentityfields()));
    put_and_show(e, "origin", "1 -2.5 3");
    put_and_show(e, "health", "12.25");
    put_and_show(e, "message", "two words");
    put_and_show(e, "use", "note_call");
    put_and_show(e, "enemy", "1");
    show_number("an absent function", putentityfieldstring(findentityfield("use"), e, "absent"));

    text = "{ \"health\" \"5\" } { \"angle\" \"90\" \"netname\" \"parsed\" }";
    index = parseentitydata(e, text);
    show_number("first block", index * 10 + e.health);
    e = spawn();
    show_number("second block", parseentitydata(e, text, index));
    show_vector(e.netname, e.angles);
    show_number("no block", parseentitydata(spawn(), "words"));
    file = fopen("entity.txt", 2);
    writetofile(file, e);
    fclose(file);
    file = fopen("entity.txt", 0);
    for (text = ""; strstrofs(text, "}") < 0;)
        text = strcat(text, fgets(file), " ");
    fclose(file);
    e = spawn();
    parseentitydata(e, text);
    show_vector(e.netname, e.angles);

    callfunction(17, "note_call");
    callfunction(18, "absent");
    show_number("called", called_with);
    show_number("is one", isfunction("note_call") * 10 + isfunction("absent"));
    show_number("builtin_find", builtin_find("tracebox") + builtin_find("absent"));
    extension("DP_SV_SPAWNFUNC_PREFIX");
    show_number("lights", lights_spawned);
};

void() light = { lights_spawned = lights_spawned + 100; };
void() spawnfunc_light = { lights_spawned = lights_spawned + 1; };

void(string what) show_trace = {
    show_number(what, trace_fraction);
    show_vector("end", trace_endpos);
    show_vector("normal", trace_plane_normal);
    show("hit", strcat(trace_ent.netname, " ", ftos(trace_startsolid)));
};

entity(string name, float kind, vector place) make_box = {
    local entity e;
    e = make(name, 0);
    e.solid = kind;
    setsize(e, '-16 -16 -24', '16 16 32');
    setorigin(e, place);
    return e;
};

void() count_touch = { self.frags = self.frags + 1; };

void() probe_traces = {
    local entity walker, obstacle, trigger;
    walker = make_box("walker", SOLID_SLIDEBOX, '300 -300 30');
    obstacle = make_box("obstacle", SOLID_BBOX, '300 0 30');
    extension("DP_QC_TRACEBOX");
    tracebox(walker.origin, walker.mins, walker.maxs, '900 -200 30', 0, walker);
    show_trace("a wall");
    tracebox(walker.origin, '-2 -3 -4', '2 3 4', '300 300 30', 0, walker);
    show_trace("a box");
    extension("DP_QC_TRACE_MOVETYPES");
    tracebox(walker.origin, walker.mins, walker.maxs, '300 300 30', 1, walker);
    show_trace("brushes alone");
    obstacle.flags = FL_MONSTER;
    tracebox(walker.origin, '0 0 0', '0 0 0', '300 300 30', 2, walker);
    show_trace("as a missile");
    extension("DP_SOLIDCORPSE");
    obstacle.solid = 5;
    traceline(walker.origin, '300 300 30', 0, walker);
    show_trace("a body");
    walker.solid = SOLID_BBOX;
    traceline(walker.origin, '300 300 30', 0, walker);
    show_trace("a shot");
    extension("DP_QC_TRACETOSS");
    walker.velocity = '100 -50 200';
    walker.gravity = 0.5;
    tracetoss(walker, walker);
    show_trace("a toss");
    extension("FTE_QC_CHECKPVS");
    setmodel(obstacle, "progs/player.mdl");
    show_number("in sight", checkpvs('-400 0 24', obstacle));
    setorigin(obstacle, '9000 0 0');
    show_number("in the rock", checkpvs('-400 0 24', obstacle));

    trigger = make_box("trigger", SOLID_TRIGGER, '300 400 30');
    trigger.touch = count_touch;
    touchtriggers(walker, '300 390 30');
    show_vector("touched", walker.origin + '0 0 1' * trigger.frags);
    extension("DP_QC_GETLIGHT");
    show_vector("in the rock", getlight('0 0 -900'));
    show_vector("on the floor", getlight('300 0 30'));
};

void() probe_models = {
    local entity e, parent;
    local float face, attribute;
    e = make("model", 0);
    parent = make("parent", 0);
    setmodel(parent, "progs/player.mdl");
    setmodelindex(e, parent.modelindex);
    show("by index", e.model);
    show("frame", frametoname(e.modelindex, 0));
    show("no frame", frametoname(e.modelindex, 999));
    if (in_sconce)
        expect(modelnameforindex(e.modelindex) == e.model && modelnameforindex(999) == "", "modelnameforindex");
    setattachment(e, parent, "");
    show("attached", strcat(e.tag_entity.netname, ftos(e.tag_index)));
    setattachment(e, world, "");
    extension("DP_ENT_ALPHA");
    extension("DP_ENT_SCALE");
    e.alpha = 0.5;
    e.scale = 2;
    setorigin(e, '-200 -250 24');

    face = getsurfacenearpoint(world, '0 510 100');
    extension("DP_QC_GETSURFACETRIANGLE");
    show_number("triangles", getsurfacenumtriangles(world, face));
    show_vector("second", getsurfacetriangle(world, face, 1));
    show_vector("third", getsurfacetriangle(world, face, 2));
    extension("DP_QC_GETSURFACEPOINTATTRIBUTE");
    for (attribute = 0; attribute < 7; attribute = attribute + 1)
        if (attribute != 5) // a place in an atlas, in other engines
            show_vector(ftos(attribute), getsurfacepointattribute(world, face, 1, attribute));
};

void() count_step = { self.frags = 1; };

void() probe_physics = {
    extension("DP_QC_CHANGEPITCH");
    self = make("turner", 0);
    self.angles = '10 0 0';
    self.idealpitch = 300;
    self.pitch_speed = 30;
    if (in_sconce)
        changepitch();
    expect(!in_sconce || self.angles == '340 0 0', "changepitch");

    follower = make("follower", 0);
    follower.movetype = 12;
    follower.aiment = self;
    follower.view_ofs = '10 0 5';
    follower.v_angle = '0 5 0';
    self.angles = '0 90 0';
    setorigin(self, '-300 300 50');
    custom = make("custom", 0);
    custom.movetype = MOVETYPE_TOSS;
    custom.customphysics = count_step;
    setorigin(custom, '-300 -300 100');
};

void() probe_physics_later = {
    extension("DP_MOVETYPEFOLLOW");
    show_vector("place", follower.origin);
    show_vector("angles", follower.angles);
    show_vector("customphysics", custom.origin + '1 0 0' * custom.frags);
};
