// A mod's menu that prints its events. Enter sends the console the text of the cvar on_key, and each frame that of
// on_draw. "menu_cmd NAME" calls a function. A wrong result is a fault that names the check.

entity self;
void end_sys_globals;
void end_sys_fields;

.float weight;
.string model;
.vector origin, mins, maxs;
float time;

float(string name) checkextension = #1;
void(string a, ...) error = #2;
void(string a, ...) print = #4;
float(vector v) vlen = #9;
void(string a, ...) localcmd = #13;
float(string name) cvar = #14;
void(string name, string value) cvar_set = #15;
string(float f) ftos = #17;
entity() spawn = #22;
void(entity e) remove = #23;
entity(entity start, .float field, float value) findfloat = #25;
string(string name) precache_file = #28;
string(string name) precache_sound = #29;
float(string name, string value) registercvar = #42;
entity(entity from, ...) copyentity = #47;
float(string name, float mode) fopen = #48;
void(float file) fclose = #49;
string(float file) fgets = #50;
string(string a, ...) strcat = #53;
float() isserver = #60;
float() clientstate = #62;
void(string name) localsound = #65;
vector() getmousepos = #66;
string(string name) cvar_string = #71;
float(string patterns, float flags, float quiet) search_begin = #74;
float(float search) search_getsize = #76;
float(string s) validstring = #81;
void(entity e, string name) setmodel = #90;
string(string name) precache_model = #91;
void() clearscene = #300;
void(entity e) addentity = #302;
float(float which, ...) setproperty = #303;
void() renderscene = #304;
void(string picture, float flags, float is_flat) R_BeginPolygon = #306;
void(vector at, vector place, vector rgb, float alpha) R_PolygonVertex = #307;
void() R_EndPolygon = #308;
vector(float which) getproperty = #309;
void(float free) setcursormode = #343;
float() getcursormode = #0;
float() isdemo = #349;
void(string name) registercommand = #352;
float(string name) iscachedpic = #451;
float(vector at, vector size, vector rgb, float alpha) drawfill = #457;
float(string name) soundlength = #534;
float() buf_create = #440;
float(float buffer) buf_getsize = #442;
void(float buffer, float index, string text) bufstr_set = #447;
void(float buffer) buf_del = #461; // QuakeSpasm-Spiked's number, which is another builtin's in DarkPlaces
float(string address, float id) uri_get = #513;
void(float where) setkeydest = #601;
float() getkeydest = #602;
void(float where) setmousetarget = #603;
float() getmousetarget = #604;
void(string name) callfunction = #605;
vector(float index) getresolution = #608;
float(float which) gethostcachevalue = #611;
string(float field, float server) gethostcachestring = #612;
void() resethostcachemasks = #615;
void(float mask, float field, string value, float test) sethostcachemaskstring = #616;
void(float mask, float field, float value, float test) sethostcachemasknumber = #617;
void() resorthostcache = #618;
void(float field, float descending) sethostcachesort = #619;
void() refreshhostcache = #620;
float(float field, float server) gethostcachenumber = #621;
float(string key) gethostcacheindexforkey = #622;
string(float index, float property) getgamedirinfo = #626;
string(string format, ...) sprintf = #627;
float(float key, string command) setkeybind = #630;
void(string title) setwindowcaption = #0;
string(float index, float property) getpackagemanagerinfo = #0;
float(void() builtin) checkbuiltin = #0;
void() the_servers_findchain = #402;

void(string what, float got, float wanted) number =
{
	if (got != wanted)
		error(what, " gave ", ftos(got));
};

void() m_init =
{
	registercvar("on_key", "");
	registercvar("on_draw", "");
	registercommand("m_show");
	setcursormode(1);
};

void() m_shutdown = { print("[shutdown]\n"); };

void(float mode) m_toggle =
{
	if (mode < 0)
		mode = !getkeydest();
	setkeydest(mode * 2);
};

void(string name) GameCommand = { callfunction(name); };

float(string line) m_consolecommand =
{
	print("[", line, "]\n");
	setkeydest(2);
	return 1;
};

float is_greedy;
void() be_greedy = { is_greedy = 1; };

// The model is 100 units away, to the left of the middle.
entity shown;
void() show_model =
{
	shown = spawn();
	setmodel(shown, precache_model("progs/player.mdl"));
	number("the model has a height", shown.maxs_z > shown.mins_z, 1);
	shown.origin = '0 50 0';
};

void() draw_model =
{
	clearscene();
	setproperty(7, '10 20 0', '100 100 0');
	setproperty(12, -100);
	setproperty(8, '90 90 0');
	number("the eye", getproperty(11) * '1 1 1', -100);
	addentity(shown);
	renderscene();
	R_BeginPolygon("", 0, 1);
	R_PolygonVertex('0 0 0', '0 0 0', '1 0 0', 1);
	R_PolygonVertex('160 0 0', '0 0 0', '1 0 0', 1);
	R_PolygonVertex('0 60 0', '0 0 0', '1 0 0', 1);
	R_EndPolygon();
};

void(vector size) m_draw =
{
	if (shown)
		draw_model();
	if (is_greedy)
		setkeydest(2);
	if (getkeydest())
		drawfill('0 0 0', size, '1 0 1', 1);
	if (cvar_string("on_draw") != "")
		localcmd(cvar_string("on_draw"), "\n");
};

float(float type, float x, float y, float device) Menu_InputEvent =
{
	print(sprintf("[event %d %d %d]", type, x, y));
	if (type == 0 && x == 13)
		localcmd(cvar_string("on_key"), "\n");
	return 1;
};

void() check_entities =
{
	local entity first = spawn();
	first.weight = 7;
	local entity second = copyentity(first);
	number("the first that is found", findfloat(self, weight, 7) == first, 1);
	remove(first);
	number("the next that is found", findfloat(self, weight, 7) == second, 1);
	number("a free entity is used again", spawn() == first, 1);
	number("and is cleared", first.weight, 0);
};

void() check_all =
{
	check_entities();
	number("a number that only the server has", checkbuiltin(the_servers_findchain), 0);
	local float buffer = buf_create();
	bufstr_set(buffer, 0, "a");
	buf_del(buffer);
	number("a builtin under another engine's number", buf_getsize(buffer) == 1, 0);
	number("models in a menu", checkextension("DP_QC_RENDER_SCENE"), 1);
	number("a list of servers", checkextension("FTE_CSQC_SERVERBROWSER"), 1);
	number("a request to the web", uri_get("page", 1), 0);
	number("the width", cvar("vid_conwidth"), 320);
	number("the screen", getproperty(205) * '0 1 0', 240);
	number("the smallest mode", getresolution(0) * '1 1 1', 640 + 480 + 1);
	number("no mode", vlen(getresolution(99)), 0);
	setmousetarget(1);
	number("a captured mouse", getcursormode() + getmousetarget(), 1);
	setcursormode(1);
	number("strings", validstring(precache_file("a")) + validstring(getgamedirinfo(99, 0)), 1);
	number("packages", validstring(getpackagemanagerinfo(0, 0)), 0);
	number("two patterns", search_getsize(search_begin("maps/on?.bsp:sound/sec*.wav", 16, 1)), 2);
	number("the base game", getgamedirinfo(0, 3) == "game \"id1\"\n", 1);
	number("a second of sound", soundlength(precache_sound("second.wav")), 1);
	localsound("second.wav");
	setwindowcaption("Probe");
	number("a password", cvar_string("rcon_password") == "", 1);
	number("the paths on the command line", cvar_string("cmdline") == "", 1);
	number("the player's settings", fopen("../sconce.cfg", 0) + fopen("../a.sav", 0), -2);
	print("[checked]");
};

void() report = { print(sprintf("[state %g %g %g %v]", clientstate(), isserver(), isdemo(), getmousepos())); };
void() report_width = { print(sprintf("[width %g]", cvar("vid_width"))); };

void() read_save =
{
	local float file = fopen("slot.sav", 0);
	print("[save ", fgets(file), "]");
	fclose(file);
};

void() choose =
{
	cvar_set("sensitivity", "9");
	setkeybind(106, "+jump");
};

void() leave_line_open = { localcmd(cvar_string("on_key")); };

void() search = { refreshhostcache(); };

void() list_servers =
{
	local float i;
	resethostcachemasks();
	sethostcachemaskstring(0, gethostcacheindexforkey("name"), "hidden", 1);
	sethostcachemasknumber(0, gethostcacheindexforkey("maxplayers"), 2, 6);
	sethostcachesort(gethostcacheindexforkey("name"), 1);
	resorthostcache();
	print("[of ", ftos(gethostcachevalue(1)), ":");
	for (i = 0; i < gethostcachevalue(0); i++)
	{
		print(" ", gethostcachestring(gethostcacheindexforkey("name"), i));
		print("/", ftos(gethostcachenumber(gethostcacheindexforkey("maxplayers"), i)));
	}
	print("]");
};

void(string name) cin_close = #462;
void() play_film = { cin_close(""); };

void() hog_loop = { while (1) time++; };
void() hog_entities = { while (1) spawn(); };
void() hog_pictures = { while (1) iscachedpic(ftos(time++)); };
void() hog_models = { show_model(); while (1) addentity(shown); };
void() hog_sounds = { while (1) soundlength("second.wav"); };

void() hog_text =
{
	while (1)
		localcmd(sprintf("%999s\n", "wait"));
};
