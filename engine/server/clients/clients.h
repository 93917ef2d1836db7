/* Connections: joining, the signon, reading a client's messages, sending it the tick's, and leaving. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Makes `level` the one that runs, and destroys the last. Clients either start their signon again, or are dropped. */
void clients_enter_level(Level *level, bool keep_clients);
/* The same for a new or a loaded game. Remote clients stay if there is room, and start with new spawn parameters. */
void clients_enter_new_game(Level *level);

/* Gives a player's entity the fields that ClientConnect expects. */
void clients_reset_entity(Level *level, QcEntity entity, const char *name, uint8_t colours);
/* Runs ClientDisconnect if the game knows of the player. */
void clients_drop(Level *level, ServerClient *client);
void clients_read(Level *level, ServerClient *client);
void clients_read_message(Level *level, ServerClient *client, Reader in);
void clients_take_move(Level *level, ServerClient *client, MoveCommand move);
/* Sends what is queued for it reliably. */
void clients_flush(ServerClient *client);
/* Sends each client all that is queued for it, and its update. */
void clients_send(Level *level);
/* Changes the level as clients_send does, and drops all that is queued. */
void clients_discard_tick(Level *level);

/* Begins a client's signon, by describing the level. */
void clients_greet(Level *level, ServerClient *client);
/* Ends the wait for a client's answer to PEXT_QUESTION, and begins its signon. */
void clients_agree_extensions(Level *level, ServerClient *client, uint32_t extensions);
/* The client's three answers in a signon, in order. One that comes out of turn is ignored. */
void clients_prespawn(Level *level, ServerClient *client);
void clients_spawn(Level *level, ServerClient *client);
void clients_begin(Level *level, ServerClient *client);
/* The second half of clients_spawn. With `resumes`, the player's entity exists already, from a save or a reserved slot.
 */
void clients_enter_game(Level *level, ServerClient *client, bool resumes);
