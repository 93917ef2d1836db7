#include "engine/net/player_id.h"

#include <sodium.h>
#include <string.h>

PlayerId player_id_generate(void)
{
    PlayerId id = {0};
    randombytes_buf(id.key, sizeof id.key);
    return id;
}

bool player_id_is_set(PlayerId id)
{
    return !sodium_is_zero(id.key, sizeof id.key);
}

bool player_id_equal(PlayerId a, PlayerId b)
{
    return memcmp(a.key, b.key, sizeof a.key) == 0 && player_id_is_set(a);
}

PlayerKeyText player_id_text(PlayerId id)
{
    PlayerKeyText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, id.key, sizeof id.key);
    return hex;
}

PlayerId player_id_parse(const char *text, bool proved)
{
    PlayerId id = {.proved = proved};
    size_t size;
    const bool parsed = sodium_hex2bin(id.key, sizeof id.key, text, strlen(text), NULL, &size, NULL) == 0;
    return parsed && size == sizeof id.key ? id : (PlayerId){0};
}
