/* What live reload asks of the assets, when a file has changed. */
#pragma once

#include "engine/assets/assets.h"

/* Whether a model is in use that has the same name as the file, but for the extension. */
bool assets_uses_model(const Assets *assets, const char *file);

/* These validate a file by loading it, and keep nothing. They fail if it is faulty, even where a load would fall back.
 */

bool assets_try_image(const Assets *assets, const char *name, Error *error);
/* Loads `model`, to judge the file `name`: that model itself, or one beside it such as its .lit. */
bool assets_try_model(const Assets *assets, const char *model, const char *name, Error *error);

/* These invalidate the assets that may depend on the file, so that the next acquire reloads them. Assets that are
 * already acquired stay valid. */

void assets_forget_model(Assets *assets, const char *file);
/* Also for a file that names images. A picture of the interface changes in place, at once. */
void assets_forget_image(Assets *assets, const char *file);
