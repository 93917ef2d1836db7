/* Who a player is, whatever their name and address. */
#pragma once

#include "engine/base/common.h"

enum { PLAYER_KEY_BYTES = 32 };

typedef struct {
    uint8_t key[PLAYER_KEY_BYTES];
    /* The key is an Ed25519 public key, whose owner has signed for it. Otherwise it was generated for a client that has
     * none, and means nothing after that connection. */
    bool proved;
} PlayerId;

typedef struct {
    char text[2 * PLAYER_KEY_BYTES + 1];
} PlayerKeyText;

PlayerId player_id_generate(void);
bool player_id_is_set(PlayerId id);
/* A zeroed one equals none. */
bool player_id_equal(PlayerId a, PlayerId b);
PlayerKeyText player_id_text(PlayerId id);
/* Zeroed if the text is not a key. */
PlayerId player_id_parse(const char *text, bool proved);
