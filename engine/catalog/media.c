/* The lists of music and skyboxes. */
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/catalog/listing.h"

#include <string.h>

static void add_music(void *user, const char *file, const FileInfo *info)
{
    Listing *listing = user;
    char name[NAME_SIZE];
    path_with_extension(name, sizeof name, file + strlen("music/"), "");
    if (path_is_music(file) && !listing_find(listing, name))
        listing_add_file(listing, file, "music/", info);
}

void catalog_music(Catalog *list, const Files *files)
{
    Listing listing = listing_begin(list, files);
    files_list(files, "music/", "", add_music, &listing);
    listing_end(&listing, listing_compare);
}

/* A skybox is known by its top face. */
static void add_skybox(void *user, const char *file, const FileInfo *info)
{
    Listing *listing = user;
    char name[NAME_SIZE];
    path_with_extension(name, sizeof name, file + strlen("gfx/env/"), "");
    if (!text_ends_fold(name, "up") || !files_name_is_safe(file))
        return;
    name[strlen(name) - strlen("up")] = '\0';
    if (!listing_find(listing, name))
        listing_add(listing, name);
}

void catalog_skyboxes(Catalog *list, const Files *files)
{
    Listing listing = listing_begin(list, files);
    files_list(files, "gfx/env/", "", add_skybox, &listing);
    listing_end(&listing, listing_compare);
}
