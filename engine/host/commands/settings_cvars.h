/* The cvars that choose how the world and the whole frame are drawn. */
#pragma once

#include "engine/console/cvar.h"
#include "engine/scene/render_settings.h"

/* Fills `settings`, which must stay in place, and keeps it up to date. False when memory runs out. */
bool render_cvars_declare(Console *console, RenderSettings *settings);
