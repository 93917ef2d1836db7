#include "engine/ui/pages/option_tables.h"

enum { LIVE = OPTION_PREVIEWS, PERCENT = OPTION_PERCENT };

/* clang-format off */
#define CHOICES(...) .choices = (const Choice[]){__VA_ARGS__, {0}}

static const Choice sizes[] = {
    {"0", "Automatic"}, {"1", "1x"}, {"1.5", "1.5x"}, {"2", "2x"}, {"3", "3x"}, {"4", "4x"}, {"5", "5x"}, {"6", "6x"},
    {"8", "8x"}, {0},
};

const Option options_game[] = {
    {"Always run", "cl_alwaysrun", .help = "Run unless the walk key is held"},
    {"Autosave", "sv_autosave"},
    {"Reload on death", "sv_autoload", CHOICES({"0", "Off"}, {"2", "On"}),
     .help = "After dying, go back to the last saved game in place of the level's start"},
    {"Vertical auto-aim", "sv_aim", CHOICES({"1", "Off"}, {"0.93", "On"}),
     .help = "Shots bend up or down towards a monster, as in the original"},
    {"Demos at the start", "cl_startdemos"},
    {"Language", "language", CHOICES({"english", "English"}, {"french", "French"}, {"german", "German"},
                                     {"italian", "Italian"}, {"spanish", "Spanish"})},
    {"Screenshots", "scr_screenshotformat", CHOICES({"png", "PNG"}, {"jpg", "JPEG"}, {"tga", "TGA"}),
     .help = "The kind of file that a screenshot is saved as"},
    {0},
};

const Option options_video[] = {
    {"Pace"},
    {"Vertical sync", "vid_vsync"},
    {"Frame limit", "host_maxfps",
     CHOICES({"0", "None"}, {"30", "30"}, {"60", "60"}, {"72", "72"}, {"90", "90"}, {"120", "120"}, {"144", "144"},
             {"165", "165"}, {"240", "240"}, {"250", "250"}, {"360", "360"}, {"500", "500"}, {"1000", "1000"}),
     .help = "The most frames a second. The game's speed does not depend on it"},
    {"Picture"},
    {"Brightness", "gamma", LIVE | PERCENT | OPTION_RECIPROCAL, 0.05f, 1.2f, 0.5f,
     .help = "Lifts the dark parts of the picture"},
    {"Contrast", "contrast", LIVE | PERCENT, 0.05f},
    {"Field of view", "fov", LIVE, 5, 60, 130},
    {"Widescreen view", "fov_adapt", LIVE},
    {0},
};

const Option options_graphics[] = {
    {"Image"},
    {"Textures", "gl_texturemode", LIVE,
     CHOICES({"GL_NEAREST_MIPMAP_LINEAR", "Crisp"}, {"GL_LINEAR_MIPMAP_LINEAR", "Smooth"}),
     .help = "Show each texel as a square, or blend them"},
    {"Anisotropy", "gl_texture_anisotropy", LIVE,
     CHOICES({"1", "Off"}, {"2", "2x"}, {"4", "4x"}, {"8", "8x"}, {"16", "16x"})},
    {"Anti-aliasing", "vid_fsaa", LIVE, CHOICES({"0", "Off"}, {"2", "2x"}, {"4", "4x"}, {"8", "8x"})},
    {"Render resolution", "r_scale", LIVE,
     CHOICES({"1", "Full"}, {"2", "1/2"}, {"3", "1/3"}, {"4", "1/4"}, {"6", "1/6"}),
     .help = "Draw the view with fewer, larger pixels"},
    {"Software colours", "r_softemu", LIVE},
    {"Light"},
    {"Dynamic lights", "r_dynamic", LIVE},
    {"Per-pixel light", "r_pixellight", LIVE},
    {"Lights with shadows", "r_shadowlights", LIVE,
     CHOICES({"0", "None"}, {"2", "2"}, {"4", "4"}, {"6", "6"}, {"10", "10"}, {"16", "16"})},
    {"Relief", "r_relief", LIVE, CHOICES({"0", "Packs only"}, {"1", "In dynamic light"}, {"2", "Everywhere"}),
     .help = "With per-pixel light: where textures that have no normal map get one made from their colours"},
    {"Coronas", "r_coronas", LIVE | PERCENT, 0.25f, 0, 2},
    {"Model shadows", "r_shadows", LIVE | PERCENT, 0.1f, .help = "How dark the shadows under monsters and items are"},
    {"Smooth light styles", "r_lerplightstyles", LIVE, CHOICES({"0", "Off"}, {"1", "Except flicker"}, {"2", "All"}),
     .help = "Blend between the steps of animated lights"},
    {"Models"},
    {"Smooth animation", "r_lerpmodels", LIVE, .help = "Blend between the frames of an animation"},
    {"Smooth movement", "r_lerpmove", LIVE},
    {"Enhanced models", "r_enhancedmodels"},
    {"Effects"},
    {"Particles", "r_particles", LIVE, CHOICES({"0", "Off"}, {"1", "Round"}, {"2", "Square"}),
     .help = "The shape of sparks, blood and smoke"},
    {"Particle effects", "r_particle_style", LIVE, CHOICES({"0", "Classic"}, {"1", "Enhanced"}),
     .help = "Enhanced adds smoke, sparks, blood, embers and bubbles"},
    {"Soft particles", "r_softparticles", LIVE},
    {"Bloom", "r_bloom", LIVE | PERCENT, 0.25f, 0, 2},
    {"Dithered fog", "r_dither", LIVE},
    {"Water opacity", "r_wateralpha", LIVE | PERCENT, 0.05f, 0.2f, 1},
    {"Weighted blending", "r_oit", LIVE},
    {0},
};

const Option options_sound[] = {
    {"Sound volume", "volume", PERCENT, 0.05f},
    {"Music volume", "bgmvolume", PERCENT, 0.05f},
    {"Music", "bgm_extmusic"},
    {"Muffle under water", "snd_waterfx", PERCENT, 0.1f},
    {"Mute in background", "snd_muteunfocused"},
    {0},
};

const Option options_mouse[] = {
    {"Mouse speed", "sensitivity", 0, 0.1f, 0.2f, 12},
    {"Invert mouse", "m_pitch", OPTION_SIGN, .help = "Push the mouse forward to look down"},
    {"Mouse look", "freelook"},
    {"Look spring", "lookspring"},
    {"Look strafe", "lookstrafe"},
    {0},
};

const Option options_controller[] = {
    {"Use controller", "joy_enable"},
    {"Rumble", "joy_rumble", PERCENT, 0.1f},
    {"Aim"},
    {"Stick turn speed", "joy_sensitivity_yaw", 0, 20, 60, 720},
    {"Stick look speed", "joy_sensitivity_pitch", 0, 10, 30, 480},
    {"Invert look stick", "joy_invert"},
    {"Swap sticks", "joy_swapmovelook"},
    {"Aim assist", "joy_aimassist", PERCENT, 0.1f},
    {"Response"},
    {"Look curve", "joy_exponent", 0, 0.25f},
    {"Move curve", "joy_exponent_move", 0, 0.25f},
    {"Look dead zone", "joy_deadzone_look", PERCENT, 0.025f},
    {"Move dead zone", "joy_deadzone_move", PERCENT, 0.025f},
    {"Trigger threshold", "joy_deadzone_trigger", PERCENT, 0.05f, 0.05f, 0.9f},
    {"Gyro"},
    {"Gyro aim", "gyro_enable"},
    {"Gyro turn speed", "gyro_yawsensitivity", 0, 0.25f, 0.25f, 8},
    {"Gyro look speed", "gyro_pitchsensitivity", 0, 0.25f, 0.25f, 8},
    {0},
};

const Option options_interface[] = {
    {"Status bar"},
    {"Bar style", "hudstyle", LIVE, CHOICES({"0", "Classic"}, {"1", "Compact"}, {"2", "Corners"}, {"3", "QuakeWorld"}),
     .help = "Where health, armour, ammo and weapons are shown"},
    {"Bar detail", "viewsize", LIVE, CHOICES({"100", "Everything"}, {"110", "No inventory"}, {"120", "Hidden"}),
     .help = "How much of the status bar is shown"},
    {"Bar size", "scr_sbarscale", LIVE, .choices = sizes, .help = "The size of the status bar, as far as it fits"},
    {"Bar opacity", "scr_sbaralpha", LIVE | PERCENT, 0.05f},
    {"In the view"},
    {"Crosshair", "crosshair", LIVE,
     CHOICES({"0", "Off"}, {"1", "Classic"}, {"2", "Dot"}, {"3", "Cross"}, {"4", "Open cross"}, {"5", "Ring"},
             {"6", "Chevron"}),
     .help = "The mark at the middle of the view"},
    {"Crosshair size", "scr_crosshairscale", LIVE, .choices = sizes, .help = "The size of the crosshair"},
    {"Show weapon", "r_drawviewmodel", LIVE},
    {"Weapon held high", "r_viewmodel_quake", LIVE},
    {"Level statistics", "scr_showstats", LIVE},
    {"Level clock", "scr_clock", LIVE},
    {"Speed", "scr_showspeed", LIVE},
    {"Frame rate", "scr_showfps", LIVE},
    {"Text"},
    {"Menu size", "scr_menuscale", .choices = sizes, .help = "The size of menus and messages, as far as they fit"},
    {"Message seconds", "scr_centertime", 0, 0.5f, 1, 8},
    {"Console size", "scr_conscale", .choices = sizes, .help = "The size of the console's text, as far as it fits"},
    {"Console opacity", "scr_conalpha", PERCENT, 0.05f},
    {"Console speed", "scr_conspeed", CHOICES({"0", "Instant"}, {"500", "Classic"}, {"2000", "Fast"}),
     .help = "How fast the console slides"},
    {0},
};

const Option options_comfort[] = {
    {"Motion"},
    {"View bob", "cl_bob", CHOICES({"0", "Off"}, {"0.01", "Gentle"}, {"0.02", "Classic"})},
    {"Lean when strafing", "cl_rollangle", CHOICES({"0", "Off"}, {"1", "Gentle"}, {"2", "Classic"}),
     .help = "How far the view leans when stepping sideways"},
    {"Weapon recoil", "v_gunkick", CHOICES({"0", "Off"}, {"1", "Classic"}, {"2", "Smooth"}),
     .help = "How the view jumps at a shot"},
    {"Tilt when hurt", "v_kicktime", CHOICES({"0", "Off"}, {"0.5", "On"}), .help = "A blow knocks the view aside"},
    {"Underwater warp", "r_waterwarp", LIVE | OPTION_ROUNDS_UP, CHOICES({"0", "Off"}, {"1", "Ripple"}, {"2", "Sway"}),
     .help = "How the view moves under water"},
    {"Flashes"},
    {"Screen flashes", "gl_polyblend", LIVE},
    {"Flash strength", "gl_cshiftpercent", LIVE, 10, 0, 100},
    {"Flickering lights", "r_flatlightstyles", LIVE, CHOICES({"0", "On"}, {"1", "Steady"}, {"2", "Steady, bright"}),
     .help = "Lights that flicker or pulse can be held steady"},
    {0},
};
/* clang-format on */
