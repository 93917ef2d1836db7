#include "tests/console/console_fixture.h"

#include "tests/support/test.h"

static void note_call(void *owner, const Args *args)
{
    Writer *calls = &((ConsoleFixture *)owner)->calls;
    writer_format(calls, "%s%s", calls->size ? " " : "", args->words[0]);
    for (size_t i = 1; i < args->count; i++)
        writer_format(calls, "%c%s", i == 1 ? ':' : ',', args->words[i]);
    if (args->key)
        writer_format(calls, "@%d", args->key);
}

static void count_change(void *owner, const Cvar *cvar)
{
    ((ConsoleFixture *)owner)->name_changes++;
}

static const CvarSpec cvars[] = {
    {"fov", "90", "Width of the view", CVAR_FIELD(ConsoleFixture, fov), CVAR_SAVED, 10, 170},
    {"crosshair", "0", "Shape of the sight", CVAR_FIELD(ConsoleFixture, crosshair), CVAR_SAVED},
    {"pausable", "1", "Whether the game can stop", CVAR_FIELD(ConsoleFixture, pausable)},
    {"name", "player", "What others see", CVAR_FIELD(ConsoleFixture, name), CVAR_SAVED, .changed = count_change},
    {"samples", "0", "Smoothing", .flags = CVAR_SAVED | CVAR_PLAYER_ONLY},
    {"registered", "0", "Whether it is the full game", .flags = CVAR_READ_ONLY},
};

static const CommandSpec commands[] = {
    {"note", note_call, "WORDS: notes them", .completion = COMPLETE_MAP},
    {"store", note_call, "Writes a file", COMMAND_NOT_FROM_SERVER},
    {"+attack", note_call, "Fires"},
    {"-attack", note_call, "Stops firing"},
};

void console_fixture_switch(ConsoleFixture *fixture, const char *mod)
{
    packs_mount(fixture->files, &fixture->temp, mod);
    config_start_game(fixture->console);
    console_fixture_run(fixture, SOURCE_PLAYER, "");
}

static void start_console(ConsoleFixture *fixture, const char *mod)
{
    Error error;
    fixture->console = console_create(fixture->files, captured_log(&fixture->log));
    assert_ok(config_load(fixture->console, temp_path(&fixture->temp, "user"), &error), error);
    assert_true(cvar_declare(fixture->console, cvars, COUNT_OF(cvars), fixture));
    assert_true(command_declare(fixture->console, commands, COUNT_OF(commands), fixture));
    console_fixture_switch(fixture, mod);
}

void console_fixture_restart(ConsoleFixture *fixture, const char *mod)
{
    Error error;
    if (fixture->console)
        assert_ok(config_save(fixture->console, &error), error);
    console_destroy(fixture->console);
    start_console(fixture, mod);
}

int console_fixture_create(void **state)
{
    ConsoleFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->temp = temp_create();
    fixture->files = files_create((Log){0});
    start_console(fixture, NULL);
    captured_free(&fixture->log);
    *state = fixture;
    return 0;
}

int console_fixture_destroy(void **state)
{
    ConsoleFixture *fixture = *state;
    console_destroy(fixture->console);
    files_destroy(fixture->files);
    captured_free(&fixture->log);
    writer_free(&fixture->calls);
    temp_destroy(&fixture->temp);
    free(fixture);
    return 0;
}

const char *console_fixture_run(ConsoleFixture *fixture, CommandSource source, const char *text)
{
    writer_clear(&fixture->calls);
    console_queue(fixture->console, source, text);
    console_run_queue(fixture->console);
    return writer_as_text(&fixture->calls);
}
