#include "engine/client/limit_usage.h"

#include "engine/client/connection.h"

ClientLimitUsage client_limit_usage(const Client *client)
{
    const Game *game = &client->game;
    if (!game->media.world)
        return (ClientLimitUsage){0};
    return (ClientLimitUsage){game->protocol.version, game->entities.all.count, game->media.held.models.count,
                              game->media.held.sounds.count, game->statics.all.count};
}
