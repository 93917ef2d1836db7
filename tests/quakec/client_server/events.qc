// The server's half of tests/quakec/client_view, which asks for each of these by an event.

void(float to, float value) WriteChar = #53;
void(float to, float value) WriteShort = #54;
void(float to, float value) WriteLong = #55;
void(float to, float value) WriteAngle = #57;
void(float to, string value) WriteString = #58;
void(float to, entity value) WriteEntity = #59;
void(float to, float value) WriteFloat = #280;
void(float to, vector two_words) WriteDouble = #0;
void(float to, vector two_words) WriteInt64 = #0;
void(float to, vector two_words) WriteUInt64 = #0;

.float(entity to, float changed) SendEntity;
.float SendFlags;

float MSG_ENTITY = 5, SVC_CSQC_EVENT = 83;
float SEND_HEALTH = 1, SEND_FRAGS = 2;

float(entity to, float changed) send_counter = {
    if (self.owner == to)
        return 0;
    WriteByte(MSG_ENTITY, changed & 3);
    if (changed & SEND_HEALTH)
        WriteShort(MSG_ENTITY, self.health);
    if (changed & SEND_FRAGS)
        WriteShort(MSG_ENTITY, self.frags);
    return 1;
};

// Its health counts down to 0, and its frags change once, on the way.
void() count_down = {
    self.health = self.health - 1;
    self.SendFlags = self.SendFlags | SEND_HEALTH;
    if (self.health == 5) {
        self.frags = 2;
        self.SendFlags = self.SendFlags | SEND_FRAGS;
    }
    if (self.health > 0)
        self.nextthink = time + 0.1;
};

void(float count) CSEv_counters_f = {
    local entity made;
    for (; count > 0; count = count - 1) {
        made = spawn();
        made.classname = "counter";
        made.health = 10;
        made.frags = 1;
        made.SendEntity = send_counter;
        made.think = count_down;
        made.nextthink = time + 0.1;
        setmodel(made, "progs/player.mdl");
        setorigin(made, self.origin + '64 0 0');
    }
};

void(float count) CSEv_drop_f = {
    for (; count > 0; count = count - 1) {
        other = find(world, classname, "counter");
        other.classname = "";
        remove(other);
    }
};

void(entity counter) CSEv_hide_e = { counter.owner = self; counter.SendFlags = SEND_HEALTH; };

void(string text, float number, vector place) CSEv_echo_sfv = {
    msg_entity = self;
    WriteByte(MSG_ONE, SVC_CSQC_EVENT);
    WriteString(MSG_ONE, text);
    WriteFloat(MSG_ONE, number);
    WriteCoord(MSG_ONE, place_z);
    WriteChar(MSG_ONE, -2);
    WriteShort(MSG_ONE, -300);
    WriteLong(MSG_ONE, 70000);
    WriteLong(MSG_ONE, 0);
    WriteFloat(MSG_ONE, 7);
    WriteDouble(MSG_ONE, '1 2 0');
    WriteUInt64(MSG_ONE, '3 -2 0');
    WriteInt64(MSG_ONE, '3 -2 0');
    WriteInt64(MSG_ONE, '3 0 0');
    WriteUInt64(MSG_ONE, '0 0 0');
    WriteAngle(MSG_ONE, 90);
    WriteEntity(MSG_ONE, self);
    sprint(self, "after the ");
    sprint(self, "event\n");
};

void() CSEv_others = {
    WriteByte(MSG_ALL, SVC_TEMP_ENTITY);
    WriteByte(MSG_ALL, 200);
    WriteByte(MSG_ALL, 7);
    WriteByte(MSG_ALL, SVC_TEMP_ENTITY);
    WriteByte(MSG_ALL, 3);
    WriteCoord(MSG_ALL, 1);
    WriteCoord(MSG_ALL, 2);
    WriteCoord(MSG_ALL, 3);
    centerprint(self, "middle");
    stuffcmd(self, "echo stuffed\n");
    self.dmg_take = 9;
    self.dmg_save = 4;
};
