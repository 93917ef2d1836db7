#include "engine/files/layout.h"

#include "engine/base/name_map.h"
#include "engine/base/path.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/file_kinds.h"

#include <stdlib.h>
#include <string.h>

/* How strongly a file says that some folder is a mod's. */
typedef enum { SIGN_NONE, SIGN_DEMO, SIGN_SOURCE, SIGN_ART, SIGN_MAP, SIGN_CODE } Strength;

typedef struct {
    Strength strength;
    size_t top_length; /* of that folder's path, at the start of the file's name */
} Sign;

/* Whether a folder in the first `length` bytes of `name` holds a mod's sources or optional extras. */
static bool is_in_source(const char *name, size_t length)
{
    static const char *const folders[] = {"source/", "sources/", "src/",  "mapsrc/",
                                          "devkit/", "qc/",      "wads/", "optional/"};
    for (const char *part = name; part < name + length; part += strcspn(part, "/") + 1)
        for (size_t i = 0; i < COUNT_OF(folders); i++)
            if (text_starts_fold(part, folders[i]))
                return true;
    return false;
}

static Sign read_sign(const char *name)
{
    const char *part = file_is_clutter(name) ? NULL : name;
    while (part && !file_marks_mod_root(part))
        part = strchr(part, '/') ? strchr(part, '/') + 1 : NULL;
    if (!part)
        return (Sign){SIGN_NONE};
    const size_t length = (size_t)(part - name);
    const bool is_bare = !strchr(part, '/');
    if (text_ends_fold(part, ".dem"))
        return (Sign){SIGN_DEMO, length};
    if (is_in_source(name, length))
        return (Sign){SIGN_SOURCE, length};
    if (is_bare && (file_is_pack(part) || text_equal_fold(part, "progs.dat")))
        return (Sign){SIGN_CODE, length};
    return (Sign){text_ends_fold(part, ".bsp") && (is_bare || file_is_level(part)) ? SIGN_MAP : SIGN_ART, length};
}

static bool leaves_its_folder(const char *name)
{
    return name[0] == '/' || name[1] == ':' || text_starts(name, "../") || strstr(name, "/../");
}

static bool is_base_game(const char *name, size_t top_length)
{
    const size_t length = strlen("id1/");
    return top_length >= length && text_starts_fold(name + top_length - length, "id1/") &&
           (top_length == length || name[top_length - length - 1] == '/');
}

/* With equal evidence, any folder beats id1, an outer folder beats an inner one, and then maps/ beats bare maps. */
static bool outranks(const char *name, Sign sign, const char *best_name, Sign best)
{
    if (sign.strength != best.strength)
        return sign.strength > best.strength;
    const bool is_base = is_base_game(name, sign.top_length), is_bare = !strchr(name + sign.top_length, '/');
    if (is_base != is_base_game(best_name, best.top_length))
        return !is_base;
    const bool are_nested = strncmp(name, best_name, size_min(sign.top_length, best.top_length)) == 0;
    if (!are_nested && is_bare != !strchr(best_name + best.top_length, '/'))
        return !is_bare;
    return sign.top_length < best.top_length;
}

/* The index of the innermost mod whose root holds `name`, or the count of mods if there is none. */
static size_t find_mod(const Layout *layout, const char *name)
{
    size_t found = layout->mod_count;
    for (size_t mod = 0; mod < layout->mod_count; mod++)
        if (text_starts_fold(name, layout->roots[mod]) &&
            (found == layout->mod_count || strlen(layout->roots[mod]) > strlen(layout->roots[found])))
            found = mod;
    return found;
}

static bool add_top(Layout *layout, const char *name, size_t length, Arena *arena, Error *error)
{
    if (layout->mod_count == LAYOUT_MAX_MODS)
        return error_set(error, ERROR_LIMIT, "holds more than the limit of %d mods", LAYOUT_MAX_MODS);
    layout->roots[layout->mod_count] = arena_copy_text_n(arena, name, length);
    return layout->roots[layout->mod_count++] || error_out_of_memory(error);
}

/* A folder of maps that has game code in a subfolder, as an extra, is itself the mod. */
static size_t outermost_top(const Locations *files, const char *best_name, size_t length)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        const Sign sign = read_sign(name);
        if (sign.strength == SIGN_MAP && sign.top_length < length && strchr(name + sign.top_length, '/') &&
            strncmp(name, best_name, sign.top_length) == 0)
            length = sign.top_length;
    }
    return length;
}

static bool is_start_map(const char *name)
{
    return text_equal_fold(path_leaf(name), "start.bsp");
}

bool layout_find_roots(Layout *layout, const Locations *files, Arena *arena, Error *error)
{
    Sign best = {SIGN_NONE};
    const char *best_name = "";
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        if (leaves_its_folder(name))
            return error_set(error, ERROR_FORMAT, "holds \"%s\", which would land outside its folder", name);
        const Sign sign = read_sign(name);
        if (outranks(name, sign, best_name, best)) {
            best = sign;
            best_name = name;
        }
    }
    if (best.strength == SIGN_NONE)
        return error_set(error, ERROR_MISSING, "holds no mod, map or demo");
    layout->is_playable = best.strength >= SIGN_MAP;
    if (!add_top(layout, best_name, outermost_top(files, best_name, best.top_length), arena, error))
        return false;
    /* Without game code, two folders are separate mods if each has a start map. */
    bool has_start = false;
    for (size_t i = 0; i < files->count; i++)
        has_start |= is_start_map(files->items[i].name) && find_mod(layout, files->items[i].name) == 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        const Sign sign = read_sign(name);
        const bool is_another = best.strength == SIGN_CODE
                                    ? sign.strength == SIGN_CODE
                                    : has_start && sign.strength == SIGN_MAP && is_start_map(name);
        if (is_another && find_mod(layout, name) == layout->mod_count && !is_base_game(name, sign.top_length) &&
            !add_top(layout, name, sign.top_length, arena, error))
            return false;
    }
    return true;
}

static bool name_place(char place[NAME_SIZE], const char *name)
{
    return path_join(place, NAME_SIZE, !strchr(name, '/') && file_is_map_part(name) ? "maps" : "", name);
}

bool layout_plain_place(const char *top, const char *name, char place[NAME_SIZE])
{
    return !file_is_clutter(name) && text_starts_fold(name, top) && name_place(place, name + strlen(top));
}

/* Begins the name of a pak that was meant for id1, until the paks are numbered. */
#define BASE_PAK "id1_"

typedef struct {
    Layout *layout;
    const Locations *files;
    Arena *arena;
    NameMap names;   /* as the download has them */
    NameMap taken;   /* "MOD/PLACE" */
    NameMap folders; /* the same, as first spelled: the file that did so */
    bool failed;
} Placing;

/* Folders that differ only in letter case become one. */
static void respell_folders(Placing *placing, char *key, size_t index)
{
    for (char *end = strchr(key, '/'); (end = strchr(end + 1, '/')) != NULL;) {
        const size_t length = (size_t)(end - key), start = strcspn(key, "/") + 1;
        uint32_t first;
        *end = '\0';
        if (name_map_find(&placing->folders, key, &first)) {
            memcpy(key + start, placing->layout->places[first].name, length - start);
        } else {
            const char *kept = arena_copy_text(placing->arena, key);
            placing->failed |= !kept || !name_map_set(&placing->folders, kept, (uint32_t)index);
        }
        *end = '/';
    }
}

static bool is_taken(const Placing *placing, size_t mod, const char *place)
{
    char key[NAME_SIZE + 16];
    text_format(key, sizeof key, "%zu/%s", mod, place);
    return name_map_find(&placing->taken, key, NULL);
}

static bool claim(Placing *placing, size_t index, size_t mod, const char *place)
{
    char key[NAME_SIZE + 16];
    if (is_taken(placing, mod, place))
        return false;
    text_format(key, sizeof key, "%zu/%s", mod, place);
    char *kept = arena_copy_text(placing->arena, key);
    placing->failed |= !kept;
    if (!kept)
        return false;
    placing->layout->places[index] = (Place){strchr(kept, '/') + 1, mod};
    respell_folders(placing, key, index);
    memcpy(kept, key, strlen(key) + 1);
    placing->failed |= !name_map_set(&placing->taken, kept, 0);
    return true;
}

static bool is_sky_face(const Placing *placing, const char *name)
{
    static const char *const faces[] = {"rt", "bk", "lf", "ft", "up", "dn"};
    static const char *const images[] = {".tga", ".png", ".jpg", ".pcx", NULL};
    const char *extension = path_extension(name);
    char other[NAME_SIZE];
    size_t found = 0;
    if (!path_ends_with_any(name, images) || extension < path_leaf(name) + 2)
        return false;
    bool is_one = false;
    for (size_t face = 0; face < COUNT_OF(faces); face++) {
        text_format(other, sizeof other, "%.*s%s%s", (int)(extension - name - 2), name, faces[face], extension);
        found += name_map_find(&placing->names, other, NULL);
        is_one |= text_equal_fold(other, name);
    }
    return is_one && found == COUNT_OF(faces);
}

static bool is_track(const char *leaf)
{
    const char *number = leaf + strlen("track");
    return text_starts_fold(leaf, "track") && path_is_music(leaf) &&
           number + strspn(number, "0123456789") == path_extension(leaf) && *number != '.';
}

/* The game's folder for a file that lies in none, if its name tells. */
static const char *folder_for_stray(const Placing *placing, size_t mod, const char *name)
{
    char map[NAME_SIZE];
    const char *leaf = path_leaf(name);
    if (is_sky_face(placing, name))
        return "gfx/env";
    if (is_track(leaf))
        return "music";
    const bool is_light = text_ends_fold(leaf, ".lit") || text_ends_fold(leaf, ".lux");
    if (is_light && path_join(map, sizeof map, "maps", leaf) && path_with_extension(map, sizeof map, map, ".bsp") &&
        is_taken(placing, mod, map))
        return "maps";
    return NULL;
}

/* The name of a file that lies outside the main mod's folder, without the wrapping folders that they share. */
static const char *without_shared_folders(const char *top, const char *name)
{
    for (size_t length; (length = strcspn(name, "/") + 1) <= strlen(top) && strncmp(name, top, length) == 0;) {
        name += length;
        top += length;
    }
    return name;
}

/* From the strongest claim on a place to the weakest. */
typedef enum { ROUND_OWN, ROUND_BESIDE, ROUND_STRAY, ROUND_REST, ROUND_OUTSIDE, ROUNDS } Round;

/* Whether the file is a map, or goes beside one in the same folder. */
static bool is_with_its_map(const Placing *placing, const char *name)
{
    char map[NAME_SIZE];
    return file_is_map_part(name) && path_with_extension(map, sizeof map, name, ".bsp") &&
           name_map_find(&placing->names, map, NULL) && read_sign(map).strength == SIGN_MAP;
}

/* Maps and art in a folder of their own, beside the mod's or meant for id1. */
static bool place_beside(const Placing *placing, const char *name, bool is_inside, char place[NAME_SIZE])
{
    const Sign sign = read_sign(name);
    if (sign.strength == SIGN_CODE && text_ends_fold(name, ".pak") && is_base_game(name, sign.top_length))
        return text_format(place, NAME_SIZE, BASE_PAK "%s", path_leaf(name));
    if (sign.strength >= SIGN_ART && (!is_inside || is_base_game(name, sign.top_length)))
        return name_place(place, name + sign.top_length);
    return is_with_its_map(placing, name) && name_place(place, path_leaf(name));
}

static void place_file(Placing *placing, size_t index, Round round)
{
    const Layout *layout = placing->layout;
    const char *name = placing->files->items[index].name;
    const size_t found = find_mod(layout, name);
    const bool is_inside = found < layout->mod_count;
    const size_t mod = is_inside ? found : 0;
    const char *rest = is_inside ? name + strlen(layout->roots[mod]) : without_shared_folders(layout->roots[0], name);
    const bool is_home = is_inside && (file_marks_mod_root(rest) || (!strchr(rest, '/') && file_is_map_part(rest)));
    const char *folder = round == ROUND_STRAY && !is_home ? folder_for_stray(placing, mod, name) : NULL;
    char place[NAME_SIZE];
    if ((round == ROUND_OWN && is_home && name_place(place, rest)) ||
        (round == ROUND_BESIDE && !is_home && place_beside(placing, name, is_inside, place)) ||
        (folder && path_join(place, sizeof place, folder, path_leaf(name))))
        claim(placing, index, mod, place);
    if (round == (is_inside ? ROUND_REST : ROUND_OUTSIDE) && !claim(placing, index, mod, rest) &&
        path_join(place, sizeof place, "extras", rest))
        claim(placing, index, mod, place);
    if (round >= ROUND_REST && layout->places[index].name)
        layout->places[index].is_unused = read_sign(name).strength >= SIGN_ART || text_ends_fold(name, ".zip");
}

/* From the loser to the winner: id1's, those with numbers, and those with names. */
static int64_t rank_of_pak(const char *name)
{
    return text_starts(name, BASE_PAK) ? -1 : file_pak_number(name) >= 0 ? file_pak_number(name) : INT64_MAX;
}

static int compare_paks(const void *a, const void *b)
{
    const char *first = (*(Place *const *)a)->name, *second = (*(Place *const *)b)->name;
    const int64_t ranks[] = {rank_of_pak(first), rank_of_pak(second)};
    return ranks[0] != ranks[1] ? (ranks[0] < ranks[1] ? -1 : 1) : text_compare_fold(first, second);
}

/* The game counts paks from 0 up to the first gap. */
static void number_paks(Placing *placing, size_t mod)
{
    ARRAY(Place *) paks = {0};
    int *first = &placing->layout->first_paks[mod];
    *first = -1;
    for (Place *place = placing->layout->places; place && place < placing->layout->places + placing->files->count;
         place++) {
        if (!place->name || place->mod != mod || strchr(place->name, '/') || !text_ends_fold(place->name, ".pak"))
            continue;
        const int number = file_pak_number(place->name);
        *first = number >= 0 && (*first < 0 || number < *first) ? number : *first;
        placing->failed |= !array_push(&paks, place);
    }
    if (paks.count)
        qsort((void *)paks.items, paks.count, sizeof(Place *), compare_paks);
    for (size_t i = 0, number = 0; i < paks.count; i++) {
        Place *pak = paks.items[i];
        char name[32];
        /* Authors turn a pak off with a name such as pak1_old.pak. */
        pak->is_unused = *first >= 0 && file_pak_number(pak->name) < 0 &&
                         (text_starts_fold(pak->name, "pak") || text_find_fold(pak->name, "optional"));
        if (pak->is_unused)
            continue;
        text_format(name, sizeof name, "pak%zu.pak", number++);
        pak->name = arena_copy_text(placing->arena, name);
        placing->failed |= !pak->name;
    }
    array_free(&paks);
}

bool layout_place_files(Layout *layout, const Locations *files, Arena *arena)
{
    Placing placing = {layout, files, arena};
    layout->places = ARENA_NEW(arena, Place, files->count);
    placing.failed = !layout->places;
    for (size_t i = 0; i < files->count; i++)
        placing.failed |= !name_map_set(&placing.names, files->items[i].name, 0);
    for (Round round = ROUND_OWN; round < ROUNDS; round++)
        for (size_t i = 0; i < files->count && !placing.failed; i++)
            if (!layout->places[i].name && !file_is_clutter(files->items[i].name))
                place_file(&placing, i, round);
    for (size_t mod = 0; mod < layout->mod_count && !placing.failed; mod++)
        number_paks(&placing, mod);
    name_map_free(&placing.names);
    name_map_free(&placing.taken);
    name_map_free(&placing.folders);
    return !placing.failed;
}
