/* How client QuakeC, which lies above the client, takes part in its work. Without it, all of them are NULL. */
#pragma once

#include "engine/net/messages.h"

typedef struct {
    void *user;
    /* What it shows depends on all that has happened in the level, so a demo can go back only by way of the start. */
    bool keeps_state;

    /* The level's models are loaded, and the server is about to spawn the player. */
    void (*begin_level)(void *user);
    /* Comes while the level is still whole, and may come without begin_level. */
    void (*end_level)(void *user);
    /* A demo starts in the middle of the level. */
    void (*begin_recording)(void *user);
    /* For a demo's opening. Writes the messages that give the program one more of the entities that it has, or returns
     * false. `*next` starts at 0. */
    bool (*restate_entity)(void *user, uint32_t *next, Writer *out);
    /* See rewind/client_history.h. The first returns the earliest moment that the program can go back to. The second
     * takes a moment that was noted, and the level's time then. */
    uint32_t (*note_moment)(void *user, uint32_t oldest, uint32_t present);
    void (*go_back)(void *user, uint32_t moment, double time, bool goes_on);
    /* May change a move that is about to be sent. Its `number` is 0 unless the server acknowledges moves. */
    void (*filter_move)(void *user, MoveCommand *move);

    /* These read the rest of SVC_CSQC_EVENT and SVC_CSQC_ENTITIES. */
    bool (*parse_event)(void *user, Reader *in, Error *error);
    bool (*parse_entities)(void *user, Reader *in, Error *error);

    /* These return true if they have dealt with the message, and otherwise leave it to the client. */
    bool (*parse_temp_entity)(void *user, Reader *in);
    bool (*parse_print)(void *user, const char *text);
    bool (*parse_centre_print)(void *user, const char *text);
    bool (*parse_stuff_text)(void *user, const char *line);
    bool (*parse_damage)(void *user, const Damage *damage);
} ClientHooks;

/* Calls a hook that returns nothing, or one that returns a bool. */
#define CLIENT_TELL(game, hook) ((game)->hooks.hook ? (game)->hooks.hook((game)->hooks.user) : (void)0)
#define CLIENT_OFFER(game, hook, ...) ((game)->hooks.hook && (game)->hooks.hook((game)->hooks.user, __VA_ARGS__))
