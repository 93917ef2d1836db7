/* The row of a level, a mod or a demo in a list. */
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/ui/menu/menu.h"

/* A title and a name; or the name alone, if there is no title. The row outlasts the entry. */
Row catalog_row(Menu *menu, const RowClass *kind, const CatalogEntry *entry);
