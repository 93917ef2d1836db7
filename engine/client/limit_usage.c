#include "engine/client/limit_usage.h"

#include "engine/client/connection.h"

ClientCensus client_census(const Client *client)
{
    const Game *game = &client->game;
    if (!game->media.world)
        return (ClientCensus){0};
    return (ClientCensus){game->protocol.version, game->entities.all.count, game->media.held.models.count,
                          game->media.held.sounds.count, game->statics.all.count};
}
