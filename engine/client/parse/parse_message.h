/* What the files that handle a server's messages share. */
#pragma once

#include "engine/client/parse/parse.h"

/* A message, read as far as its first byte. If it is cut short its handler sees zeros, and the packet then fails. */
typedef struct {
    Parser *parser;
    Game *game;
    Reader *in;
    uint8_t kind;
    ParseResult *result;
    Error *error;
} Message;

/* The handlers that are outside parse.c. */
bool parse_particles(const Message *message);
bool parse_temp_entity(const Message *message);
bool parse_effectinfo_effect(const Message *message);
bool parse_stuff_text(const Message *message);
bool parse_download_data(const Message *message);
/* Asks the gate. If the level is to wait, this passes its lists, and ends the level before it. */
bool parse_must_wait(const Message *message, const ServerInfo *info);

bool parse_sound(const Message *message);
bool parse_stop_sound(const Message *message);
bool parse_static_sound(const Message *message);
bool parse_local_sound(const Message *message);
bool parse_music_track(const Message *message);

bool parse_stat(const Message *message);
bool parse_effect_precache(const Message *message, uint32_t index, const char *name);
bool parse_baseline_delta(const Message *message);
bool parse_static_delta(const Message *message);
bool parse_entity_deltas(const Message *message);
bool parse_turn_angle(const Message *message);
bool parse_voice(const Message *message);
bool parse_csqc_message(const Message *message);
