#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/files/files.h"
#include "engine/ui/pages/pages.h"

#include <string.h>

enum { KEYS_PER_ACTION = 3, SECONDS_TO_PRESS = 6, MOST_MOD_ACTIONS = 512 };

/* With no command, a heading. */
typedef struct {
    const char *command, *label;
    bool by_stick; /* a controller does it without a button */
    bool only_pad;
} Action;

/* clang-format off */
static const Action actions[] = {
    {NULL, "Move"},
    {"+forward", "Forward", true}, {"+back", "Back", true},
    {"+moveleft", "Step left", true}, {"+moveright", "Step right", true},
    {"+jump", "Jump"}, {"+speed", "Walk or run"}, {"+moveup", "Swim up"}, {"+movedown", "Swim down"},
    {NULL, "Fight"},
    {"+attack", "Attack"}, {"impulse 10", "Next weapon"}, {"impulse 12", "Previous weapon"},
    {"+weaponwheel", "Weapon wheel"},
    {"impulse 1", "Axe"}, {"impulse 2", "Shotgun"}, {"impulse 3", "Super shotgun"}, {"impulse 4", "Nailgun"},
    {"impulse 5", "Super nailgun"}, {"impulse 6", "Grenade launcher"}, {"impulse 7", "Rocket launcher"},
    {"impulse 8", "Thunderbolt"},
    {NULL, "Look"},
    {"+left", "Turn left", true}, {"+right", "Turn right", true},
    {"+lookup", "Look up", true}, {"+lookdown", "Look down", true},
    {"centerview", "Level the view"}, {"+strafe", "Sidestep"},
    {"+zoom", "Hold to zoom"}, {"togglezoom", "Toggle zoom"}, {"+gyroaction", "Gyro switch", .only_pad = true},
    {NULL, "Game"},
    {"save quick", "Quick save"}, {"load quick", "Quick load"}, {"menu_save", "Save menu"}, {"menu_load", "Load menu"},
    {"+rewind", "Rewind"},
    {"+showscores", "Scores"}, {"pause", "Pause"}, {"screenshot", "Screenshot"}, {"saveclip", "Save a clip"}, {"messagemode", "Chat"},
    {"toggleconsole", "Console"}, {BIND_ALT_MODIFIER, "Alt modifier", .only_pad = true},
};

static const struct { Key key; const char *label; } key_labels[] = {
    {KEY_UP, "Up"}, {KEY_DOWN, "Down"}, {KEY_LEFT, "Left"}, {KEY_RIGHT, "Right"},
    {KEY_WHEEL_UP, "Wheel up"}, {KEY_WHEEL_DOWN, "Wheel down"},
    {KEY_PAD_A, "A"}, {KEY_PAD_B, "B"}, {KEY_PAD_X, "X"}, {KEY_PAD_Y, "Y"}, {KEY_PAD_BACK, "Back"},
    {KEY_PAD_LEFT_THUMB, "L stick"}, {KEY_PAD_RIGHT_THUMB, "R stick"},
    {KEY_PAD_LEFT_SHOULDER, "LB"}, {KEY_PAD_RIGHT_SHOULDER, "RB"},
    {KEY_PAD_LEFT_TRIGGER, "LT"}, {KEY_PAD_RIGHT_TRIGGER, "RT"},
    {KEY_PAD_UP, "Up"}, {KEY_PAD_DOWN, "Down"}, {KEY_PAD_LEFT, "Left"}, {KEY_PAD_RIGHT, "Right"},
};
/* clang-format on */

static bool belongs_on_page(const Menu *menu, Key key)
{
    return (key >= KEY_PAD_A) == (menu_page(menu) == &page_buttons);
}

/* Games wrap quick saving in lines of their own, such as `echo Saving; wait; save quick`. */
static bool does(const char *bound, const char *command)
{
    const bool saves = text_equal(command, "save quick"), loads = text_equal(command, "load quick");
    if (!saves && !loads)
        return text_equal_fold(bound, command);
    const char *verb = text_find_fold(bound, saves ? "save " : "load ");
    return verb && text_find_fold(verb, "quick");
}

static size_t find_keys(const Menu *menu, const char *command, Key keys[KEY_COUNT])
{
    size_t count = 0;
    for (int key = 0; key < KEY_COUNT; key++)
        if (belongs_on_page(menu, (Key)key) && does(binds_command(menu->context->console, (Key)key), command))
            keys[count++] = (Key)key;
    return count;
}

/* A bind belongs to a key's place, and is named after the US layout. The player knows the key by what is on its cap.
 * Digits are on the caps of the top row even where they take Shift. */
static void append_key(const Menu *menu, char text[MENU_VALUE_SIZE], Key key)
{
    if (key >= KEY_PAD_ALT_A) {
        text_append(text, MENU_VALUE_SIZE, "Alt+");
        key = (Key)(key - PAD_BUTTONS);
    }
    const UiServices *services = &menu->context->services;
    const bool moves = key > KEY_SPACE && key < KEY_BACKSPACE && (key < '0' || key > '9');
    const char cap[] = {(char)(moves && services->letter_at ? services->letter_at(key) : 0), '\0'};
    const size_t start = strlen(text);
    for (size_t i = 0; i < COUNT_OF(key_labels); i++)
        if (key_labels[i].key == key) {
            text_append(text, MENU_VALUE_SIZE, key_labels[i].label);
            return;
        }
    text_append(text, MENU_VALUE_SIZE, *cap ? cap : key_name(key));
    for (size_t i = start; text[i]; i++)
        text[i] = (char)(i == start && text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A'
                         : i > start                                    ? text_lower(text[i])
                                                                        : text[i]);
}

static void describe(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    if (menu->capture.command == row->name) {
        text_copy(value, MENU_VALUE_SIZE,
                  menu->capture.with_alt             ? "Alt and a button"
                  : menu_page(menu) == &page_buttons ? "Press a button"
                                                     : "Press a key");
        return;
    }
    Key keys[KEY_COUNT];
    const size_t count = find_keys(menu, row->name, keys);
    text_copy(value, MENU_VALUE_SIZE, count ? "" : row->number && menu_page(menu) == &page_buttons ? "(stick)" : "---");
    for (size_t i = 0; i < count; i++) {
        text_append(value, MENU_VALUE_SIZE, i ? ", " : "");
        append_key(menu, value, keys[i]);
    }
}

static void unbind(Menu *menu, const Row *row)
{
    Key keys[KEY_COUNT];
    for (size_t i = find_keys(menu, row->name, keys); i-- > 0;)
        binds_choose(menu->context->console, keys[i], "");
}

static void await_key(Menu *menu, const Row *row)
{
    menu->notice[0] = '\0';
    menu->capture.command = row->name;
    menu->capture.with_alt = false;
    menu->capture.deadline = menu->context->time + SECONDS_TO_PRESS;
}

static void tell_what_was_lost(Menu *menu, Key key, const Row *gainer)
{
    const char *lost = binds_command(menu->context->console, key);
    if (!lost[0] || does(lost, gainer->name))
        return;
    for (const Row *row = menu->rows.items; row < menu->rows.items + menu->rows.count; row++)
        if (row->name && does(lost, row->name)) {
            lost = row->label;
            break;
        }
    char label[MENU_VALUE_SIZE] = "";
    append_key(menu, label, key);
    text_format(menu->notice, sizeof menu->notice, "%s no longer does: %s", label, lost);
}

static const char *bound_line(const Menu *menu, const char *command)
{
    for (int key = 0; key < KEY_COUNT; key++)
        if (does(binds_command(menu->context->console, (Key)key), command))
            return binds_command(menu->context->console, (Key)key);
    return NULL;
}

/* A new key for quick saving or loading must use the same file as the keys that there are for either. */
static const char *line_for(Menu *menu, const char *command)
{
    const bool saves = text_equal(command, "save quick");
    const char *own = bound_line(menu, command);
    const char *other =
        saves || text_equal(command, "load quick") ? bound_line(menu, saves ? "load quick" : "save quick") : NULL;
    /* The engine's own key for the other half says nothing about a file that the game chose. */
    if (own && !text_equal(own, command))
        return own;
    if (!other)
        return command;
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(text_find_fold(other, saves ? "load " : "save "), &args, storage);
    return menu_format(menu, "%s %s", saves ? "save" : "load",
                       files_name_is_safe(args.words[1]) && !strpbrk(args.words[1], " ;") ? args.words[1] : "quick");
}

static bool take_key(Menu *menu, const InputEvent *event)
{
    const Row *row = menu_row(menu, menu_level(menu)->cursor);
    if (!menu->capture.command || !row)
        return false;
    if (event->repeat)
        return true;
    if (belongs_on_page(menu, event->key) && key_with_alt(event->key) && !does(row->name, BIND_ALT_MODIFIER) &&
        does(binds_command(menu->context->console, event->key), BIND_ALT_MODIFIER)) {
        menu->capture.with_alt = true;
        return true;
    }
    menu->capture.command = NULL;
    if (event->key == KEY_ESCAPE || event->key == KEY_PAD_START || !belongs_on_page(menu, event->key))
        return true;

    const char *line = menu_format(menu, "%s", line_for(menu, row->name));
    const Key key = menu->capture.with_alt ? key_with_alt(event->key) : event->key;
    tell_what_was_lost(menu, key, row);
    Key keys[KEY_COUNT];
    if (find_keys(menu, row->name, keys) >= KEYS_PER_ACTION)
        unbind(menu, row);
    binds_choose(menu->context->console, key, line);
    context_play(menu->context, SOUND_ADJUST);
    return true;
}

static void add_action(Menu *menu, Action action)
{
    static const RowClass kind = {
        .activate = await_key, .clear = unbind, .describe = describe, .verb = "add", .clear_verb = "clear"};
    for (size_t i = 0; action.command && i < menu->rows.count; i++)
        if (menu->rows.items[i].name && text_equal_fold(menu->rows.items[i].name, action.command))
            return;
    if (action.only_pad && menu_page(menu) != &page_buttons)
        return;
    if (action.command)
        menu_add(menu, (Row){&kind, action.label, .name = action.command, .number = action.by_stick,
                             .help = menu_format(menu, "Runs: %s", action.command)});
    else
        menu_add(menu, (Row){.label = action.label});
}

/* Each line of a mod's bindlist.lst is a command and its label. The command "-" makes a heading. */
static void add_mod_actions(Menu *menu)
{
    Bytes file;
    Error error;
    char *storage = ARENA_NEW(&menu->arena, char, 2 * COMMAND_LINE_SIZE);
    if (!storage || !files_read(menu->context->files, "bindlist.lst", &menu->arena, &file, &error))
        return;
    char *text = encoding_file_text(file, &menu->arena, &error);
    if (!text)
        log_warning(console_log(menu->context->console), "bindlist.lst: %s", error.text);
    while (text && *text && menu->rows.count < MOST_MOD_ACTIONS) {
        Args args;
        command_split(lines_cut(&text), &args, storage);
        const char *command = text_equal(args.words[0], "-") ? NULL : menu_format(menu, "%s", args.words[0]);
        if (!command || (args.count > 1 && binds_may_offer(menu->context->console, command)))
            add_action(menu, (Action){command, menu_format(menu, "%s", args.words[1])});
    }
}

static void reset_binds(Menu *menu)
{
    binds_reset(menu->context->console);
}

static void ask_to_reset(Menu *menu, const Row *row)
{
    menu_ask(menu, &(Question){"Put every key and button back to its default?", "Reset", "Cancel", reset_binds,
                               .default_no = true});
}

/* Adds the weapons that the mounted game has beyond Quake's eight. */
static void add_extra_weapons(Menu *menu)
{
    const Files *files = menu->context->files;
    if (files_has_game(files, "hipnotic") || files_has_game(files, "mg3"))
        add_action(menu, (Action){"impulse 225", "Laser cannon"});
    if (files_has_game(files, "hipnotic"))
        add_action(menu, (Action){"impulse 226", "Mjolnir"});
}

static void build_keys(Menu *menu)
{
    static const RowClass reset = {.activate = ask_to_reset, .verb = "reset"};
    add_mod_actions(menu);
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        /* A heading goes again if the mod has already listed all that is under it. */
        if (!actions[i].command && i > 0 && !menu->rows.items[menu->rows.count - 1].kind)
            menu->rows.count--;
        Action action = actions[i];
        if (action.command && text_equal(action.command, "impulse 1") && files_has_game(menu->context->files, "mg3"))
            action.label = "Axe or hammer";
        add_action(menu, action);
        if (action.command && text_equal(action.command, "impulse 8"))
            add_extra_weapons(menu);
    }
    menu_add(menu, (Row){.label = ""});
    menu_add(menu, (Row){&reset, "Reset all", .help = "Forget every key and button that you chose"});
}

const Page page_keys = {"Keys", NULL, PAGE_LIST, build_keys, .handle = take_key};
const Page page_buttons = {"Controller buttons", NULL, PAGE_LIST, build_keys, .handle = take_key};
