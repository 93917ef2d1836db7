// The server's half of a small mod; ../csqc is its status bar. A wrong result is a fault.

void(float stat, float type, .float field) clientstat = #232;
void(float stat, float type, .string field) clientstat_text = #232;
void(float stat, float type, .vector field) clientstat_vector = #232;
void(float stat, float type, .entity field) clientstat_entity = #232;
void(float stat, float type, string name) globalstat = #233;
void(entity player, string line) clientcommand = #440;
float(string line) tokenize = #441;
string(float index) argv = #442;

.float mana;
.string quest;
float kills_asked;

void() declare_stats =
{
    clientstat(32, 2, mana);
    clientstat_text(33, 1, quest);
    clientstat_vector(34, 3, movedir);
    clientstat_entity(37, 4, owner);
    globalstat(255, 2, "kills_asked");
};

void() worldspawn =
{
    precache_model("maps/b_exbox2.bsp");
    check_surfaces();
    self.message = "The Trial";
    declare_stats();
};

// The status bar when there is no csprogs.dat.
void(vector screen, float scores) CSQC_DrawHud = { localcmd("echo a bar inside the game code\n"); };

// It keeps "cast SPELL" for itself.
void(string line) SV_ParseClientCommand =
{
    tokenize(line);
    if (argv(0) == "cast")
        sprint(self, "You cast ", argv(1), "\n");
    else
        clientcommand(self, line);
};

void() PutClientInServer =
{
    self.health = 100;
    self.items = 4194309;
    self.frags = 3;
    self.mana = 12.5;
    self.quest = "Find \"it\"\necho escaped";
    self.movedir = '1 -2 16777215';
    self.owner = self;
};

void() ClientKill =
{
    kills_asked = kills_asked + 1;
    clientcommand(self, "kill");
};

void() PlayerPreThink =
{
    if (self.impulse == 1) {
        self.mana = 0;
        self.quest = "";
    }
    if (self.impulse == 2)
        clientcommand(self, "kill");
    if (self.impulse == 3)
        WriteByte(MSG_ALL, SVC_INTERMISSION);
    if (self.impulse == 4) {
        clientstat(0, 2, mana);
        clientstat_vector(254, 3, movedir);
        globalstat(40, 3, "kills_asked");
    }
    if (self.impulse == 5)
        check_files();
    self.impulse = 0;
};

void() main = {};
void() StartFrame = {};
void() PlayerPostThink = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = { parm3 = 33; };
void() SetChangeParms = {};
