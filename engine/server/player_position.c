#include "engine/server/player_position.h"

#include "engine/entity_world/collide.h"
#include "engine/server/cheat_watch.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

PlayerPosition player_position_of(const Server *server)
{
    const ServerClient *client = server->level ? level_client(server->level, 1) : NULL;
    if (!client || client->stage != CLIENT_PLAYING)
        return (PlayerPosition){0};
    const Fields *fields = entity_fields(server->level, client->entity);
    const bool flies = fields->movetype == MOVETYPE_NOCLIP || fields->movetype == MOVETYPE_FLY;
    return (PlayerPosition){true, fields->origin, fields->v_angle, flies ? fields->movetype : 0,
                            float_to_int(fields->flags) & (FL_GODMODE | FL_NOTARGET)};
}

void player_position_restore(Server *server, PlayerPosition position)
{
    if (!position.present || !player_position_of(server).present)
        return;
    Level *level = server->level;
    ServerClient *client = &server->clients[0];
    Fields *fields = entity_fields(level, client->entity);
    fields->origin = fields->oldorigin = position.origin;
    fields->v_angle = position.angles;
    level->sim.cheats |= CHEATED_IN_LEVEL;
    bits_set(&fields->flags, position.cheats, true);
    if (position.flight != 0)
        fields->movetype = position.flight;
    if (fields->movetype != MOVETYPE_NOCLIP && collide_is_stuck(&level->world, client->entity)) {
        fields->movetype = MOVETYPE_NOCLIP;
        messages_print(client, "Something solid is where you stood: noclip ON\n");
    }
    entity_link(&level->world, client->entity);
}
