#include "tests/ui/ui_fixture.h"

#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/ui/font.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#include <string.h>

static UiGame describe_game(void *user)
{
    return ((const Desk *)user)->game;
}

static const char *read_clipboard(void *user)
{
    return ((const Desk *)user)->clipboard;
}

static void write_clipboard(void *user, const char *text)
{
    Desk *desk = user;
    text_copy(desk->clipboard, sizeof desk->clipboard, text);
}

static size_t list_modes(void *user, UiDisplayMode *modes, size_t capacity)
{
    static const UiDisplayMode offered[] = {{1920, 1080, 144}, {1920, 1080, 60}, {1280, 1024, 75}};
    memcpy(modes, offered, sizeof offered);
    return COUNT_OF(offered);
}

static bool choose_game_folder(void *user, const char *folder, Error *error)
{
    Desk *desk = user;
    text_copy(desk->chosen_folder, sizeof desk->chosen_folder, folder);
    desk->game.has_data = text_ends_fold(folder, "/quake");
    return desk->game.has_data || error_set(error, ERROR_MISSING, "no game here");
}

static bool note_command(void *owner, const Args *args)
{
    writer_format(&((Desk *)owner)->commands, "%s%s%s;", args->words[0], args->count > 1 ? " " : "", args->words[1]);
    return true;
}

static const CvarSpec cvars[] = {
    {"skill", "1", "How hard the game is"},
    {"deathmatch", "0", "Players fight each other"},
    {"maxplayers", "1", "Stands in for the command"},
    {"m_pitch", "0.022", "Tilt for each count", .flags = CVAR_SAVED},
    {"volume", "0.7", "How loud sounds are", .flags = CVAR_SAVED, .max = 1},
    {"gamma", "1", "Lifts the dark", .flags = CVAR_SAVED},
    {"r_softemu", "0", "Few colours", .flags = CVAR_SAVED},
    {"r_pixellight", "0", "Shadows", .flags = CVAR_SAVED},
    {"host_maxfps", "100", "The frame limit", .flags = CVAR_SAVED},
    {"vid_fullscreen", "0", "Fills the screen", .flags = CVAR_SAVED},
    {"vid_desktopfullscreen", "1", "Keeps the display's mode", .flags = CVAR_SAVED},
    {"vid_width", "1280", "Across", .flags = CVAR_SAVED},
    {"vid_height", "720", "Down", .flags = CVAR_SAVED},
    {"vid_refreshrate", "0", "In hertz", .flags = CVAR_SAVED},
    {"vid_vsync", "1", "Waits for the display", .flags = CVAR_SAVED},
};

static void find_games(void *user, Arena *arena, Installs *found)
{
    *found = ((const Desk *)user)->installs;
}

void desk_restart(Desk *desk)
{
    ui_destroy(desk->ui);
    desk->ui = ui_create(&(UiSetup){
        .console = desk->shell->console,
        .assets = desk->assets,
        .files = desk->shell->files,
        .user_folder = temp_path(&desk->shell->temp, "user"),
        .home_folder = desk->shell->temp.root,
        .services = {desk, describe_game, read_clipboard, write_clipboard, NULL, list_modes, choose_game_folder,
                     find_games, desk->letter_at},
    });
    assert_non_null(desk->ui);
    desk_wait(desk, 0);
}

void desk_mount(Desk *desk)
{
    packs_mount(desk->shell->files, &desk->shell->temp, NULL);
}

int desk_create(void **state)
{
    Desk *desk = calloc(1, sizeof *desk);
    assert_non_null(desk);
    shell_rig_create(state);
    *desk = (Desk){.shell = *state,
                   .game = {.has_data = true, .in_view = true, .playing = true, .can_save = true, .map = "e1m1"},
                   .width = 640,
                   .height = 480};
    desk->assets = assets_create(desk->shell->files, (Jobs){0}, (Log){0});
    assert_true(cvar_declare(desk->shell->console, cvars, COUNT_OF(cvars), desk));
    console_on_unknown(desk->shell->console, note_command, desk);
    desk_restart(desk);
    *state = desk;
    return 0;
}

int desk_destroy(void **state)
{
    Desk *desk = *state;
    ui_destroy(desk->ui);
    assets_destroy(desk->assets);
    *state = desk->shell;
    shell_rig_destroy(state);
    array_free(&desk->list);
    writer_free(&desk->screen);
    writer_free(&desk->commands);
    writer_free(&desk->taken);
    free(desk);
    return 0;
}

const char *desk_wait(Desk *desk, double seconds)
{
    console_run_queue(desk->shell->console);
    ui_print(desk->ui, captured_text(&desk->shell->log));
    captured_free(&desk->shell->log);
    desk->time += seconds;
    desk->list.count = 0;
    ui_draw(desk->ui, desk->width, desk->height, desk->time, &desk->list);
    return drawn_text(&desk->list, font_find(desk->assets), &desk->screen);
}

const char *desk_run(Desk *desk, const char *line)
{
    console_queue(desk->shell->console, SOURCE_PLAYER, line);
    return desk_wait(desk, 0);
}

/* As the host does it: a key that the interface leaves runs its bind, and its text follows either way. */
static void tap(Desk *desk, Key key, unsigned modifiers, const char *text)
{
    InputEvent event = {INPUT_KEY_DOWN, key, (char)(key > ' ' && key < KEY_BACKSPACE ? key : 0),
                        .modifiers = modifiers};
    if (!ui_handle(desk->ui, &event))
        binds_press(desk->shell->console, key);
    desk_wait(desk, 0);
    if (text[0])
        ui_handle(desk->ui, &(InputEvent){INPUT_TEXT, .text = text});
    event.kind = INPUT_KEY_UP;
    assert_false(ui_handle(desk->ui, &event));
    binds_release(desk->shell->console, key);
}

const char *desk_press(Desk *desk, const char *keys)
{
    while (*keys) {
        const unsigned modifiers = *keys == '^' ? MODIFIER_CTRL : *keys == '+' ? MODIFIER_SHIFT : 0;
        keys += modifiers != 0;
        char name[32];
        text_format(name, sizeof name, "%.*s", (int)strcspn(keys, " "), keys);
        if (key_from_name(name) == KEY_NONE)
            fail_msg("no key is named %s", name);
        tap(desk, key_from_name(name), modifiers, name[1] || modifiers == MODIFIER_CTRL ? "" : name);
        keys += strlen(name);
        keys += strspn(keys, " ");
    }
    return desk_wait(desk, 0);
}

const char *desk_type(Desk *desk, const char *text)
{
    assert_true(ui_wants_text(desk->ui));
    tap(desk, (Key)'x', 0, text);
    return desk_wait(desk, 0);
}

const char *desk_point(Desk *desk, float x, float y)
{
    ui_handle(desk->ui, &(InputEvent){INPUT_POINTER, .x = x, .y = y});
    return desk_wait(desk, 0);
}

DrawQuad desk_point_at(Desk *desk, const char *words)
{
    desk_wait(desk, 0.25);
    desk_wait(desk, 0);
    assert_contains(desk_wait(desk, 0), words);
    const DrawQuad glyph = *drawn_words(&desk->list, font_find(desk->assets), words);
    desk_point(desk, glyph.left + 1, (glyph.top + glyph.bottom) / 2);
    return glyph;
}

const char *desk_commands(Desk *desk)
{
    writer_clear(&desk->taken);
    writer_format(&desk->taken, "%s", writer_as_text(&desk->commands));
    writer_clear(&desk->commands);
    return writer_as_text(&desk->taken);
}

const char *desk_cvar(const Desk *desk, const char *name)
{
    return cvar_text(cvar_find(desk->shell->console, name));
}
