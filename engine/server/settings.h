/* The server's cvars and console commands. */
#pragma once

#include "engine/move/move.h"
#include "engine/server/server.h"

/* The values of cvars. */
typedef struct {
    MoveRules rules;
    float aim, ideal_pitch_scale;
    float skill, deathmatch, coop, teamplay;
    int protocol;
    bool pausable, cheats, freeze_non_clients, no_monsters, fine_angles, extensions;
    bool scripted_particles;
    bool allow_download;
    int download_rate;
    const char *hostname;
} Settings;

/* False when memory runs out. */
bool settings_declare(Server *server);
