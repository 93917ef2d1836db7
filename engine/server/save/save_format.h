/* What the reader and the writer of saves agree on. */
#pragma once

#include "engine/formats/save_text.h"

#include <string.h>

enum {
    SAVE_VERSION = 5,
    SAVE_VERSION_WITH_GAME = 6, /* the re-release's, which is only read */
    SAVE_COMMENT_LENGTH = 39,
    SAVE_TITLE_LENGTH = 22, /* in cells */
    SAVE_TITLE_BYTES = 62,  /* other engines' menus read up to 79 bytes of the comment */
    SAVE_HEADER_STYLES = 64,
};

/* Text that would break out of its quotes, or end the comment, is left out. */
static inline bool save_fits_quotes(const char *text)
{
    return !strpbrk(text, "\"\n\r") && !strstr(text, "*/");
}

/* A comment before the first block, by which a file that was cut short between two blocks is known. */
#define SAVE_ENTITY_COUNT "// entities:"

/* Lines of the comment that ends the file. */
#define SAVE_MODEL "sv.model_precache"
#define SAVE_SOUND "sv.sound_precache"
#define SAVE_EFFECT "sv.particle_precache"
#define SAVE_STYLE "sv.lightstyles"
#define SAVE_PRIVATE "sv.private"
#define SAVE_PLAYER "sv.player"
#define SAVE_ABSENT "sv.absent"
#define SAVE_IDENTITY "sv.identity"
#define SAVE_BOT "sv.bot"
#define SAVE_PLAYER_COUNT "sv.count"
#define SAVE_INFO "sv.info"
#define SAVE_SERVERFLAGS "sv.serverflags"
#define SAVE_CHEATS "sv.cheats"
#define SAVE_PROGS "sv.progs"
#define SAVE_MAP "sv.map"
#define SAVE_CVAR "sv.cvar"
#define SAVE_ENTRY_CVAR "sv.entry_cvar"
#define SAVE_TRACK "sv.track"
#define SAVE_INTERMISSION "sv.intermission"
