/* Small messages to clients. They are queued, and go out at the end of the tick. */
#pragma once

#include "engine/base/writer.h"
#include "engine/net/protocol.h"
#include "engine/server/clients/server_client.h"
#include "engine/server/simulation.h"

typedef struct Level Level;

/* Returns the queue that game code is about to add to, and faults if that is past its limit. */
Writer *messages_with_room(Level *level, Writer *queue);

/* A message that is a byte and a string. */
void messages_text(Writer *out, ServerMessage kind, const char *text);
void messages_print(ServerClient *client, const char *format, ...) PRINTF_LIKE(2, 3);
/* To everyone who is playing. */
void messages_print_all(Level *level, const char *text);

/* A line of chat, which for another engine is spelled in ASCII if it can be. */
void messages_chat(ServerClient *listener, const char *name, const char *words);
/* A sound from the entity's centre. `volume` is from 0 to 1. */
void messages_sound(Level *level, QcEntity entity, int channel, const char *name, float volume, float attenuation);
void messages_sound_at(Level *level, QcEntity entity, int channel, Vec3 origin, const char *name, float volume,
                       float attenuation);
void messages_light_style(Writer *out, const Simulation *sim, size_t style);
void messages_pause(Writer *out, const Simulation *sim);
/* The level's monsters and secrets, in all and so far. */
void messages_counts(Writer *out, const Level *level);
/* A player's line on the scoreboard. */
void messages_score(Writer *out, const Level *level, QcEntity player);

/* The signon buffer, for one whole message from the engine. It may be split into packets only at these points, so
 * what game code writes to it stays in one piece. */
Writer *messages_signon(Level *level);
/* The same for a baseline or a static entity. */
Writer *messages_signon_entity(Level *level);
