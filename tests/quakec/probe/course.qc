// Set pieces, along the corridor of the map "course" or "gallery", whose floor is at 0.

// A copy of the map's lift, 96 wide and 16 thick, with the middle of its top at `top`.
entity(vector top) add_slab = {
    local entity e;
    e = spawn_numbered();
    e.classname = "slab";
    become_brush(e, "*12");
    setorigin(e, top - '1920 144 96');
    return e;
};

entity(float movement, float solidity, vector place) add_crate = {
    return add_body(movement, solidity, '-16 -16 -24', '16 16 32', place);
};

void() add_pushers = {
    // A lift carries a monster, an item and a point, and stops short of the ceiling.
    start_pusher(add_slab('600 -96 16'), '0 0 37', 1.3);
    add_crate(MOVETYPE_STEP, SOLID_SLIDEBOX, '580 -116 50');
    add_crate(MOVETYPE_TOSS, SOLID_TRIGGER, '625 -70 50');
    add_body(MOVETYPE_BOUNCE, SOLID_BBOX, '0 0 0', '0 0 0', '630 -130 60');
    // A press crushes one of each solidity.
    start_pusher(add_slab('800 -96 110'), '0 0 -50', 1.8);
    add_crate(MOVETYPE_STEP, SOLID_SLIDEBOX, '770 -126 25');
    add_crate(MOVETYPE_TOSS, SOLID_NOT, '830 -126 25');
    add_crate(MOVETYPE_TOSS, SOLID_TRIGGER, '830 -66 25');
    add_crate(MOVETYPE_NONE, SOLID_BBOX, '770 -66 25');
    // A ram shoves one crate into another, and has to take back the moves that it made.
    start_pusher(add_slab('1000 -96 40'), '90 0 0', 2);
    add_crate(MOVETYPE_STEP, SOLID_SLIDEBOX, '1080 -130 25');
    add_crate(MOVETYPE_STEP, SOLID_SLIDEBOX, '1080 -80 25');
    add_crate(MOVETYPE_STEP, SOLID_SLIDEBOX, '1150 -80 25');
    // A ferry, for the player.
    start_pusher(add_slab('1400 -96 16'), '70 9 23', 0.9);
};

void() logged_touch = {
    begin("touch"); put_entity(self); put_entity(other); put(time); end();
    if (self.health == 1)
        setorigin(self, self.origin); // sends it to the back of its queue
    if (self.health == 2)
        remove(self);
    if (self.health == 3 && self.enemy)
        setorigin(self.enemy, self.enemy.origin + '0 0 500');
    if (self.health == 4)
        setorigin(other, other.origin + '3 0 0');
};

void() vanish = { remove(self); };

// Triggers in a heap, across the middle of the map where the classic tree divides, and two missiles through them.
void() add_touches = {
    local entity e, last;
    local float i;
    last = world;
    for (i = 0; i < 30; i = i + 1) {
        e = add_trigger('0 -96 60' + roll_vector(50), '20 20 20' + roll_vector(18));
        e.touch = logged_touch;
        e.health = roll_below(7);
        e.enemy = last;
        last = e;
    }
};

void(entity player) run_course = {
    local float i;
    if (tick == 1) set_off(player, '-2352 -96 25', 0, '200 0 0');
    if (tick == 30) hold(player, '400 0 0', 0);
    if (tick == 60) hold(player, '0 0 0', 0);
    // Strafe-jumps: turning with the sidestep, each way in turn.
    if (tick == 90) hold(player, '400 0 0', 0);
    if (tick >= 110 && tick < 270) {
        i = (tick - 94) & 63;
        if (tick == 110 || i == 0) hold(player, '0 -350 0', 1);
        if (i == 32) hold(player, '0 350 0', 1);
        look(player, 0, (16 - fabs(i - 32)) * BYTE_ANGLE * 1.5);
    }
    // Stairs: up the steps of 8, 16 and 18 units, against the one of 19 until a jump, and off the end.
    if (tick == 270) set_off(player, '-1000 -96 25', 0, '400 0 0');
    if (tick == 350) hold(player, '200 0 0', 1);
    if (tick == 360) hold(player, '200 0 0', 0);
    // Rubs along a wall, rides the ferry, and then flies and goes through walls.
    if (tick == 450) set_off(player, '300 -96 25', -45, '400 0 0');
    if (tick == 510) set_off(player, '1430 -96 80', 0, '0 0 0');
    if (tick == 620) { player.movetype = MOVETYPE_FLY; hold(player, '200 0 200', 0); }
    if (tick == 660) { player.movetype = MOVETYPE_NOCLIP; look(player, 45, 90); }
    if (tick == 690) { player.movetype = MOVETYPE_TOSS; set_off(player, '1700 -96 90', 0, '200 0 0'); }
};

void(entity player) scene_course = {
    local entity e;
    if (tick == 1) {
        add_slab('-900 -96 8'); add_slab('-860 -96 24'); add_slab('-820 -96 42'); add_slab('-780 -96 61');
        add_pushers();
        add_touches();
    }
    if (tick == 50 || tick == 150) {
        e = add_crate(MOVETYPE_FLYMISSILE, SOLID_BBOX, '-120 -96 60');
        e.velocity = '600 0 0';
        e.think = vanish;
        e.nextthink = time + 0.5;
        e.touch = logged_touch;
        e = add_body(MOVETYPE_BOUNCE, SOLID_BBOX, '-2 -2 -2', '2 2 2', '150 -96 80');
        e.velocity = '-500 0 50';
        e.think = vanish;
        e.nextthink = time + 0.7;
        e.touch = logged_touch;
    }
    run_course(player);
    report_player("player", player);
    for (e = nextent(player); e; e = nextent(e))
        if (e.movetype && e.classname != "func_wall" && ((e.id + tick) & 7) == 0)
            report_body(e.classname, e);
};
