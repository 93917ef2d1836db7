// Entities that give `--check` something to find.

string(string name) precache_file = #68;
string(string a, string b) strcat = #115;

// No map has one, so only a reading of the code finds these names.
void() unused_thing = {
    precache_sound("thing/growl.wav");
    self.model = "progs/thing.mdl";
    precache_file("maps/only_for_the_compiler.bsp");
    precache_sound(strcat(self.noise, "_ending.wav"));
};

float(string name) has = { return checkextension(name); };

void() unused_questions = {
    checkextension("DP_QC_TRACEBOX");
    checkextension("OUR_OWN_THING");
    has("DP_SV_SHUTDOWN");
    has("DP_ is no name");
};

// Only running it finds this name.
void() misc_speaker = { precache_sound(strcat(self.noise, ".wav")); };

void() misc_faulty = { error("this entity is faulty"); };
void() misc_scenery = {
    setmodel(self, "progs/player.mdl");
    makestatic(self);
};
