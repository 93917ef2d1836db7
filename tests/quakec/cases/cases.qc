// What real games do, and our plain test game does not.

void(string name, string value) cvar_set = #72;

void() called_late = #999;
void() never_called = #998;
void() guarded_call = {
    if (checkextension("SOME_OTHER_ENGINE"))
        called_late();
};

// Like id's items, it waits for the floor to be there. A player who stands on it first makes that fail.
void() land_item = {
    self.solid = SOLID_TRIGGER;
    self.movetype = MOVETYPE_TOSS;
    if (!droptofloor())
        remove(self);
};

void() item_that_lands = {
    setsize(self, '-16 -16 0', '16 16 56');
    self.think = land_item;
    self.nextthink = time + 0.2;
};

// Sets what a level may set, after `count` seconds.
void() set_the_mood = {
    cvar_set("sv_gravity", "100");
    stuffcmd(find(world, classname, "player"), "r_skyfog 0.1\nfog 0.5 1 0 0\nv_cshift 0 255 0 40\n");
    WriteByte(MSG_ALL, 32);
    WriteByte(MSG_ALL, 5);
    WriteByte(MSG_ALL, 5);
};

void() trigger_mood = {
    self.think = set_the_mood;
    self.nextthink = time + self.count;
};

void() stuff_again = {
    local entity player;
    player = find(world, classname, "player");
    if (player)
        stuffcmd(player, "v_cshift 0 0 0 0\n");
    self.nextthink = time + 0.001;
};

void() trigger_chatter = {
    self.think = stuff_again;
    self.nextthink = time;
};

// Like Copper's count of its players, which no save holds.
nosave float unsaved_count;
nosave entity unsaved_thing;

void() note_unsaved = {
    unsaved_count = 7;
    unsaved_thing = self;
};

void() trigger_unsaved = {
    self.think = note_unsaved;
    self.nextthink = time + 0.5;
};

void() kill_player = { hurt(find(world, classname, "player"), 1000); };

// A grenade at the player's feet, which goes off after `count` seconds.
void() trigger_doom = {
    self.think = kill_player;
    self.nextthink = time + self.count;
};
