// A program that draws the whole screen. `do NAME [NUMBER]` calls a function once, and `show NAME` in every frame.

string shown, argument;
vector first_screen, first_cvars;
float takes_input, steers, updates, events;

void() register = {
    registercommand("do");
    registercommand("show");
    registercommand("+showscores");
};

void(float level, string engine, float version) CSQC_Init = {
    if (level != 1)
        error("not told that it draws the view");
    register();
    first_screen = getproperty(VF_SCREENVSIZE);
    first_cvars = '1 0 0' * cvar("vid_conwidth") + '0 1 0' * cvar("vid_conheight");
    physics_mode = 2;
    shown = "plain";
};

float(string line) CSQC_ConsoleCommand = {
    tokenize(line);
    argument = strzone(argv(2));
    if (argv(0) == "show")
        shown = strzone(argv(1));
    else if (argv(0) == "do")
        callfunction(argv(1));
    else
        print(line, " ", ftos(sb_showscores), "|");
    return 1;
};

void() plain = {
    setproperty(VF_DRAWENGINESBAR, 1);
    addentities(MASK_ENGINE | MASK_VIEWMODEL | MASK_OWN);
    renderscene();
};

void(float width, float height, float has_focus) CSQC_UpdateView = {
    clearscene();
    callfunction(shown);
};

float(float kind, float first, float second, float device) CSQC_InputEvent = {
    print(sprintf("input %g %g %g|", kind, first, second));
    return takes_input;
};

void() CSQC_Input_Frame = {
    if (steers) {
        input_angles = '0 90 0';
        input_movevalues = '200 0 0';
    }
};

void(float is_new) CSQC_Ent_Update = {
    local float changed;
    changed = readbyte();
    if (is_new && changed != 3)
        error("a new entity is not whole");
    self.classname = "counter";
    if (changed & 1)
        self.health = readshort();
    if (changed & 2)
        self.frags = readshort();
    updates = updates + 1;
};

void() CSQC_Ent_Remove = { remove(self); };

void() CSQC_Parse_Event = {
    events = events + 1;
    print("event ", readstring());
    print(" ", ftos(readfloat()));
    print(" ", ftos(readcoord()));
    print(" ", ftos(readchar()));
    print(" ", ftos(readshort()));
    print(" ", ftos(readlong()));
    print(" ", ftos(readint()));
    if (readuint() != 7 || readdouble() * '1 10 0' != 21 || readuint64() * '1 10 0' != -17 ||
        readint64() * '1 10 0' != -17 || readint64() * '1 10 0' != 3 || readuint64() * '1 10 0' != 0)
        error("a wide number is wrong");
    print(" ", ftos(readangle()));
    print(" ", ftos(readentitynum()), "|");
};

float() CSQC_Parse_TempEntity = {
    if (readbyte() != 200)
        return 0;
    print("temp ", ftos(readbyte()), "|");
    return 1;
};

void(string line, float level) CSQC_Parse_Print = { print("[", line, "]"); };
void(string text) CSQC_Parse_CenterPrint = { cprint("<", text, ">"); };
void(string line) CSQC_Parse_StuffCmd = { localcmd("echo via ", line); };

float(float armour, float blood, vector from) CSQC_Parse_Damage = {
    print(sprintf("damage %g %g|", armour, blood));
    return 1;
};

void() CSQC_Shutdown = { print("shut down|"); };
