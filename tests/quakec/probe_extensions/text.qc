// Numbers, strings, cvars, buffers and files.

var float autocvar_probe_auto = 7;

void() probe_maths = {
    local float i;
    local vector sum, point;
    extension("DP_QC_RANDOMVEC");
    for (i = 0; i < 2000; i = i + 1) {
        point = randomvec();
        expect(vlen(point) < 1, "randomvec's length");
        sum = sum + point * (point * '1 1 1');
    }
    // Inside the unit sphere, the mean square of each axis is a fifth.
    show_number("spread", vlen(sum * (1 / 2000) - '0.2 0.2 0.2') < 0.06);
    extension("EXT_BITSHIFT");
    show_vector("shifts", '1 0 0' * bitshift(5, 3) + '0 1 0' * bitshift(41, -2) + '0 0 1' * bitshift(-5, -1));
    extension("FTE_QC_CROSSPRODUCT");
    show_vector("cross", crossproduct('1 2 3', '-4 5 6'));
    show_vector("anglemod", '1 0 0' * anglemod(725.5) + '0 1 0' * anglemod(-30) + '0 0 1' * anglemod(360));
    show_number("log", log(10));
    show_number("log 2", log(1024, 2));
    extension("DP_QC_VECTOANGLES_WITH_ROLL");
    makevectors('20 -130 35');
    show_vector("rolled", angles_with_roll(v_forward, v_up));
    show_vector("upwards", vectoangles2('0 0 1', '0 1 0'));
    show_vector("downwards", vectoangles2('0 0 -1', '0 1 0'));
    extension("FTE_QC_INTCONV");
    show("decimal", htos(stoi(" -42x")));
    show("hexadecimal", itos(stoh("fF0")));
};

void() show_tokens = {
    local float i;
    for (i = 0; argv_start_index(i) >= 0; i = i + 1)
        show(strcat(ftos(argv_start_index(i)), " to ", ftos(argv_end_index(i))), argv(i));
};

void() probe_strings = {
    local string first, second;
    extension("DP_QC_MULTIPLETEMPSTRINGS");
    extension("ZQ_QC_STRINGS");
    first = ftos(1);
    second = ftos(2);
    show("both", strcat(first, second));
    extension("DP_QC_STRING_CASE_FUNCTIONS");
    show("cases", strcat(strtolower("@AZ[`az{"), strtoupper("@AZ[`az{")));
    show("trimmed", strtrim(" \n a b \n"));
    extension("DP_QC_STRINGCOLORFUNCTIONS");
    show("plain", strdecolorize("^1red^xF80 ^^ ^xZ ^q^"));
    show_number("length", strlennocol("^1red^h^^"));
    extension("DP_QC_STRREPLACE");
    show("replaced", strreplace("aa", "<a>", "aaa AA aa"));
    show("nothing sought", strreplace("", "x", "abc"));
    expect(!in_sconce || strireplace("aB", "", "xAbyabz") == "xyz", "strireplace");
    extension("DP_QC_URI_ESCAPE");
    show("escaped", uri_escape("a b/c.d-_~%"));
    show("unescaped", uri_unescape("a%20b%2f%zz%4"));
    extension("DP_QC_CRC16");
    show_number("crc", crc16(0, "1234", "56789"));
    show_number("any case", crc16(1, "AbC") == crc16(0, "abc"));
    show("CRC16", digest_hex("CRC16", "123456789"));
    show("MD4 of nothing", digest_hex("MD4", ""));
    first = "1234567890123456789012345678";
    show("MD4 of 56", digest_hex("MD4", first, first));
    show("unknown", digest_hex("MD9", "a"));
    extension("DP_QC_TOKENIZEBYSEPARATOR");
    tokenizebyseparator("10.2.3:26000", ".", ":");
    show_tokens();
    show_number("of nothing", tokenizebyseparator("", "."));
    expect(!in_sconce || (tokenizebyseparator("a,,b,", ",") == 4 && argv(2) == "b"), "empty tokens");
    show_number("words", tokenize_menuqc("a \"b c\" d"));
    tokenize("  say \"two words\" {x}");
    show_tokens();
    show_number("last start", argv_start_index(-1));
    extension("DP_QC_STRFTIME");
    show("text", strftime(0, "100%% sure"));
    show_number("parts", tokenizebyseparator(strftime(1, "%Y-%m-%d %T"), "-", " ", ":"));
    show_number("clock", gettime(0) > 0 && gettime(0) < 1000);
    extension("DP_SV_PRINT");
    show_number("web", uri_get("", 1));
};

void() probe_cvars = {
    extension("DP_REGISTERCVAR");
    show_number("before", cvar_type("probe_made"));
    registercvar("probe_made", "3");
    expect(!in_sconce || (cvar("probe_made") == 3 && !registercvar("probe_made", "4")), "a new cvar's default");
    cvar_set("probe_made", "5");
    registercvar("probe_made", "4");
    show_number("kept", cvar("probe_made"));
    extension("DP_QC_CVAR_TYPE");
    show_number("the mod's", cvar_type("probe_made"));
    show_number("the engine's", cvar_type("sv_gravity") & 15);
    show_number("a saved one", cvar_type("volume") & 15);
    extension("DP_QC_CVAR_DEFSTRING");
    cvar_set("sv_friction", "5");
    show("default", cvar_defstring("sv_friction"));
    extension("DP_QC_CVAR_DESCRIPTION");
    expect(!in_sconce || strstrofs(cvar_description("sv_gravity"), "Gravity") == 0, "a cvar's help");
    show("the mod's", cvar_description("probe_made"));
    extension("DP_QC_AUTOCVARS");
    show_number("autocvar", cvar("probe_auto") + autocvar_probe_auto);
    localcmd("set probe_set 1\nseta probe_seta 2\n");
};

void() probe_cvars_later = {
    extension("DP_CON_SET");
    extension("DP_CON_SETA");
    show_number("set", cvar("probe_set") + cvar("probe_seta"));
};

void() probe_buffers = {
    local float buffer, copy, file;
    extension("DP_QC_STRINGBUFFERS");
    buffer = buf_create();
    copy = buf_create();
    show_number("handles", buffer * 10 + copy);
    bufstr_set(buffer, 3, "pear");
    show_number("into a gap", bufstr_add(buffer, "plum", 0));
    show_number("at the end", bufstr_add(buffer, "apple", 1));
    bufstr_set(buffer, 1, "fig");
    bufstr_free(buffer, 0);
    show_number("into a freed one", bufstr_add(buffer, "quince", 0));
    show("a gap", bufstr_get(buffer, 2));
    show("past the end", bufstr_get(buffer, 9));
    buf_copy(buffer, copy);
    buf_sort(buffer, 0, 0);
    show("sorted", buf_implode(buffer, ", "));
    show_number("sizes", buf_getsize(buffer) * 10 + buf_getsize(copy));
    show("the copy", buf_implode(copy, "+"));
    buf_sort(copy, 1, 1);
    show("backwards", buf_implode(copy, ""));

    file = fopen("fruit.txt", 2);
    show_number("written", buf_writefile(file, buffer, 1, 2));
    fputs(file, "lime");
    fclose(file);
    buf_del(copy);
    copy = buf_create();
    show_number("loaded", buf_loadfile("fruit.txt", copy) + 2 * buf_loadfile("absent.txt", copy));
    show("with the file", buf_implode(copy, " "));
    file = fopen("fruit.txt", 0);
    fseek(file, stoi("5"));
    show("after a seek", fgets(file));
    fclose(file);
    file = fopen("seek.txt", 2);
    fputs(file, "lime");
    expect(!in_sconce || itos(fseek(file, stoi("3"))) == "4", "the position in a file");
    fputs(file, "bo");
    fclose(file);
    file = fopen("seek.txt", 0);
    expect(!in_sconce || fgets(file) == "limbo", "writing over part of a file");
    fclose(file);

    buf_del(copy);
    show("deleted", bufstr_get(copy, 0));
    show_number("used again", buf_create());
    buf_cvarlist(copy, "probe_", "*auto");
    show("cvars", buf_implode(copy, " "));
};

void() probe_searches = {
    local float search;
    extension("DP_QC_FS_SEARCH");
    search = search_begin("data/f?u*.txt", 0, 1);
    show_number("found", search_getsize(search));
    show("name", search_getfilename(search, 0));
    show("past the end", search_getfilename(search, 1));
    show("package", search_getpackagename(search, 0));
    show_number("date", tokenizebyseparator(search_getfilemtime(search, 0), "-", " ", ":"));
    show_number("size", search_getfilesize(search, 0));
    search_end(search);
    show_number("ended", search_getsize(search));
    show_number("nothing", search_begin("data/*.none", 0, 1));
    show_number("a star stops at a slash", search_begin("da*fruit.txt", 0, 1));
    extension("DP_QC_WHICHPACK");
    show("absent", whichpack("absent.txt"));
    expect(!in_sconce || (whichpack("gfx.wad") == "id1/pak0.pak" && whichpack("data/fruit.txt") == ""), "whichpack");
};
