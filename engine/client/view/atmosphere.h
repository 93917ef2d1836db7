/* Fog, the skybox, the sky room and the liquids' alphas, which the map sets and the game or the player may change. */
#pragma once

#include "engine/base/path.h"
#include "engine/client/client.h"
#include "engine/client/entities.h"
#include "engine/client/view/sky_wind.h"
#include "engine/world/sky_room.h"

typedef struct {
    const ClientServices *services;
    const Timeline *timeline;

    LiquidAlphas chosen_liquids; /* cvars; 0 means "as water" */
    float chosen_sky_fog;        /* cvar */
    LiquidAlphas liquids;

    SceneFog from_fog, fog;
    Transition fade;

    char sky_name[NAME_SIZE];
    const Skybox *skybox;
    SkyWind wind;
    SkyRoom room;
    bool room_changed; /* since the map set it */
} Atmosphere;

bool atmosphere_declare(Atmosphere *atmosphere, const ClientServices *services, const Timeline *timeline);
/* Starts afresh from a map's entity text, or from "" for no map. */
void atmosphere_reset(Atmosphere *atmosphere, const char *entities);

void atmosphere_fade_fog(Atmosphere *atmosphere, float density, Vec3 colour, float seconds);
/* "" is the map's own sky, which is also what a faulty skybox gives. */
void atmosphere_set_sky(Atmosphere *atmosphere, const char *name);
/* Takes the fog and the sky from a copy that was made earlier in this level. */
void atmosphere_restore(Atmosphere *atmosphere, const Atmosphere *earlier);

void atmosphere_add_to_scene(const Atmosphere *atmosphere, Scene *scene);
/* As console lines. */
void atmosphere_describe(const Atmosphere *atmosphere, Writer *out);
