/* The messages that only Nehahra's engine sends. */
#include "engine/client/parse/parse_message.h"

/* Its fog lets through exp(-(density × depth / 100)²), where ours divides by 64. */
static const float density_scale = 64.0f / 100;

bool parse_nehahra_fog(const Message *message)
{
    Atmosphere *atmosphere = &message->game->atmosphere;
    SceneFog fog = {0, atmosphere->fog.colour};
    if (reader_u8(message->in)) {
        fog.density = net_read_float(message->in) * density_scale;
        for (int i = 0; i < 3; i++)
            fog.colour.v[i] = (float)reader_u8(message->in) / UINT8_MAX;
    }
    atmosphere_fade_fog(atmosphere, fog.density, fog.colour, 0);
    return true;
}

/* Our skybox is infinitely far away. */
bool parse_skybox_size(const Message *message)
{
    net_read_coord(message->in, message->game->protocol);
    return true;
}
