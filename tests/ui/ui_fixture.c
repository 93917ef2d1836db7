#include "tests/ui/ui_fixture.h"

#include "engine/base/text.h"
#include "engine/catalog/installs/downloads_folder.h"
#include "engine/console/binds.h"
#include "engine/ui/font.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#include <string.h>

static UiGame describe_game(void *user)
{
    return ((const UiFixture *)user)->game;
}

static const char *read_clipboard(void *user)
{
    return ((const UiFixture *)user)->clipboard;
}

static void write_clipboard(void *user, const char *text)
{
    UiFixture *fixture = user;
    text_copy(fixture->clipboard, sizeof fixture->clipboard, text);
}

static size_t list_modes(void *user, UiDisplayMode *modes, size_t capacity)
{
    static const UiDisplayMode offered[] = {{1920, 1080, 144}, {1920, 1080, 60}, {1280, 1024, 75}};
    memcpy(modes, offered, sizeof offered);
    return COUNT_OF(offered);
}

static bool choose_game_folder(void *user, const char *folder, Error *error)
{
    UiFixture *fixture = user;
    text_copy(fixture->chosen_folder, sizeof fixture->chosen_folder, folder);
    fixture->game.has_data = text_ends_fold(folder, "/quake");
    return fixture->game.has_data || error_set(error, ERROR_MISSING, "no game here");
}

static bool open_file(void *user, const char *path)
{
    return text_copy(((UiFixture *)user)->opened_file, PATH_SIZE, path);
}

static bool find_downloads(void *user, char folder[PATH_SIZE])
{
    return downloads_folder_find(&(SearchRoots){.home = ((const UiFixture *)user)->base->temp.root}, folder);
}

static bool note_command(void *owner, const Args *args)
{
    writer_format(&((UiFixture *)owner)->commands, "%s%s%s;", args->words[0], args->count > 1 ? " " : "",
                  args->words[1]);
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
    *found = ((const UiFixture *)user)->installs;
}

void ui_fixture_add_map(UiFixture *fixture, const char *name, const char *entities)
{
    Writer bsp = {0};
    char path[NAME_SIZE];
    writer_u32(&bsp, 29);
    writer_u32(&bsp, 12);
    writer_u32(&bsp, (uint32_t)strlen(entities));
    writer_text(&bsp, entities);
    text_format(path, sizeof path, "quake/id1/maps/%s.bsp", name);
    temp_write(&fixture->base->temp, path, writer_bytes(&bsp));
    writer_free(&bsp);
    ui_fixture_mount(fixture);
}

void ui_fixture_restart(UiFixture *fixture)
{
    ui_destroy(fixture->ui);
    fixture->ui = ui_create(&(UiSetup){
        .console = fixture->base->console,
        .assets = fixture->assets,
        .files = fixture->base->files,
        .user_folder = temp_path(&fixture->base->temp, "user"),
        .home_folder = fixture->base->temp.root,
        .services = {fixture, describe_game, read_clipboard, write_clipboard, NULL, list_modes, choose_game_folder,
                     find_games, fixture->letter_at, .open_file = open_file, .downloads_folder = find_downloads},
        .maps = fixture->maps,
    });
    assert_non_null(fixture->ui);
    ui_fixture_wait(fixture, 0);
}

void ui_fixture_mount(UiFixture *fixture)
{
    packs_mount(fixture->base->files, &fixture->base->temp, NULL);
}

int ui_fixture_create(void **state)
{
    UiFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    console_fixture_create(state);
    *fixture =
        (UiFixture){.base = *state,
                    .game = {.has_data = true, .in_view = true, .playing = true, .can_save = true, .map = "e1m1"},
                    .width = 640,
                    .height = 480};
    fixture->assets = assets_create(fixture->base->files, (Jobs){0}, (Log){0});
    fixture->maps = map_summaries_create((Jobs){0});
    assert_true(cvar_declare(fixture->base->console, cvars, COUNT_OF(cvars), fixture));
    console_on_unknown(fixture->base->console, note_command, fixture);
    ui_fixture_restart(fixture);
    *state = fixture;
    return 0;
}

int ui_fixture_destroy(void **state)
{
    UiFixture *fixture = *state;
    ui_destroy(fixture->ui);
    map_summaries_destroy(fixture->maps);
    assets_destroy(fixture->assets);
    *state = fixture->base;
    console_fixture_destroy(state);
    array_free(&fixture->list);
    writer_free(&fixture->screen);
    writer_free(&fixture->commands);
    writer_free(&fixture->taken);
    free(fixture);
    return 0;
}

const char *ui_fixture_wait(UiFixture *fixture, double seconds)
{
    console_run_queue(fixture->base->console);
    ui_print(fixture->ui, captured_text(&fixture->base->log));
    captured_free(&fixture->base->log);
    fixture->time += seconds;
    fixture->list.count = 0;
    ui_draw(fixture->ui, fixture->width, fixture->height, fixture->time, &fixture->list);
    return drawn_text(&fixture->list, font_find(fixture->assets), &fixture->screen);
}

const char *ui_fixture_run(UiFixture *fixture, const char *line)
{
    console_queue(fixture->base->console, SOURCE_PLAYER, line);
    return ui_fixture_wait(fixture, 0);
}

/* As the host does it: a key that the interface leaves runs its bind, and its text follows either way. */
static void tap(UiFixture *fixture, Key key, unsigned modifiers, const char *text)
{
    InputEvent event = {INPUT_KEY_DOWN, key, (char)(key > ' ' && key < KEY_BACKSPACE ? key : 0),
                        .modifiers = modifiers};
    if (!ui_handle(fixture->ui, &event))
        binds_press(fixture->base->console, key);
    ui_fixture_wait(fixture, 0);
    if (text[0])
        ui_handle(fixture->ui, &(InputEvent){INPUT_TEXT, .text = text});
    event.kind = INPUT_KEY_UP;
    assert_false(ui_handle(fixture->ui, &event));
    binds_release(fixture->base->console, key);
}

const char *ui_fixture_press(UiFixture *fixture, const char *keys)
{
    while (*keys) {
        const unsigned modifiers = *keys == '^' ? MODIFIER_CTRL : *keys == '+' ? MODIFIER_SHIFT : 0;
        keys += modifiers != 0;
        char name[32];
        text_format(name, sizeof name, "%.*s", (int)strcspn(keys, " "), keys);
        if (key_from_name(name) == KEY_NONE)
            fail_msg("no key is named %s", name);
        tap(fixture, key_from_name(name), modifiers, name[1] || modifiers == MODIFIER_CTRL ? "" : name);
        keys += strlen(name);
        keys += strspn(keys, " ");
    }
    return ui_fixture_wait(fixture, 0);
}

const char *ui_fixture_type(UiFixture *fixture, const char *text)
{
    assert_true(ui_wants_text(fixture->ui));
    tap(fixture, (Key)'x', 0, text);
    return ui_fixture_wait(fixture, 0);
}

const char *ui_fixture_point(UiFixture *fixture, float x, float y)
{
    ui_handle(fixture->ui, &(InputEvent){INPUT_POINTER, .x = x, .y = y});
    return ui_fixture_wait(fixture, 0);
}

DrawQuad ui_fixture_point_at(UiFixture *fixture, const char *words)
{
    ui_fixture_wait(fixture, 0.25);
    ui_fixture_wait(fixture, 0);
    assert_contains(ui_fixture_wait(fixture, 0), words);
    const DrawQuad glyph = *drawn_words(&fixture->list, font_find(fixture->assets), words);
    ui_fixture_point(fixture, glyph.left + 1, (glyph.top + glyph.bottom) / 2);
    return glyph;
}

const char *ui_fixture_commands(UiFixture *fixture)
{
    writer_clear(&fixture->taken);
    writer_format(&fixture->taken, "%s", writer_as_text(&fixture->commands));
    writer_clear(&fixture->commands);
    return writer_as_text(&fixture->taken);
}

const char *ui_fixture_cvar(const UiFixture *fixture, const char *name)
{
    return cvar_text(cvar_find(fixture->base->console, name));
}
