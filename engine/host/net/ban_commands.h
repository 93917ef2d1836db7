/* The commands `ban`, `banlist` and `unban`. */
#pragma once

#include "engine/host/net/ban_list.h"
#include "engine/server/server.h"

typedef struct {
    BanList list;
    Server *server;

    bool has_latest;
    Ban latest; /* of this run, which `ban off` lifts */
} Bans;

bool bans_declare(Bans *bans, Console *console);
