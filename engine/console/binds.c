#include "engine/console/binds.h"

#include "engine/base/text.h"
#include "engine/console/state.h"

#include <stdlib.h>
#include <string.h>

#define WEAPON_WHEEL "+weaponwheel"

/* clang-format off */
static const char *const engine_defaults[KEY_COUNT] = {
    ['w'] = "+forward", ['s'] = "+back", ['a'] = "+moveleft", ['d'] = "+moveright",
    ['e'] = "+moveup", ['c'] = "+movedown", [KEY_SPACE] = "+jump", [KEY_SHIFT] = "+speed", [KEY_CTRL] = "+attack",
    [KEY_UP] = "+forward", [KEY_DOWN] = "+back", [KEY_LEFT] = "+left", [KEY_RIGHT] = "+right",
    ['1'] = "impulse 1", ['2'] = "impulse 2", ['3'] = "impulse 3", ['4'] = "impulse 4",
    ['5'] = "impulse 5", ['6'] = "impulse 6", ['7'] = "impulse 7", ['8'] = "impulse 8",
    ['`'] = "toggleconsole", [KEY_ESCAPE] = "togglemenu", [KEY_TAB] = "+showscores", [KEY_PAUSE] = "pause",
    ['r'] = "+rewind",
    ['t'] = "messagemode", ['/'] = "impulse 10", ['-'] = "sizedown", ['='] = "sizeup", ['+'] = "sizeup",
    [KEY_F1] = "help", [KEY_F5] = "menu_multiplayer", [KEY_F10] = "quit", [KEY_F11] = "togglezoom",
    [KEY_F8] = "saveclip", [KEY_F2] = "menu_save", [KEY_F3] = "menu_load", [KEY_F4] = "menu_options",
    [KEY_F6] = "save quick", [KEY_F9] = "load quick", [KEY_F12] = "screenshot", [KEY_PRINT_SCREEN] = "screenshot",

    [KEY_MOUSE1] = "+attack", [KEY_MOUSE2] = "+jump", [KEY_MOUSE3] = "+weaponwheel",
    [KEY_WHEEL_UP] = "impulse 10", [KEY_WHEEL_DOWN] = "impulse 12",

    [KEY_PAD_RIGHT_TRIGGER] = "+attack", [KEY_PAD_LEFT_TRIGGER] = "+jump", [KEY_PAD_A] = "+jump",
    [KEY_PAD_B] = "+movedown", [KEY_PAD_X] = "impulse 12", [KEY_PAD_Y] = "impulse 10",
    [KEY_PAD_LEFT_SHOULDER] = "impulse 12", [KEY_PAD_RIGHT_SHOULDER] = "+weaponwheel",
    [KEY_PAD_LEFT_THUMB] = "+speed", [KEY_PAD_RIGHT_THUMB] = "centerview",
    [KEY_PAD_UP] = "+weaponwheel", [KEY_PAD_LEFT] = "impulse 12", [KEY_PAD_RIGHT] = "impulse 10",
    [KEY_PAD_DOWN] = "+rewind", [KEY_PAD_BACK] = "+showscores", [KEY_PAD_START] = "togglemenu",
};

/* The default.cfg of 1996 is for play without a mouse. These lines of it would break WASD, and are passed over.
 * So is its zoom, which replaces the player's fov and sensitivity. */
static const char *const outdated_defaults[KEY_COUNT] = {
    ['a'] = "+lookup", ['z'] = "+lookdown", ['d'] = "+moveup", [KEY_MOUSE2] = "+forward", [KEY_MOUSE3] = "+mlook",
    [KEY_F11] = "zoom_in",
};
/* clang-format on */

static bool is_key(Key key)
{
    return key > KEY_NONE && key < KEY_COUNT;
}

const char *binds_command(const Console *console, Key key)
{
    if (!is_key(key))
        return "";
    char *const *layers = console->binds[key].layers;
    for (BindLayer layer = 0; layer < BIND_LAYERS; layer++) {
        if (layers[layer])
            return layers[layer];
        if (layer == BIND_CHOSEN && console->config.unbound_all && key < KEY_PAD_A)
            return engine_defaults[key] && text_equal(engine_defaults[key], WEAPON_WHEEL) ? WEAPON_WHEEL : "";
    }
    return engine_defaults[key] ? engine_defaults[key] : "";
}

bool binds_is_spared(const Console *console, Key key)
{
    return key >= KEY_PAD_A || text_equal_fold(binds_command(console, key), WEAPON_WHEEL);
}

void binds_set(Console *console, CommandSource source, Key key, const char *command)
{
    if (!is_key(key))
        return;
    Bind *bind = &console->binds[key];
    if (source == SOURCE_SERVER) {
        console_keep_text(console, &bind->layers[BIND_SERVER], command);
        bind->server_author = console->source == SOURCE_SERVER ? console->author : AUTHOR_SERVER;
        return;
    }
    if (source == SOURCE_PLAYER || source == SOURCE_MENU)
        console_keep_text(console, &bind->for_game, source == SOURCE_MENU ? command : NULL);
    if (source != SOURCE_DEFAULTS)
        console_keep_text(console, &bind->layers[BIND_SERVER], NULL);
    if (source == SOURCE_PLAYER) {
        console_keep_text(console, &bind->layers[BIND_CHOSEN], command);
        console_keep_text(console, &bind->layers[BIND_TEMPORARY], NULL);
    } else if (source != SOURCE_DEFAULTS) {
        console_keep_text(console, &bind->layers[BIND_TEMPORARY], command);
        bind->passing_source = source;
    } else if (!outdated_defaults[key] || !text_equal(outdated_defaults[key], command)) {
        console_keep_text(console, &bind->layers[BIND_GAME_DEFAULT], command);
    }
}

void binds_choose(Console *console, Key key, const char *command)
{
    binds_set(console, console->source, key, command);
}

bool binds_may_offer(const Console *console, const char *text)
{
    static const char *const with_arguments[] = {"impulse", "cmd", "say", "say_team", "save", "load"};
    if (strpbrk(text, ";\n"))
        return false;
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(text, &args, storage);
    for (size_t i = 0; i < COUNT_OF(with_arguments); i++)
        if (text_equal_fold(args.words[0], with_arguments[i]))
            return true;
    const Command *command = registry_find(&console->commands, args.words[0]);
    return args.count == 1 && !(command && (command->spec->flags & COMMAND_NOT_FROM_SERVER));
}

static void clear_layer(Console *console, BindLayer layer)
{
    for (Key key = 0; key < KEY_COUNT; key++) {
        console_keep_text(console, &console->binds[key].layers[layer], NULL);
        if (layer == BIND_TEMPORARY)
            console_keep_text(console, &console->binds[key].for_game, NULL);
    }
}

void binds_reset(Console *console)
{
    clear_layer(console, BIND_SERVER);
    clear_layer(console, BIND_TEMPORARY);
    clear_layer(console, BIND_CHOSEN);
    console->config.unbound_all = false;
}

void binds_leave_game(Console *console)
{
    clear_layer(console, BIND_SERVER);
    clear_layer(console, BIND_TEMPORARY);
    clear_layer(console, BIND_GAME_DEFAULT);
}

void binds_leave_server(Console *console)
{
    clear_layer(console, BIND_SERVER);
}

void binds_free(Console *console)
{
    for (BindLayer layer = 0; layer < BIND_LAYERS; layer++)
        clear_layer(console, layer);
    for (Key key = 0; key < KEY_COUNT; key++) {
        for (int player = 0; player < MAX_LOCAL_PLAYERS; player++)
            free(console->binds[key].presses[player].release);
        free(console->binds[key].stored);
    }
}

static CommandSource source_of(const Bind *bind)
{
    if (bind->layers[BIND_SERVER])
        return SOURCE_SERVER;
    if (bind->layers[BIND_TEMPORARY])
        return bind->passing_source;
    return !bind->layers[BIND_CHOSEN] && bind->layers[BIND_GAME_DEFAULT] ? SOURCE_DEFAULTS : SOURCE_PLAYER;
}

static bool is_alt_modifier(const Console *console, Key key)
{
    return text_equal_fold(binds_command(console, key), BIND_ALT_MODIFIER);
}

void binds_press(Console *console, Key key)
{
    bool *alt_held = &console->alt_held[console->player];
    if (*alt_held && *binds_command(console, key_with_alt(key)) && !is_alt_modifier(console, key))
        key = key_with_alt(key);
    const char *text = binds_command(console, key);
    if (!*text || console->binds[key].presses[console->player].down)
        return;
    /* The next button may come in the same frame, before the queue has run. */
    *alt_held |= is_alt_modifier(console, key);
    Press *press = &console->binds[key].presses[console->player];
    press->down = true;
    const CommandSource maker = source_of(&console->binds[key]);
    press->release_source = console_lesser_source(maker, SOURCE_PLAYER);
    press->release_author = maker == SOURCE_SERVER ? console->binds[key].server_author : author_of_source(maker);
    queue_append(console, (Script){.source = press->release_source, .author = press->release_author, .key = (int)key},
                 text);

    /* Worked out now, since the key may have another bind by the time it comes up. */
    Writer release = {0};
    while (*text) {
        char line[COMMAND_LINE_SIZE];
        if (command_take(&text, line) && line[0] == '+')
            writer_format(&release, "-%s\n", line + 1);
    }
    console_keep_text(console, &press->release, release.size ? writer_as_text(&release) : NULL);
    writer_free(&release);
}

void binds_release(Console *console, Key key)
{
    if (!is_key(key))
        return;
    Press *press = &console->binds[key].presses[console->player];
    if (press->release)
        queue_append(console,
                     (Script){.source = press->release_source,
                              .author = press->release_author,
                              .key = (int)key,
                              .key_released = true},
                     press->release);
    console_keep_text(console, &press->release, NULL);
    press->down = false;
    binds_release(console, key_with_alt(key));
}

void binds_release_all(Console *console)
{
    for (Key key = 0; key < KEY_COUNT; key++)
        binds_release(console, key);
}

/* KEY_NONE, after saying why, if the first argument names no key. */
static Key named_key(Console *console, const Args *args)
{
    const Key key = key_from_name(args->words[1]);
    if (console_wants(console, args, 1) && key == KEY_NONE)
        console_remark(console, LOG_INFO, "There is no key named \"%s\"", args->words[1]);
    return key;
}

static void run_bind(void *owner, const Args *args)
{
    const Key key = named_key(owner, args);
    char text[COMMAND_LINE_SIZE];
    command_join(args, 2, text);
    if (args->count > 2)
        binds_choose(owner, key, text);
    else if (*binds_command(owner, key))
        log_info(console_log(owner), "\"%s\" = \"%s\"", key_name(key), binds_command(owner, key));
    else if (key != KEY_NONE)
        log_info(console_log(owner), "\"%s\" is not bound", key_name(key));
}

static void run_unbind(void *owner, const Args *args)
{
    binds_choose(owner, named_key(owner, args), "");
}

static void run_unbindall(void *owner, const Args *args)
{
    Console *console = owner;
    if (args->source == SOURCE_DEFAULTS) {
        clear_layer(console, BIND_GAME_DEFAULT);
        return;
    }
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (binds_is_spared(console, key))
            continue;
        binds_choose(console, key, "");
        if (args->source == SOURCE_PLAYER)
            console_keep_text(console, &console->binds[key].layers[BIND_CHOSEN], NULL);
    }
    console->config.unbound_all |= args->source == SOURCE_PLAYER;
}

static void run_alt_modifier(void *owner, const Args *args)
{
    Console *console = owner;
    console->alt_held[console->player] = args->words[0][0] == '+';
}

static void run_bindlist(void *owner, const Args *args)
{
    size_t listed = 0;
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (*binds_command(owner, key)) {
            log_info(console_log(owner), "   %s \"%s\"", key_name(key), binds_command(owner, key));
            listed++;
        }
    }
    log_info(console_log(owner), "%zu bindings", listed);
}

bool binds_declare(Console *console)
{
    static const CommandSpec commands[] = {
        {"bind", run_bind, "KEY [COMMANDS]: sets or shows what a key does", .completion = COMPLETE_KEY},
        {"unbind", run_unbind, "KEY: makes a key do nothing", .completion = COMPLETE_KEY},
        {"unbindall", run_unbindall, "Unbinds the keyboard and the mouse, but for the weapon wheel",
         COMMAND_NOT_FROM_SERVER},
        {BIND_ALT_MODIFIER, run_alt_modifier,
         "While held, controller buttons run their second binds, such as ABUTTON_ALT"},
        {"-altmodifier", run_alt_modifier, "End +altmodifier"},
        {"bindlist", run_bindlist, "Lists what each key does"},
    };
    return command_declare(console, commands, COUNT_OF(commands), console);
}
