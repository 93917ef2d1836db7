// Calls the builtins that came after Ironwail's, once a player is in and the cvar `saved1` is set. It then runs
// the alias `probe_done`.

float started_at, finished, frames_ended, frames_started, entered_at;

void() worldspawn = {
    in_sconce = checkextension("SCONCE_SKELETAL");
    precache_model("progs/player.mdl");
    precache_sound("weapons/guncock.wav");
    precache_sound("ambience/fire1.wav");
    lightstyle(0, "m");
};

void() info_player_start = {};

void() StartFrame = {
    frames_started = frames_started + 1;
    if (!cvar("saved1") || finished || !entered_at || time < entered_at + 0.3)
        return;
    if (!started_at) {
        started_at = time;
        probe_maths();
        probe_strings();
        probe_cvars();
        probe_buffers();
        probe_searches();
        probe_finding();
        probe_reflection();
        probe_traces();
        probe_models();
        probe_physics();
        probe_looks();
        probe_players(nextent(world));
        probe_messages(nextent(world));
    } else if (time > started_at + 0.5) {
        finished = 1;
        probe_cvars_later();
        probe_physics_later();
        probe_players_later();
        show_number("frames not ended", frames_started - frames_ended);
        localcmd("probe_done\n");
    }
};

void() EndFrame = { frames_ended = frames_ended + 1; };

void() main = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientKill = {};
void() ClientConnect = { entered_at = time; };
void() SetNewParms = {};
void() SetChangeParms = {};
