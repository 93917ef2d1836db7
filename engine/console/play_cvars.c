#include "engine/console/play_cvars.h"

#include "engine/base/text.h"
#include "engine/console/state.h"

#include <stdlib.h>

static bool is_in(const Cvar *cvar, unsigned scopes)
{
    const CvarSpec *spec = cvar_spec(cvar);
    const CvarScope scope = spec ? spec->scope : cvar->flags & CVAR_SAVED ? SCOPE_GAME : SCOPE_PROGRESS;
    return scopes >> scope & 1;
}

void play_cvars_end(Console *console, unsigned scopes)
{
    for (size_t i = 0; i < console->cvars.count; i++)
        if (is_in(console->cvars.items[i], scopes) && cvar_is_in_reach(console, console->cvars.items[i]))
            cvar_leave_play(console, console->cvars.items[i]);
}

void play_cvars_end_one(Console *console, Cvar *cvar)
{
    cvar_leave_play(console, cvar);
}

void play_cvars_copy(const Console *console, unsigned scopes, Writer *out)
{
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        if (cvar->before_play && is_in(cvar, scopes)) {
            writer_text(out, cvar->name);
            writer_text(out, cvar->text);
        }
    }
}

void play_cvars_put_back(Console *console, Bytes copy)
{
    for (Reader in = reader_over(copy); reader_remaining(&in) > 0 && !in.failed;) {
        const char *name = reader_text(&in);
        play_cvars_set(console, SCOPES_SAVED, name, reader_text(&in));
    }
}

void play_cvars_set(Console *console, unsigned scopes, const char *name, const char *value)
{
    Cvar *cvar = cvar_find(console, name);
    if (!cvar && (scopes & SCOPES_PROGRESS) && !command_exists(console, name))
        cvar = cvar_create(console, name, "");
    if (cvar && is_in(cvar, scopes))
        cvar_set_for_game(console, cvar, value);
}

uint32_t play_cvars_count_changes(const Console *console)
{
    return console->cvar_changes;
}

static bool is_in_snapshot(const Cvar *cvar)
{
    return cvar->before_play ? is_in(cvar, SCOPES_SAVED)
                             : !(cvar->flags & (CVAR_SAVED | CVAR_READ_ONLY)) && is_in(cvar, SCOPES_RULES);
}

void play_cvars_write_snapshot(const Console *console, Writer *out)
{
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        if (is_in_snapshot(cvar)) {
            writer_text(out, cvar->name);
            writer_text(out, cvar->text);
        }
    }
}

/* Both lists are in the registry's order. A cvar that has been removed since is passed over. */
void play_cvars_read_snapshot(Console *console, Bytes snapshot)
{
    Reader in = reader_over(snapshot);
    const Cvar *next = NULL;
    const char *value = "";
    for (size_t i = 0; i < console->cvars.count; i++) {
        Cvar *cvar = console->cvars.items[i];
        while (!next && reader_remaining(&in) > 0) {
            next = cvar_find_for(console, 0, reader_text(&in));
            value = reader_text(&in);
        }
        if (next && next->name == cvar->name) {
            if (!text_equal(cvar->text, value))
                cvar_set_for_game(console, cvar, value);
            next = NULL;
        } else if (cvar->before_play && is_in_snapshot(cvar)) {
            cvar_leave_play(console, cvar);
        }
    }
}

void play_cvars_write_line(const Console *console, unsigned scopes, const char *name, const char *value, Writer *out)
{
    const Cvar *cvar = cvar_find(console, name);
    if (cvar && is_in(cvar, scopes) && !command_exists(console, name) && !strpbrk(value, "\"\n\r"))
        writer_format(out, "%s \"%s\"\n", cvar->name, value);
}
