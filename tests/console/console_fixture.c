#include "tests/console/console_fixture.h"

#include "tests/support/test.h"

static void note_call(void *owner, const Args *args)
{
    Writer *calls = &((ShellRig *)owner)->calls;
    writer_format(calls, "%s%s", calls->size ? " " : "", args->words[0]);
    for (size_t i = 1; i < args->count; i++)
        writer_format(calls, "%c%s", i == 1 ? ':' : ',', args->words[i]);
    if (args->key)
        writer_format(calls, "@%d", args->key);
}

static void count_change(void *owner, const Cvar *cvar)
{
    ((ShellRig *)owner)->name_changes++;
}

static const CvarSpec cvars[] = {
    {"fov", "90", "Width of the view", CVAR_FIELD(ShellRig, fov), CVAR_SAVED, 10, 170},
    {"crosshair", "0", "Shape of the sight", CVAR_FIELD(ShellRig, crosshair), CVAR_SAVED},
    {"pausable", "1", "Whether the game can stop", CVAR_FIELD(ShellRig, pausable)},
    {"name", "player", "What others see", CVAR_FIELD(ShellRig, name), CVAR_SAVED, .changed = count_change},
    {"samples", "0", "Smoothing", .flags = CVAR_SAVED | CVAR_PLAYER_ONLY},
    {"registered", "0", "Whether it is the full game", .flags = CVAR_READ_ONLY},
};

static const CommandSpec commands[] = {
    {"note", note_call, "WORDS: notes them", .completion = COMPLETE_MAP},
    {"store", note_call, "Writes a file", COMMAND_NOT_FROM_SERVER},
    {"+attack", note_call, "Fires"},
    {"-attack", note_call, "Stops firing"},
};

void shell_rig_switch(ShellRig *rig, const char *mod)
{
    packs_mount(rig->files, &rig->temp, mod);
    config_start_game(rig->console);
    shell_rig_run(rig, SOURCE_PLAYER, "");
}

static void start_console(ShellRig *rig, const char *mod)
{
    Error error;
    rig->console = console_create(rig->files, captured_log(&rig->log));
    assert_ok(config_load(rig->console, temp_path(&rig->temp, "user"), &error), error);
    assert_true(cvar_declare(rig->console, cvars, COUNT_OF(cvars), rig));
    assert_true(command_declare(rig->console, commands, COUNT_OF(commands), rig));
    shell_rig_switch(rig, mod);
}

void shell_rig_restart(ShellRig *rig, const char *mod)
{
    Error error;
    if (rig->console)
        assert_ok(config_save(rig->console, &error), error);
    console_destroy(rig->console);
    start_console(rig, mod);
}

int shell_rig_create(void **state)
{
    ShellRig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    rig->temp = temp_create();
    rig->files = files_create((Log){0});
    start_console(rig, NULL);
    captured_free(&rig->log);
    *state = rig;
    return 0;
}

int shell_rig_destroy(void **state)
{
    ShellRig *rig = *state;
    console_destroy(rig->console);
    files_destroy(rig->files);
    captured_free(&rig->log);
    writer_free(&rig->calls);
    temp_destroy(&rig->temp);
    free(rig);
    return 0;
}

const char *shell_rig_run(ShellRig *rig, CommandSource source, const char *text)
{
    writer_clear(&rig->calls);
    console_queue(rig->console, source, text);
    console_run_queue(rig->console);
    return writer_as_text(&rig->calls);
}
