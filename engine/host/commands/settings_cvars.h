/* The cvars of the renderer and the assets, which know no console. Each function fills in `settings`, which must stay
 * in place, and keeps it up to date. They return false when memory runs out. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/console/cvar.h"
#include "engine/scene/model_settings.h"
#include "engine/scene/render_settings.h"

bool render_cvars_declare(Console *console, RenderSettings *settings);
bool model_cvars_declare(Console *console, ModelSettings *settings);
bool asset_cvars_declare(Console *console, AssetSettings *settings);
