#include "engine/console/foreign_cvars.h"

#include "engine/base/text.h"

#include <string.h>

#define ANY "*"

/* Each has the defaults of the engines and versions that store it, with spaces between them. */
/* clang-format off */
static const struct {
    const char *name, *defaults;
} left_out[] = {
    /* Sconce has these too, but its own default does the same job better. */
    {"host_maxfps", "72"}, {"language", "auto"}, {"r_dither", "1"}, {"r_oit", "1"}, {"scr_conscale", "1"},
    {"scr_crosshairscale", "1"}, {"scr_menuscale", "1"}, {"scr_sbarscale", "1"},

    /* One mod's progress, and the workings of the other engine. */
    {"saved1", ANY}, {"saved2", ANY}, {"saved3", ANY}, {"saved4", ANY}, {"savedgamecfg", ANY},
    {"_snd_mixahead", ANY}, {"cfg_unbindall", ANY}, {"gl_farclip", ANY}, {"gl_subdivide_size", ANY},
    {"gl_triplebuffer", ANY}, {"joy_device", ANY}, {"r_fastclear", ANY}, {"r_oldwater", ANY}, {"r_simd", ANY},
    {"r_usesops", ANY}, {"r_waterwarpcompute", ANY}, {"sys_throttle", ANY}, {"vid_bpp", ANY},
    {"vid_maxframelatency", ANY}, {"vid_saveresize", ANY},

    /* Ironwail's and QuakeSpasm's. */
    {"cl_titlestats", "1"}, {"con_maxcols", "0"},
    {"gl_compress_textures", "0"}, {"gl_lodbias", "auto 0"}, {"in_disablemacosxmouseaccel", "1"},
    {"joy_always_active", "0"}, {"joy_deadzone", "0.175"}, {"r_alphasort", "1"},
    {"r_enhancedmodels_priority", "md3,md5"}, {"r_md5", "1"}, {"r_quadparticles", "1"}, {"r_showfields_align", "1"},
    {"r_softemu_dither_screen", "1"}, {"r_softemu_dither_texture", "1"},
    {"r_softemu_lightmap_banding", "-1"}, {"r_softemu_mdl_warp", "-1"}, {"r_softemu_metric", "-1"},
    {"scr_infoscale", "2"}, {"scr_menubgstyle", "-1"}, {"scr_showspeed_ofs", "0"}, {"snd_filterquality", "1 5"},
    {"sv_gameplayfix_elevators", "2"}, {"sv_gameplayfix_random", "1"}, {"ui_live_preview", "1"},
    {"ui_mouse_sound", "0"}, {"ui_search_timeout", "1"}, {"ui_sound_throttle", "0.1"}, {"vid_fsaamode", "0"},

    /* vkQuake's. */
    {"autofastload", "0"}, {"autoload", "1"}, {"bottomcolor", "0"}, {"cl_startmenu", "1"}, {"crosshair_def", "0"},
    {"r_fteparticles", "1"}, {"r_height", "-1"}, {"r_lerpturn", "1"}, {"r_lodbias", "1"}, {"r_rtshadows", "1 2"},
    {"r_softparticledistance", "4"}, {"r_ssao", "1"}, {"r_ssao_radius", "32"}, {"r_ssao_strength", "1"},
    {"r_upscalefilter", "0"}, {"r_width", "-1"}, {"scr_autoclock", "1"}, {"scr_conanim", "0"}, {"scr_guifilter", "0"},
    {"scr_relativescale", "2"}, {"scr_relconscale", "1"}, {"scr_relcrosshairscale", "1"}, {"scr_relmenuscale", "1"},
    {"scr_relsbarscale", "1"}, {"scr_saveicon", "1"}, {"scr_style", "0 1"}, {"scr_uiforcenearest", "1"},
    {"snd_pauselooping", "1"}, {"topcolor", "0"}, {"v_autopitch", "0"}, {"vid_anisotropic", "0"}, {"vid_filter", "0"},
    {"vid_palettize", "0"}, {"viewsize_allow_shrinking", "0"},
};

/* A NULL value stands for whichever the config has. */
static const struct {
    Counterpart theirs, ours;
} translations[] = {
    {{"autoload", "0"}, {"sv_autoload", "0"}},
    {{"joy_deadzone"}, {"joy_deadzone_look"}},
    {{"joy_deadzone"}, {"joy_deadzone_move"}},
    {{"r_md5"}, {"r_enhancedmodels"}},
    {{"scr_style", "2"}, {"hudstyle", "2"}},
    {{"vid_anisotropic", "1"}, {"gl_texture_anisotropy", "16"}},
    {{"vid_filter", "1"}, {"gl_texturemode", "GL_NEAREST_MIPMAP_LINEAR"}},
    {{"vid_palettize", "1"}, {"r_softemu", "2"}},
};
/* clang-format on */

static const char *defaults_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        if (text_equal_fold(left_out[i].name, name))
            return left_out[i].defaults;
    return NULL;
}

bool foreign_cvar_is_known(const char *name)
{
    return defaults_of(name) != NULL;
}

bool foreign_cvar_is_left_out(const char *name, const char *value)
{
    const char *defaults = defaults_of(name);
    if (!defaults || text_equal(defaults, ANY))
        return defaults != NULL;
    const bool is_number = *value && !value[strspn(value, "0123456789.-")];
    for (const char *at = defaults; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        const bool both_numbers = is_number && strspn(at, "0123456789.-") == length;
        if (both_numbers ? text_to_float(at) == text_to_float(value) : !strncmp(at, value, length) && !value[length])
            return true;
        at += length;
    }
    return false;
}

size_t foreign_cvar_translate(const char *name, const char *value, Counterpart ours[MOST_COUNTERPARTS])
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(translations) && count < MOST_COUNTERPARTS; i++) {
        const Counterpart *theirs = &translations[i].theirs, *counterpart = &translations[i].ours;
        if (text_equal_fold(theirs->name, name) && (!theirs->value || text_to_int(theirs->value) == text_to_int(value)))
            ours[count++] = (Counterpart){counterpart->name, counterpart->value ? counterpart->value : value};
    }
    return count;
}
