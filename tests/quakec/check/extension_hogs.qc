// More entities that try to take all the time or memory that there is, through the extensions' builtins.

void(vector place, float to) multicast = #82;
float(string pattern, float flags, float quiet) search_begin = #444;
float() buf_create = #460;
void(float buffer, float prefix, float backwards) buf_sort = #464;
void(float buffer, float index, string text) bufstr_set = #467;
float(float buffer, string text, float at_the_end) bufstr_add = #468;
string(string old, string replacement, string text) strireplace = #485;
void(string name) callfunction = #605;

void() hog_buffer_text = {
    local float buffer;
    local string text;
    buffer = buf_create();
    text = long_text(7);
    while (1)
        bufstr_add(buffer, text, 0);
};

void() hog_buffer_index = { bufstr_set(buf_create(), 2000000000, ""); };

void() hog_buffers = {
    while (buf_create() >= 0) {}
    error("no more");
};

void() hog_sorts = {
    local float buffer, i;
    buffer = buf_create();
    for (i = 0; i < 200000; i = i + 1)
        bufstr_add(buffer, ftos(random() * 100000), 1);
    while (1)
        buf_sort(buffer, 0, random() < 0.5);
};

void() hog_replacements = {
    local string text, old;
    text = long_text(12);
    old = strzone(text, "x");
    while (1)
        strireplace(old, "", text);
};

void() hog_searches = {
    while (1)
        search_begin("*/*a*a*a*a*a*x", 1, 1);
};

void() hog_multicasts = {
    local string text;
    text = long_text(12);
    while (1) {
        WriteString(4, text);
        multicast('0 0 0', 8);
    }
};

void() hog_calls = { callfunction("hog_calls"); };
