// Moves its player itself: to the left when the player asks to go forwards, or with `temp1` set, not at all.

void(entity e) runstandardplayerphysics = #347;

float input_timelength, input_buttons;
vector input_angles, input_movevalues;
float seconds_moved;

void() SV_RunClientCommand = {
    seconds_moved = seconds_moved + input_timelength;
    input_angles_y = input_angles_y + 90;
    if (!cvar("temp1"))
        runstandardplayerphysics(self);
};

void() PutClientInServer = {
    self.health = 100;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, '0 -512 25');
};

void() worldspawn = {};
void() info_player_start = {};
void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};
