/* The builtins by which a menu takes the keys, plays sounds, and asks about the game and the display. */
#include "engine/formats/wav.h"
#include "engine/ui/menuqc/state.h"

enum { KEYS_TO_GAME = 0, KEYS_TO_MENU = 2, MOUSE_TO_GAME = 1, MOUSE_TO_MENU = 2 };
enum { STEPS_A_SERVICE = 4096, STEPS_A_SOUND = 1 << 16, STEPS_A_SEARCH = 1 << 22 }; /* for qc_spend */

static MenuProgram *program_of(void *menu)
{
    return ((MenuQc *)menu)->program;
}

static UiGame game_of(Qc *qc, const MenuQc *menu)
{
    qc_spend(qc, STEPS_A_SERVICE);
    return context_game(menu->context);
}

static void setkeydest(Qc *qc, void *menu)
{
    MenuProgram *program = program_of(menu);
    const bool takes = qc_arg_int(qc, 0) == KEYS_TO_MENU;
    if (takes && !program->has_told_way_out && program->note_seconds <= 0)
        menuqc_note(menu, "");
    if (!takes && program->has_keys)
        program->note_seconds = 0;
    program->has_keys = program->took_keys = takes;
}

static void getkeydest(Qc *qc, void *menu)
{
    qc_return_float(qc, program_of(menu)->has_keys ? KEYS_TO_MENU : KEYS_TO_GAME);
}

static void setmousetarget(Qc *qc, void *menu)
{
    qcui_pointer(program_of(menu)->ui)->is_free = qc_arg_int(qc, 0) == MOUSE_TO_MENU;
}

static void getmousetarget(Qc *qc, void *menu)
{
    qc_return_float(qc, qcui_pointer(program_of(menu)->ui)->is_free ? MOUSE_TO_MENU : MOUSE_TO_GAME);
}

static void clientstate(Qc *qc, void *menu)
{
    enum { DISCONNECTED = 1, CONNECTED = 2 };
    const UiGame game = game_of(qc, menu);
    qc_return_float(qc, game.in_view || game.loading ? CONNECTED : DISCONNECTED);
}

/* A half stands for a game with one slot. */
static void isserver(Qc *qc, void *menu)
{
    const UiGame game = game_of(qc, menu);
    qc_return_float(qc, game.is_hosting ? 1 : game.has_server ? 0.5f : 0);
}

static void isdemo(Qc *qc, void *menu)
{
    const UiGame game = game_of(qc, menu);
    qc_return_float(qc, game.in_view && !game.playing);
}

/* The sound's name below sound/, or NULL if it is not to be loaded. */
static const char *sound_argument(Qc *qc, const MenuQc *menu)
{
    const char *name = qc_arg_text(qc, 0);
    qc_spend(qc, STEPS_A_SOUND);
    return qcui_may_load(menu->program->ui, name) ? name + (text_starts_fold(name, "sound/") ? strlen("sound/") : 0)
                                                  : NULL;
}

static float measure_sound(Qc *qc, const MenuQc *menu)
{
    const char *name = sound_argument(qc, menu);
    const Sample *sample = name ? assets_acquire_sound(menu->context->assets, name) : NULL;
    if (!sample)
        return 0;
    const float seconds = (float)sample->frame_count / (float)sample->rate;
    assets_release_sound(menu->context->assets, sample);
    return seconds;
}

static void soundlength(Qc *qc, void *menu)
{
    qc_return_float(qc, measure_sound(qc, menu));
}

static void precache_sound(Qc *qc, void *menu)
{
    measure_sound(qc, menu);
    qc_return_string(qc, qc_arg_string(qc, 0));
}

/* It only tells the compiler what to pack. */
static void precache_file(Qc *qc, void *menu)
{
    qc_return_string(qc, qc_arg_string(qc, 0));
}

static void localsound(Qc *qc, void *owner)
{
    const MenuQc *menu = owner;
    const char *name = sound_argument(qc, menu);
    if (name)
        context_play(menu->context, name);
}

static void validstring(Qc *qc, void *menu)
{
    qc_return_float(qc, qc_arg_string(qc, 0) != 0);
}

/* The width, the height and the shape of a pixel, from the smallest mode on. -1 is the largest. */
static void getresolution(Qc *qc, void *owner)
{
    const MenuQc *menu = owner;
    UiDisplayMode sizes[MOST_DISPLAY_MODES];
    const size_t count = pages_list_sizes(menu->own, sizes);
    const size_t index = qc_arg_int(qc, 0) == -1 ? count - 1 : (size_t)qc_arg_int(qc, 0);
    qc_spend(qc, STEPS_A_SOUND);
    qc_return_vector(qc,
                     index < count ? vec3((float)sizes[index].width, (float)sizes[index].height, 1) : vec3(0, 0, 0));
}

static void getgamedirinfo(Qc *qc, void *owner)
{
    enum { FOLDER = 0, TITLE = 1, LOAD_COMMAND = 3 };
    const MenuQc *menu = owner;
    Catalog *mods = &menu->program->mods;
    if (!mods->entries.count) {
        qc_spend(qc, STEPS_A_SEARCH);
        catalog_mods(mods, menu->context->files);
    }
    const size_t index = (size_t)qc_arg_int(qc, 0);
    const int property = qc_arg_int(qc, 1);
    const CatalogEntry *mod = index < mods->entries.count ? &mods->entries.items[index] : NULL;
    char line[QC_TEMPORARY_SIZE];
    qc_return_string(qc, 0);
    if (mod && (property == FOLDER || property == TITLE))
        qc_return_text(qc, property == FOLDER ? mod->name : mod->title);
    else if (mod && property == LOAD_COMMAND && text_format(line, sizeof line, "game \"%s\"\n", mod->name))
        qc_return_text(qc, line);
}

/* The library is not open to a mod, so its list of packages is empty. Menus read that list without asking first. */
static void getpackagemanagerinfo(Qc *qc, void *menu)
{
    qc_return_string(qc, 0);
}

static void setwindowcaption(Qc *qc, void *owner)
{
    const MenuQc *menu = owner;
    const UiServices *services = &menu->context->services;
    char title[MENUQC_VALUE_SIZE];
    charset_from_game(title, sizeof title, qc_arg_text(qc, 0));
    charset_make_plain(title);
    qc_spend(qc, STEPS_A_SEARCH);
    menu->program->has_title = true;
    if (services->set_title)
        services->set_title(services->user, title);
}

static const QcBuiltinSpec builtins[] = {
    {0, "setkeydest", setkeydest},
    {0, "getkeydest", getkeydest},
    {0, "setmousetarget", setmousetarget},
    {0, "getmousetarget", getmousetarget},
    {0, "clientstate", clientstate},
    {0, "isserver", isserver},
    {0, "isdemo", isdemo},
    {0, "precache_file", precache_file},
    {0, "precache_sound", precache_sound},
    {0, "localsound", localsound},
    {0, "soundlength", soundlength},
    {0, "validstring", validstring},
    {0, "getresolution", getresolution},
    {0, "getgamedirinfo", getgamedirinfo},
    {0, "getpackagemanagerinfo", getpackagemanagerinfo},
    {0, "setwindowcaption", setwindowcaption},
    {513, "uri_get", qc_return_nothing},
};

const QcBuiltinTable menuqc_builtins = {"Menus", QC_SPECS(builtins)};
