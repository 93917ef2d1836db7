// The player runs, jumps, shoots, dies, and carries health and shells from map to map.
// Impulses: 9 gives shells, 100 faults, 101 leaves by the first exit (or to the same map), 102 reports, 103 dies,
// 104 loops for ever, 105 precaches late, 106 sets a rune.

string next_map; // set during an intermission
float intermission_ends;

void() SetNewParms = {
    parm1 = 100;
    parm2 = 25;
};

void() SetChangeParms = {
    if (self.health > 100)
        self.health = 100;
    parm1 = self.health;
    parm2 = self.ammo_shells;
};

void() ClientConnect = {
#ifdef COUNTS_PLAYERS
    count_player();
#endif
    bprint(self.netname, " is here\n");
};
void() ClientDisconnect = { bprint(self.netname, " has left\n"); };
void() ClientKill = { localcmd("restart\n"); };

void() PutClientInServer = {
    local entity start;
    start = find(world, classname, "info_player_start");
    self.classname = "player";
    self.flags = FL_CLIENT;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    self.takedamage = 2;
    self.health = parm1;
    self.currentammo = self.ammo_shells = parm2;
    self.weapon = self.items = 1;
    self.weaponmodel = "progs/v_shot.mdl";
    self.view_ofs = '0 0 22';
    self.angles = start.angles;
    self.fixangle = 1;
    setmodel(self, "progs/player.mdl");
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, start.origin + '0 0 1' + '0 40 0' * (self.colormap - 1));
};

void(string name) begin_intermission = {
    if (next_map)
        return;
    next_map = name;
    intermission_ends = time + 0.5;
    WriteByte(MSG_ALL, SVC_INTERMISSION);
};

void() shoot = {
    local vector eye;
    self.busy_until = time + 0.5;
    self.currentammo = self.ammo_shells = self.ammo_shells - 1;
    self.effects = self.effects | 2;
    self.punchangle_x = -2;
    sound(self, 1, "weapons/guncock.wav", 1, 1);

    makevectors(self.v_angle);
    eye = self.origin + '0 0 20';
    traceline(eye, eye + aim(self, 0) * 2048, 0, self);
    if (trace_ent.takedamage) {
        particle(trace_endpos, '0 0 0', 73, 20);
        hurt(trace_ent, 24);
        return;
    }
    WriteByte(MSG_BROADCAST, SVC_TEMP_ENTITY);
    WriteByte(MSG_BROADCAST, 2);
    WriteCoord(MSG_BROADCAST, trace_endpos_x);
    WriteCoord(MSG_BROADCAST, trace_endpos_y);
    WriteCoord(MSG_BROADCAST, trace_endpos_z);
};

void() take_first_exit = {
    local entity exit;
    exit = find(world, classname, "trigger_changelevel");
    if (exit)
        changelevel(exit.map);
    else
        changelevel(mapname);
};

void() report = {
    sprint(self, "on ", mapname, " with health ", ftos(self.health));
    sprint(self, " and shells ", ftos(self.ammo_shells));
    sprint(self, " at ", vtos(self.origin), "\n");
};

void() obey_impulse = {
    local float wish;
    wish = self.impulse;
    self.impulse = 0;
    if (wish == 9)
        self.ammo_shells = 100;
    if (wish == 100)
        error("the player asked for a fault");
    if (wish == 101)
        take_first_exit();
    if (wish == 102)
        report();
    if (wish == 103)
        hurt(self, 1000);
    while (wish == 104)
        self.count = self.count + 1;
    if (wish == 105)
        self.weaponmodel = precache_model("progs/v_rock.mdl");
    if (wish == 106)
        serverflags = serverflags | 1;
};

void() PlayerPreThink = {
    if (self.button2 && self.health > 0 && (self.flags & FL_ONGROUND)) {
        self.flags = self.flags - FL_ONGROUND;
        self.velocity_z = self.velocity_z + 270;
    }
};

void() PlayerPostThink = {
    obey_impulse();
    if (!self.button0 || self.busy_until > time)
        return;
    if (next_map) {
        if (time > intermission_ends)
            changelevel(next_map);
    } else if (self.health <= 0) {
        localcmd("restart\n");
    } else if (self.ammo_shells > 0) {
        shoot();
    }
};

void() info_player_start = {};
