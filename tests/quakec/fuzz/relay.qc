// Lets the fuzzer call any builtin with any arguments, in the server, a status bar or a menu.

var void(...) relay_callee;
float relay_count;
vector relay_0, relay_1, relay_2, relay_3, relay_4, relay_5, relay_6, relay_7;

void() relay = {
    if (relay_count < 1)
        relay_callee(relay_0);
    else if (relay_count < 2)
        relay_callee(relay_0, relay_1);
    else if (relay_count < 3)
        relay_callee(relay_0, relay_1, relay_2);
    else if (relay_count < 4)
        relay_callee(relay_0, relay_1, relay_2, relay_3, relay_4);
    else
        relay_callee(relay_0, relay_1, relay_2, relay_3, relay_4, relay_5, relay_6, relay_7);
};

void() m_draw = {};

void(float mask) relay_addentities = #301;
void() relay_renderscene = #304;
float physics_mode = 2;
.float drawmask, renderflags, frame2, lerpfrac, frame1time, frame2time, modelflags, pitch_speed;

// Monsters for the calls to move: a walker, a flier, a swimmer, and one that has lost its floor.
void() CSQC_Init = {
    local float i;
    for (i = 0; i < 4; i++) {
        other = spawn();
        other.flags = 512 + (i == 1) + 2 * (i == 2) + 1024 * (i == 3);
        other.solid = SOLID_SLIDEBOX;
        other.yaw_speed = 20;
        other.enemy = other.goalentity = self;
        setsize(other, '-16 -16 -24', '16 16 32');
        setorigin(other, '0 0 25' + '40 0 0' * i);
        self = other;
    }
};

// It shows whatever the calls have left in the scene.
void() CSQC_UpdateView = {
    relay_addentities(255);
    relay_renderscene();
};

// Builtins that have no number. The fuzzer calls each function from this one on.
void() fseek = #0;
void() search_getfilesize = #0;
void() search_getfilemtime = #0;
void() search_getpackagename = #0;
void() findentityfield = #0;
void() entityfieldref = #0;
void() strtrim = #0;
void() infokey = #0;
void() pointerstat = #0;
void() WriteInt64 = #0;

// These are the program's last eight functions. The fuzzer changes their numbers in the file.
void() spare_0 = #1;
void() spare_1 = #2;
void() spare_2 = #3;
void() spare_3 = #4;
void() spare_4 = #5;
void() spare_5 = #6;
void() spare_6 = #7;
void() spare_7 = #8;
