#include "engine/host/commands/asset_cvars.h"

#define SETTING(field) CVAR_FIELD(AssetSettings, field), .flags = CVAR_SAVED

static const CvarSpec cvars[] = {
    {"external_ents", "1", "Take a map's entities from an .ent file, from the next map on", SETTING(external_ents)},
    {"external_vis", "1", "Take a map's visibility from a .vis file, from the next map on", SETTING(external_vis)},
    {"external_textures", "1", "Use texture packs, from the next map on", SETTING(external_textures)},
    {"r_enhancedmodels", "1", "Draw an IQM, MD3 or MD5 model in place of the MDL beside it, from the next map on",
     SETTING(enhanced_models)},
};

bool asset_cvars_declare(Console *console, AssetSettings *settings)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), settings);
}
