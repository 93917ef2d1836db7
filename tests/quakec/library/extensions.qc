// The rest of the library: FTE_STRINGS, tokens and sprintf, whose results are those of C's printf.

entity world;

string(entity e) etos = #65;
float(string s, string part, ...) strstrofs = #221;
string(float letter_case, float letters, float digits, string a, ...) strconv = #224;
string(float width, string a, ...) strpad = #225;
string(string info, string key, string value) infoadd = #226;
string(string info, string key) infoget = #227;
float(string a, string b, ...) strncmp = #228;
float(string a, string b) strcasecmp = #229;
float(string a, string b, ...) strncasecmp = #230;
float(string s) tokenize = #441;
string(float index) argv = #442;
float(float f) asin = #471;
float(float f) acos = #472;
float(float f) atan = #473;
float(float f) tan = #475;
float(string s) tokenize_console = #514;
string(string format, ...) sprintf = #627;
float() argc = #0;
float(float bits) itof = #0;
float(float f) ftoi = #0;

void() check_sprintf =
{
	text(sprintf("%d%% of %s", 99.9, "it"), "99% of it");
	text(sprintf("[%5d|%-5d|%05d|%+d|% d|%.3d]", 42, 42, -42, 7, 7, 7), "[   42|42   |-0042|+7| 7|007]");
	text(sprintf("%x %#X %#o %u", 255, 255, 8, -1), "ff 0XFF 010 4294967295");
	text(sprintf("%f %.2f %07.1f %g %E", 0.5, 3.14159, -2.5, 1000000, 1500), "0.500000 3.14 -0002.5 1e+06 1.500000E+03");
	text(sprintf("%v|%.2v", '1 -2.5 3', '1.234 0 10'), "1 -2.5 3|1.2 0 10");
	text(sprintf("%c%3c%.2s%-3s|", 65, 66, "quake", "x"), "A  Bqux  |");
	text(sprintf("%2$s %1$s", "a", "b"), "b a");
	text(sprintf("%*d|%*d|%.*f", 3, 1, -3, 1, 1, 0.26), "  1|1  |0.3");
	text(sprintf("%hi %i", 1, 1), "1 1065353216");
	text(sprintf("%d%s|"), "0|");
	text(sprintf("map %S", "a; b"), "map \"a; b\"");
	text(sprintf("a%nb", 1), "a");
	text(sprintf("a%"), "a");
	number("a huge width", strlen(sprintf("%99999999999d%.99999f", 1, 1)), 1023);
};

void() check_tokens =
{
	number("tokenize", tokenize(" say \"a b\" f(x) // no\n\"\" \"open"), 8);
	text(strcat(argv(0), argv(1), argv(3), argv(6), argv(-1)), "saya b(open");
	text(strcat(argv(8), argv(-9)), "");
	number("tokenize_console", tokenize_console("f(x) y"), 2);
	number("argc", argc(), 2);
	text(argv(0), "f(x)");
	number("no tokens", tokenize(""), 0);
};

void() check_fte_strings =
{
	local string info;
	number("strstrofs", strstrofs("banana", "an"), 1);
	number("strstrofs from", strstrofs("banana", "an", 2), 3);
	number("strstrofs past the end", strstrofs("banana", "an", 99), -1);
	text(strconv(2, 0, 0, "e1", "m1"), "E1M1");
	text(strconv(1, 2, 3, "A1"), chr2str(225, 19));
	text(strconv(0, 1, 1, chr2str(193, 147, 177)), "A11");
	text(strcat(strpad(3, "a"), strpad(-3, "b"), strpad(1, "cd")), "a    bcd");
	info = infoadd(infoadd("", "name", "Ann"), "na", "x");
	text(info, "\\name\\Ann\\na\\x");
	text(infoget(info, "na"), "x");
	text(infoget(info, "Ann"), "");
	text(infoadd(info, "name", ""), "\\na\\x");
	text(infoadd(info, "na", "a\\b"), info);
	number("strncmp", strncmp("abc", "abd"), -1);
	number("strncmp of a part", strncmp("xabc", "abd", 2, 1), 0);
	number("strcasecmp", strcasecmp("Quake", "qUAKE"), 0);
	number("strncasecmp", strncasecmp("B", "abc", 2), 1);
};

void() check_extensions =
{
	number("asin", asin(0.5), 0.5235988);
	number("acos", acos(0.5), 1.0471976);
	number("atan", atan(1), 0.7853982);
	number("tan", tan(0.7853982), 1);
	number("itof", itof(ftoi(7.9)), 7);
	text(sprintf("%i", ftoi(-3.5)), "-3");
	text(etos(world), "entity 0");
	check_sprintf();
	check_tokens();
	check_fte_strings();
};
