/* The part of a local game's recent past that only the client knows: where the player aimed, and the level's look and
 * sound. The host notes it once a frame, under the server's number for that moment. */
#pragma once

#include "engine/base/array.h"
#include "engine/client/client.h"

typedef struct {
    double time; /* the level's own */
    uint32_t moment;
    Vec3 aim;
    uint32_t look_start, look_size; /* in ClientHistory.looks; frames share a look while it stays the same */
} HistoryFrame;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(HistoryFrame) frames; /* oldest first */
    HistoryFrame undone;        /* while rewinding, the one that followed the last of those */
    Writer looks;
    Writer shown; /* the look as it is, or will be when the console has run what rewinding has sent */
    Writer scratch;
    uint32_t level_number;
    uint32_t earliest; /* moment that client QuakeC can go back to */
} ClientHistory;

void client_history_free(ClientHistory *history);

/* Call it when the console has run all that the server has sent. Frames before `oldest` may be forgotten. */
void client_history_note(Client *client, uint32_t oldest, uint32_t present);
/* The last noted moment that is not after `wanted`, or else the first one from `oldest` on. False if there is none. */
bool client_history_find(const Client *client, uint32_t oldest, uint32_t wanted, uint32_t *found);
/* Goes back, and forgets the later frames. If it `goes_on`, the view turns smoothly and the player cannot aim.
 * A demo that is being recorded gets the changes too. */
bool client_history_rewind(Client *client, uint32_t moment, bool goes_on, Error *error);
/* Gives the aim back to the player. */
void client_history_end_rewind(Client *client);
