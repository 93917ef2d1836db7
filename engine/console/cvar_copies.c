/* The copies of a cvar that the second to the fourth local player have. */
#include "engine/base/text.h"
#include "engine/console/state.h"

static const char *value_to_follow(const Cvar *cvar)
{
    if (cvar->flags & CVAR_PERSONAL)
        return cvar_default(cvar);
    return cvar->before_play && cvar->from_server ? cvar->before_play : cvar->text;
}

Cvar *cvar_copy_for_player(Console *console, Cvar *cvar)
{
    const int player = console->player;
    char name[NAME_SIZE];
    text_format(name, sizeof name, "p%d_%s", player + 1, cvar->name);
    Cvar *copy = cvar->copies[player] = cvar_create(console, name, cvar->initial);
    if (copy) {
        copy->player = player;
        cvar_change_default(console, copy, value_to_follow(cvar));
    }
    return copy;
}

void cvar_update_copies(Console *console, const Cvar *cvar)
{
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        Cvar *copy = cvar->copies[player];
        if (copy && !copy->has_own_default && !text_equal(copy->initial, value_to_follow(cvar)))
            cvar_change_default(console, copy, value_to_follow(cvar));
    }
}

void cvar_set_default(Console *console, Cvar *cvar, const char *text)
{
    if (cvar)
        cvar->has_own_default = true;
    cvar_change_default(console, cvar, text);
}

Cvar *cvar_find_for(const Console *console, int player, const char *name)
{
    Cvar *cvar = registry_find(&console->cvars, name);
    return cvar && cvar->copies[player] ? cvar->copies[player] : cvar;
}
