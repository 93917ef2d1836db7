/* Mends the unused parts of an MDL's skins. Private to the MDL parser. */
#pragma once

#include "engine/formats/models/mdl.h"

/* Skins were drawn on a loud background, often blue, which filtering and mipmaps would bleed into the seams.
 * Where no triangle lies, this spreads the nearest other colour over the colour of the top left corner.
 * The skins' pixels must be the parser's own. False when memory runs out. */
bool mdl_skin_hide_backgrounds(const Mdl *mdl, Arena *scratch);
