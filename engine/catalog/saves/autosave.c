#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/unpack.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/files/disk.h"
#include "engine/formats/save_text.h"

enum { LINES_BEFORE_MAP = 19 };

typedef struct {
    char path[PATH_SIZE], map[NAME_SIZE], campaign[CAMPAIGN_SIZE];
    char levels[16];
    DiskInfo info;
} Slot;

static bool find_slot(const AutosaveRing *ring, int number, Slot *slot)
{
    char name[32];
    text_format(name, sizeof name, "auto%d.sav", number);
    return disk_resolve(slot->path, ring->folder, name) && disk_stat(slot->path, &slot->info);
}

/* Saves that name no campaign count as one for each map. */
static bool read_slot(Slot *slot, Error *error)
{
    Arena arena = {0};
    Bytes file;
    const bool was_read = disk_read(slot->path, &arena, &file, error);
    char *text = was_read ? encoding_file_text(file, &arena, error) : NULL;
    if (text) {
        save_text_extra(text, SAVE_CAMPAIGN, slot->campaign, sizeof slot->campaign);
        save_text_extra(text, SAVE_LEVELS, slot->levels, sizeof slot->levels);
        for (int line = 0; line < LINES_BEFORE_MAP; line++)
            lines_cut(&text);
        text_copy(slot->map, sizeof slot->map, lines_cut(&text));
    }
    arena_free(&arena);
    /* A damaged slot must not stop all later autosaves. */
    return text || (was_read && error->kind != ERROR_MEMORY);
}

/* The first that is free, or else the oldest. Dates may be coarse, so ties go round from the last one used. */
static int choose_slot(const AutosaveRing *ring)
{
    int oldest = 0;
    DiskInfo oldest_info = {0};
    for (int i = 0; i < ring->slots; i++) {
        const int number = (ring->last_slot + i) % ring->slots + 1;
        Slot slot;
        if (!find_slot(ring, number, &slot))
            return number;
        if (!oldest || disk_is_older(slot.info, oldest_info)) {
            oldest = number;
            oldest_info = slot.info;
        }
    }
    return oldest;
}

static bool is_last_of_its_campaign(const AutosaveRing *ring, int number, const Slot *doomed)
{
    if (text_equal(doomed->campaign, CAMPAIGN_NOT_BEGUN) || text_equal(doomed->campaign, ring->campaign))
        return false;
    for (int other = 1; other <= ring->slots; other++) {
        Slot slot;
        Error unread;
        if (other != number && find_slot(ring, other, &slot) && read_slot(&slot, &unread) &&
            text_equal(slot.campaign, doomed->campaign) && (*slot.campaign || text_equal(slot.map, doomed->map)))
            return false;
    }
    return true;
}

static void remove_save(const char *path)
{
    char picture[PATH_SIZE];
    Error ignored;
    if (thumbnail_path(path, picture))
        disk_remove(picture, &ignored);
    disk_remove(path, &ignored);
}

/* Calls `visit` for each save that was moved out of the ring for the campaign. */
static void visit_kept(const char *folder, const char *campaign, void (*visit)(void *user, const char *path),
                       void *user)
{
    Arena arena = {0};
    DiskListing listing;
    Error ignored;
    char ending[CAMPAIGN_SIZE + 8], path[PATH_SIZE];
    text_format(ending, sizeof ending, "-%s.sav", campaign);
    disk_list(folder, &arena, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++)
        if (text_ends_fold(listing.entries[i].name, ending) &&
            path_join(path, sizeof path, folder, listing.entries[i].name))
            visit(user, path);
    arena_free(&arena);
}

static void remove_if_outdated(void *newest_path, const char *path)
{
    if (!disk_same(path, newest_path))
        remove_save(path);
}

static bool keep(const AutosaveRing *ring, const Slot *slot, char kept[NAME_SIZE], Error *error)
{
    char map[NAME_SIZE], word[NAME_SIZE], path[PATH_SIZE], old_picture[PATH_SIZE], new_picture[PATH_SIZE];
    unpack_plain_name(map, slot->map);
    if (*slot->campaign)
        unpack_plain_name(word, slot->campaign);
    else
        text_format(word, sizeof word, "%lld", (long long)slot->info.modified);
    text_format(kept, NAME_SIZE, "%s-%s.sav", map, word);
    disk_resolve(path, ring->folder, kept);
    const bool has_picture = thumbnail_path(slot->path, old_picture) && thumbnail_path(path, new_picture);
    if (!disk_rename(slot->path, path, error))
        return false;
    Error ignored;
    if (has_picture)
        disk_rename(old_picture, new_picture, &ignored);
    if (*slot->campaign)
        visit_kept(ring->folder, word, remove_if_outdated, path);
    return true;
}

int autosave_make_room(const AutosaveRing *ring, char kept[NAME_SIZE], Error *error)
{
    const int number = choose_slot(ring);
    Slot slot;
    kept[0] = '\0';
    if (!find_slot(ring, number, &slot))
        return number;
    const bool has_room =
        read_slot(&slot, error) && (!is_last_of_its_campaign(ring, number, &slot) || keep(ring, &slot, kept, error));
    return has_room ? number : 0;
}

typedef struct {
    const char *campaign;
    Slot latest;
    bool found;
} Search;

static void consider(void *user, const char *path)
{
    Search *search = user;
    Slot slot;
    Error unread;
    text_copy(slot.path, sizeof slot.path, path);
    if (disk_stat(path, &slot.info) && (!search->found || disk_is_older(search->latest.info, slot.info)) &&
        read_slot(&slot, &unread) && text_equal(slot.campaign, search->campaign)) {
        search->latest = slot;
        search->found = true;
    }
}

int autosave_levels_done(const AutosaveRing *ring)
{
    Search search = {ring->campaign};
    for (int number = 1; number <= ring->slots; number++) {
        Slot slot;
        if (find_slot(ring, number, &slot))
            consider(&search, slot.path);
    }
    visit_kept(ring->folder, ring->campaign, consider, &search);
    return text_to_int(search.latest.levels);
}
