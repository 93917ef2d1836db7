/* Draws characters from the font that comes with the program, for all that Quake's font lacks.
 * stb_truetype trusts its input, so the font is never looked for among a game's files. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/formats/images/glyph_source.h"

#define GLYPHS_FILE_NAME "unifont.otf"

/* Says where the program is. Nothing is read until a character is wanted. Takes NULL. */
void glyphs_locate(Assets *assets, const char *program_folder);
GlyphSource glyphs_source(Assets *assets);
/* Warns, once, if the font was wanted and could not be read. Drawing cannot, as it may be reading the console. */
void glyphs_report(Assets *assets);
/* For assets_destroy. */
void glyphs_free(Assets *assets);
