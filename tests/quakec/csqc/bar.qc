// The status bar of ../mod. It checks the whole library as it starts, and its command "bar report" prints its stats.

float(string name) checkextension = #99;
float(string name) iscachedpic = #316;
string(string name) precache_pic = #317;
vector(string name) drawgetimagesize = #318;
float(vector at, float glyph, vector size, vector rgb, float alpha) drawcharacter = #320;
float(vector at, string s, vector size, vector rgb, float alpha) drawrawstring = #321;
float(vector at, string name, vector size, vector rgb, float alpha) drawpic = #322;
float(vector at, vector size, vector rgb, float alpha) drawfill = #323;
void(float x, float y, float width, float height) drawsetcliparea = #324;
void() drawresetcliparea = #325;
float(vector at, string s, vector size, vector rgb, float alpha) drawstring = #326;
float(string s, float marked_up, vector size) stringwidth = #327;
void(vector at, vector size, string name, vector from, vector extent, vector rgb, float alpha) drawsubpic = #328;
float(float stat) getstati = #330;
float(float stat, ...) getstatf = #331;
string(float stat) getstats = #332;
void(string a, ...) print = #339;
string(float player, string key) getplayerkeyvalue = #348;
float(float player, string key) getplayerkeyfloat = #0;
float() isdemo = #349;
void(string name) registercommand = #352;

string(float key) keynumtostring = #340;
float(string name) stringtokeynum = #341;
string(float key, ...) getkeybind = #342;
float(string name) findfont = #356;
float(string slot, string file) loadfont = #357;
string(string command) findkeysforcommand = #521;
string(string command) findkeysforcommandex = #0;
string(string command) darkplaces_findkeys = #610;
float(float key, string command) setkeybind = #630;
vector() getbindmaps = #631;
float(vector maps) setbindmaps = #632;

void() check_keys =
{
	text(strcat(keynumtostring(135), keynumtostring(515), keynumtostring(826)), "F1MWHEELUPABUTTON");
	number("a mouse button", stringtokeynum("mouse4"), 517);
	number("a key of the keypad", stringtokeynum("kp_enter"), 172);
	number("no key", stringtokeynum("?!"), -1);
	text(keynumtostring(stringtokeynum("command")), "COMMAND");
	setkeybind(139, "juggle 3");
	text(getkeybind(139), "juggle 3");
	text(getkeybind(139, 1), "");
	text(findkeysforcommand("juggle"), "139 -1");
	text(findkeysforcommandex("juggle 3"), "F5");
	text(findkeysforcommand("jug"), "-1 -1");
	text(darkplaces_findkeys("juggle"), "139 -1");
	setkeybind(139, "echo;rcon_password word");
	text(getkeybind(139), "");
	number("other maps of binds", setbindmaps('1 2 0') + vlen(getbindmaps()), 0);
};

.string message;
string mapname;
float maxclients, intermission;
float overdraws;

void(float level, string engine, float version) CSQC_Init =
{
	check_maths();
	check_strings();
	check_extensions();
	number("checkextension", checkextension("DP_QC_SPRINTF") + 2 * checkextension("EXT_CSQC"), 1);
	text(precache_pic("num_0"), "num_0");
	text(precache_pic("gfx/absent"), "");
	number("iscachedpic", iscachedpic("gfx/num_0"), 1);
	triple("drawgetimagesize", drawgetimagesize("num_0"), '24 24 0');
	number("marked-up width", stringwidth("^1a^xF80b^^", 1, '10 8 0'), 30);
	number("width with escapes", stringwidth("^b^&1-^Ue080^{41}^r", 1, '10 8 0'), 20);
	number("fonts", findfont("menu") + loadfont("menu", "a.ttf"), 0);
	check_keys();
	number("raw width", stringwidth("^1a", 0, '8 8 0'), 24);
	number("drawing too early", drawfill('0 0 0', '9 9 0', '1 1 1', 1), 0);
	number("a stat out of range", getstatf(256) + getstatf(-1, 0, 8), 0);
	text(getplayerkeyvalue(2, "name"), "");
	number("nobody's frags", getplayerkeyfloat(2, "frags"), 0);
	registercommand("bar");
	registercommand("echo");
};

float(string line) CSQC_ConsoleCommand =
{
	tokenize(line);
	overdraws = argv(1) == "overdraw";
	print(sprintf("%s %s %d demo %d|", mapname, world.message, maxclients, isdemo()));
	print(sprintf("health %i items %d %d|", getstati(0), getstatf(15, 0, 3), getstatf(15, 22)));
	print(sprintf("%s %s|", getplayerkeyvalue(0, "name"), getplayerkeyvalue(-1, "frags")));
	print(sprintf("mana %g [%s] %d %d %d ", getstatf(32), getstats(33), getstatf(34), getstatf(35), getstatf(36)));
	print(sprintf("owner %d kills %d\n", getstatf(37), getstatf(255)));
	return 1;
};

float(void() builtin) checkbuiltin = #0;
void() absent_by_number = #999;
void() absent_by_name = #0;

void() check_builtins =
{
	number("a builtin that is served", checkbuiltin(drawresetcliparea), 1);
	number("builtins that are not", checkbuiltin(absent_by_number) + checkbuiltin(absent_by_name), 0);
};

void() check_players = { number("getplayerkeyfloat", getplayerkeyfloat(0, "frags"), 7); };

// One for each extension of the library's: see tests/host/test_mod_coverage.c.
void() check_DP_QC_ASINACOSATANATAN2TAN = { check_extensions(); check_maths(); };
void() check_DP_QC_CVAR_STRING = { text(cvar_string("hudstyle"), "0"); };
void() check_DP_QC_ETOS = { text(etos(world), "entity 0"); };
void() check_DP_QC_MINMAXBOUND = { check_maths(); };
void() check_DP_QC_SINCOSSQRTPOW = { check_maths(); };
void() check_DP_QC_SPRINTF = { check_sprintf(); };
void() check_DP_QC_VECTORVECTORS = { check_maths(); };
void() check_FTE_QC_CHECKCOMMAND = { number("checkcommand", checkcommand("hudstyle") + checkcommand("absent"), 3); };
void() check_FTE_STRINGS = { check_strings(); check_fte_strings(); };

void(vector size, float scores) CSQC_DrawHud =
{
	drawsetcliparea(10, 10, 20, 20);
	drawfill('0 0 0', size, '1 0 0', 0.2);
	drawresetcliparea();
	drawpic('40 0 0', "num_0", '48 24 0', '1 1 1', 1);
	drawpic('40 0 0', "gfx/absent", '48 24 0', '1 1 1', 1);
	drawsubpic('0 40 0', '8 8 0', "num_0", '0.5 0 0', '0.25 1 0', '1 1 1', 1);
	drawcharacter('0 50 0', 65, '16 16 0', '1 1 1', 1);
	drawstring('0 70 0', " ^2A", '8 8 0', '1 1 1', 1);
	drawrawstring('0 80 0', "^2", '8 8 0', '1 1 1', 1);
	while (overdraws)
		drawfill('0 0 0', size, '1 1 1', 1);
};

void(vector size, float scores) CSQC_DrawScores =
{
	if (intermission || scores)
		drawfill('0 0 0', size, '0 0 1', 1);
};
