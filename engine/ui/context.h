/* What the console's view and the menus share: the engine's parts, the host's services and the frame's facts. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/ui/ui.h"

#include <string.h>

typedef struct MenuQc MenuQc;

typedef struct {
    Console *console;
    Assets *assets;
    Files *files;
    MapSummaries *maps;
    Addons *addons; /* may be NULL */
    MenuQc *mod_menu;
    Clock clock;
    UiServices services;
    const char *user_folder, *home_folder, *version; /* "" if unknown */
    int player;                                      /* the local player who has the menu */
    /* As of the last frame drawn. */
    int width, height;
    double time;
    float pointer_x, pointer_y;
    Rect caret; /* of the line that is being typed */
} UiContext;

static inline UiGame context_game(const UiContext *context)
{
    return context->services.game ? context->services.game(context->services.user) : (UiGame){.has_data = true};
}

static inline UiNetwork context_network(const UiContext *context)
{
    return context->services.network ? context->services.network(context->services.user) : (UiNetwork){0};
}

static inline void context_play(const UiContext *context, const char *sound)
{
    if (context->services.play_sound && context_game(context).has_data)
        context->services.play_sound(context->services.user, sound);
}

/* The cvar that holds the setting of the player who has the menu. */
static inline Cvar *context_cvar(const UiContext *context, const char *name)
{
    return cvar_find_for(context->console, context->player, name);
}

/* Queues a line for the player who has the menu. */
static inline void context_queue_own(const UiContext *context, const char *line)
{
    const int outer = console_select_player(context->console, context->player);
    console_queue(context->console, SOURCE_PLAYER, line);
    console_select_player(context->console, outer);
}

/* Queues `command "argument"` as the player's. Refuses, with a message, an argument that would break out of its
 * quotes, since the names of files are not to be trusted. */
static inline bool context_queue(const UiContext *context, const char *command, const char *argument)
{
    char line[COMMAND_LINE_SIZE];
    if (strpbrk(argument, "\"\r\n") || !text_format(line, sizeof line, "%s \"%s\"", command, argument)) {
        log_error(console_log(context->console), "%s: a name with a quotation mark or a line break cannot be used: %s",
                  command, argument);
        return false;
    }
    console_queue(context->console, SOURCE_PLAYER, line);
    return true;
}
