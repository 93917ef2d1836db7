// Holds string buffers, a file search, info keys and a bot. With `temp1` set, the map adds the bot as it spawns.

string(string format, ...) sprintf = #627;

.vector movement;
float spawned, buffer, search, departures;

void() PutClientInServer = {
    self.health = 100;
    self.ammo_shells = parm1;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, '-800 -600 25' + '0 100 0' * num_for_edict(self));
    if (clienttype(self) == 2)
        self.movement = '100 0 0';
};

void() name_bot = {
    self.netname = "Rusty";
    setcolors(self, 75);
};

void() add_bot = {
    self = spawnclient();
    if (!self)
        return;
    PutClientInServer();
    name_bot();
};

void() worldspawn = {
    spawned = buf_create();
    bufstr_add(spawned, "from the map", 1);
    search = -1;
    if (cvar("temp1"))
        add_bot();
};

void(string text) fill = {
    buffer = buf_create();
    buf_del(spawned);
    bufstr_set(buffer, 0, text);
    bufstr_set(buffer, 2, "");
    bufstr_set(buffer, 4, "freed");
    bufstr_free(buffer, 4);
    search = search_begin("notes/*.txt", 1, 1);
    forceinfokey(world, "mode", "tag");
    forceinfokey(self, "rank", "2");
};

float story;

void() begin_reading = {
    tokenize("one two");
    story = fopen("story.txt", 0);
    fgets(story);
};

string() finish_reading = {
    local string seen;
    seen = sprintf("%s %s", argv(1), fgets(story));
    fclose(story);
    tokenize("three four");
    return seen;
};

string() first_string = { return bufstr_get(buffer, 0); };

// `if` tells an empty string from the null one.
float(string text) exists = {
    if (text)
        return 1;
    return 0;
};

string() describe = {
    local string sizes;
    sizes = sprintf("spawned %d; gap %d, empty %d, size %d", buf_getsize(spawned), !exists(bufstr_get(buffer, 1)),
                    exists(bufstr_get(buffer, 2)), buf_getsize(buffer));
    return sprintf("%s; %s; %s %s", sizes, search_getfilename(search, 1), infokey(world, "mode"), infokey(self, "rank"));
};

void(string line) SV_ParseClientCommand = {
    if (line == "leave")
        dropclient(self);
    else
        clientcommand(self, line);
};

void() ClientDisconnect = {
    departures = departures + 1;
    dropclient(self);
};

void() SetNewParms = { parm1 = 25; };
void() SetChangeParms = { parm1 = self.ammo_shells; };
void() info_player_start = {};
void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientKill = {};
void() ClientConnect = {};
