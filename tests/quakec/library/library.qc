// Checks the builtins that need no server. A wrong result is a fault that names the check.

vector v_forward, v_right, v_up;
var float autocvar_gun_spread = 2.5;
var vector autocvar_gun_offset = '1 2 3';
var string autocvar_gun_name = "nailer";

void(vector angles) makevectors = #1;
float() random = #7;
vector(vector v) normalize = #9;
void(string a, ...) error = #10;
float(vector v) vlen = #12;
float(vector v) vectoyaw = #13;
void(string a, ...) dprint = #25;
string(float f) ftos = #26;
string(vector v) vtos = #27;
void() traceon = #29;
void() traceoff = #30;
float(float f) rint = #36;
float(float f) floor = #37;
float(float f) ceil = #38;
float(float f) fabs = #43;
float(string name) cvar = #45;
void(string a, ...) localcmd = #46;
vector(vector v) vectoangles = #51;
float(float f) sin = #60;
float(float f) cos = #61;
float(float f) sqrt = #62;
void(string name, string value) cvar_set = #72;
float(string s) stof = #81;
float(float a, ...) min = #94;
float(float a, ...) max = #95;
float(float low, float f, float high) bound = #96;
float(float a, float b) pow = #97;
float(string s) strlen = #114;
string(string a, ...) strcat = #115;
string(string s, float start, float count) substring = #116;
vector(string s) stov = #117;
string(string a, ...) strzone = #118;
void(string s) strunzone = #119;
float(string s, float at) str2chr = #222;
string(float a, ...) chr2str = #223;
float(float a, float b) mod = #245;
float(string name) checkcommand = #294;
void(vector v) vectorvectors = #432;
string(string name) cvar_string = #448;
float(float y, float x) atan2 = #474;

void(string what, float got, float wanted) number =
{
	if (!(fabs(got - wanted) < 0.00001))
		error(what, " gave ", ftos(got));
};

void(string what, vector got, vector wanted) triple =
{
	if (!(vlen(got - wanted) < 0.00001))
		error(what, " gave ", vtos(got));
};

void(string got, string wanted) text =
{
	if (got != wanted)
		error("[", got, "] is not [", wanted, "]");
};

void() check_maths =
{
	makevectors('0 90 0');
	triple("forward", v_forward, '0 1 0');
	triple("right", v_right, '1 0 0');
	vectorvectors('-2 0 0');
	triple("vectorvectors", v_right, '0 1 0');
	triple("normalize", normalize('0 3 4'), '0 0.6 0.8');
	triple("normalize zero", normalize('0 0 0'), '0 0 0');
	number("vlen", vlen('2 3 6'), 7);
	number("vectoyaw", vectoyaw('2 1 0'), 26);
	number("vectoyaw below", vectoyaw('2 -1 0'), 334);
	triple("vectoangles", vectoangles('0 2 -1'), '334 90 0');
	triple("straight up", vectoangles('0 0 1'), '90 0 0');
	triple("no direction", vectoangles('0 0 0'), '270 0 0');
	number("rint", rint(2.5), 3);
	number("rint below", rint(-2.5), -3);
	number("floor", floor(-0.5), -1);
	number("ceil", ceil(0.5), 1);
	number("sin", sin(0.5235988), 0.5);
	number("cos", cos(1.0471976), 0.5);
	number("atan2", atan2(1, 0), 1.5707964);
	number("sqrt", sqrt(2.25), 1.5);
	number("pow", pow(2, 10), 1024);
	number("min", min(3, 2, 5), 2);
	number("max", max(3, 2, 5), 5);
	number("bound", bound(1, 9, 4), 4);
	number("mod", mod(-7, 3), -1);
};

void() check_random =
{
	local float i, r, sum;
	sum = 0;
	for (i = 0; i < 200000; i++) {
		r = random();
		if (r <= 0 || r >= 1)
			error("random gave ", ftos(r));
		sum = sum + r;
	}
	number("the mean", rint(sum / 2000), 50);
};

void() check_strings =
{
	local string kept;
	text(ftos(-12), "-12");
	text(ftos(0.26), "  0.3");
	text(vtos('1 -20 300'), "'  1.0 -20.0 300.0'");
	number("stof", stof(ftos(0.5)), 0.5);
	triple("stov", stov(vtos('1 -20 300')), '1 -20 300');
	number("strlen", strlen("quake"), 5);
	text(strcat("a", ftos(1), ftos(2)), "a12");
	text(substring("sconce", 1, 3), "con");
	text(substring("sconce", -4, -1), "once");
	text(substring("sconce", 9, 3), "");
	text(substring(strzone("sconce"), 2, 999), "once");
	text(ftos(strlen(substring("Жар", 0, 3))), "3");
	number("str2chr", str2chr("AB", -1), 66);
	text(chr2str(72, 105), "Hi");
	kept = strzone("a", "b");
	text(kept, "ab");
	strunzone(kept);
};

void() check_cvars =
{
	number("an unknown cvar", cvar("no_such_thing"), 0);
	number("a default", cvar("gun_spread"), 2.5);
	text(cvar_string("gun_offset"), "1 2 3");
	number("a vector's part", checkcommand("gun_offset_x"), 0);
	number("a command", checkcommand("echo"), 1);
	text(autocvar_gun_name, "nailer");
	cvar_set("gun_offset", "4 5 6");
	triple("an autocvar", autocvar_gun_offset, '4 5 6');
	localcmd("gun_spread ");
	localcmd("4", "2\ngun_name ");
	localcmd("zapper");
};

void() check_alias =
{
	number("an alias", checkcommand("greet"), 2);
};

void() check_privacy =
{
	number("a private cvar", cvar("gun_name"), 0);
	text(cvar_string("gun_name"), "");
	text(autocvar_gun_name, "nailer");
};

void() trace_a_little =
{
	traceon();
	autocvar_gun_spread = autocvar_gun_spread * 2;
	traceoff();
	autocvar_gun_spread = autocvar_gun_spread - 1;
};

void() give_up =
{
	dprint("unseen\n");
	error("no ", "ammo\n");
};
