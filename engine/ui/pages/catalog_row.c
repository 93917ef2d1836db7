#include "engine/ui/pages/catalog_row.h"

Row catalog_row(Menu *menu, const RowClass *kind, const CatalogEntry *entry)
{
    const char *name = menu_format(menu, "%s", entry->name);
    return (Row){kind, entry->title[0] ? menu_format(menu, "%s", entry->title) : name,
                 .value = entry->title[0] ? name : NULL, .name = name,
                 .picture = entry->picture[0] ? menu_format(menu, "%s", entry->picture) : NULL};
}
