/* A player's own numbers, which PEXT2_PREDINFO sends as stats. One that changes is repeated in each tick until the
 * client acknowledges it, so a lost packet delays it by only a tick. Game code's stats go by mod_stats.h. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

typedef struct {
    int zoom_offset;
    uint32_t items;
    float values[NET_MAX_STATS];
    uint32_t changed_in[NET_MAX_STATS]; /* the packet that first had the value */
    uint32_t confirmed;                 /* the last packet with stats that the client has acknowledged */
} PlayerStats;

void player_stats_start(PlayerStats *stats, const Level *level);
/* `packet` is the caller's count of packets, from 1. */
void player_stats_write(PlayerStats *stats, const Level *level, const ServerClient *client, uint32_t packet,
                        Writer *out);
