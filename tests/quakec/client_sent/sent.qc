// A status bar that a server sends. It prints what it has of its art, and what it can learn of the player.

void(string text, ...) print = #339;
string(string format, ...) sprintf = #627;
string(string name) cvar_string = #448;
string(string name) precache_sound = #19;
vector(string name) drawgetimagesize = #318;
string(float key, ...) getkeybind = #342;
float(string name, string value) registercvar = #93;
void(string name) registercommand = #352;
void(string name, string value) cvar_set = #72;
void() fopen = #110;
float(void() builtin) checkbuiltin = #0;

string autocvar_diary = "empty";
float autocvar_bar_size;

void() CSQC_Init =
{
	registercvar("bar_style", "wide");
	registercommand("peek");
	precache_sound("bar/bell.ogg");
	print(sprintf("size %g|", autocvar_bar_size));
	print(sprintf("pictures %v %v|", drawgetimagesize(sprintf("gfx/gem_%d", 2)), drawgetimagesize("badge")));
	print(sprintf("fov %s|zoom %s|diary %s %s|", cvar_string("fov"), cvar_string("zoom"), cvar_string("diary"), autocvar_diary));
	print(sprintf("binds %s,%s,%s|", getkeybind(120), getkeybind(121), getkeybind(122)));
	print(sprintf("files %d\n", checkbuiltin(fopen)));
};

float(string line) CSQC_ConsoleCommand =
{
	print(sprintf("<%s: %s,%s,%s,%s>\n", line, cvar_string("a"), cvar_string("b"), cvar_string("c"), cvar_string("d")));
	return 1;
};

void() CSQC_Shutdown = { cvar_set("r_novis", "1"); };

float time, first_drawn;

void() CSQC_DrawHud = { if (!first_drawn) first_drawn = time; };
