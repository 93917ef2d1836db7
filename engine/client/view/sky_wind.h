/* Clouds that drift across a skybox, as in Ironwail. The alpha of the skybox's images says which parts are cloud. */
#pragma once

#include "engine/client/client.h"

typedef struct {
    const ClientServices *services;
    float speed; /* cvar */

    float distance; /* that a cloud covers before it fades, with the sky's radius as 1 */
    float yaw, pitch;
    float seconds; /* that it takes over half of that */
} SkyWind;

bool sky_wind_declare(SkyWind *wind, const ClientServices *services);
/* Takes the wind from the skybox's `wind.cfg`. With no such file, or no `sky_name`, the air is still. */
void sky_wind_load(SkyWind *wind, const char *sky_name);
SceneWind sky_wind_at(const SkyWind *wind, double time);
