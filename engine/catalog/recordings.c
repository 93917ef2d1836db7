/* The lists of saves and demos, each described from the start of its file. */
#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/catalog/listing.h"
#include "engine/files/disk.h"
#include "engine/formats/save_text.h"

#define BORROWED "rerelease/"

enum { HEAD_BYTES = 4096, SPAWN_PARAMETERS = 16 };
enum { SVC_NOP = 1, SVC_PRINT = 8, SVC_STUFF_TEXT = 9, SVC_SERVER_INFO = 11, PROTOCOL_WITH_FLAGS = 999 };

static Bytes read_head(Listing *listing, const char *file)
{
    Bytes head;
    Error ignored;
    arena_reset(&listing->scratch);
    return files_read_part(listing->files, file, 0, HEAD_BYTES, &listing->scratch, &head, &ignored) ? head : (Bytes){0};
}

static char *take_line(char **text)
{
    *text += strspn(*text, " \t\n");
    return lines_cut(text);
}

/* The comment is the map's title and then "kills:  3/ 40", with _ for each space. */
static void describe_save(Listing *listing, CatalogEntry *save, char *comment)
{
    for (char *at = comment; *at; at++)
        if (*at == '_')
            *at = ' ';
    char *kills = strstr(comment, "kills:");
    if (kills) {
        const char *slash = strchr(kills, '/');
        char detail[64];
        text_format(detail, sizeof detail, "kills: %d/%d", text_to_int(kills + strlen("kills:")),
                    slash ? text_to_int(slash + 1) : 0);
        save->detail = listing_keep(listing, detail);
        save->is_coop = strstr(kills, SAVE_COOP_MARK) != NULL;
        *kills = '\0';
    }
    save->title = listing_keep_title(listing, comment);
}

/* `text` starts at the comment. */
static void read_save_header(Listing *listing, CatalogEntry *save, char *text)
{
    describe_save(listing, save, take_line(&text));
    for (int i = 0; i < SPAWN_PARAMETERS; i++)
        take_line(&text);
    save->skill = float_to_int(float_clamp(text_to_float(take_line(&text)), 0, 3) + 0.1f);
    save->map = listing_keep_title(listing, take_line(&text));
    save->seconds = text_to_float(take_line(&text));
}

static void add_save(void *user, const char *file, const FileInfo *info)
{
    Listing *listing = user;
    /* A save of a game folder further down was made by other game code. */
    if (info->game + 1 != files_search_path(listing->files)->game_count)
        return;
    Error ignored;
    char *text = encoding_file_text(read_head(listing, file), &listing->scratch, &ignored);
    const int version = text ? text_to_int(take_line(&text)) : 0;
    CatalogEntry *save = version == 5 || version == 6 ? listing_add_file(listing, file, "", info) : NULL;
    if (!save)
        return;
    if (version == 6)
        take_line(&text);
    read_save_header(listing, save, text);
    save->picture = listing_picture(listing, "", save->name, info->game);
    save->automatic = text_starts_fold(file, "autosave/");
}

bool catalog_borrowed_save(const Files *files, const char *file, char path[PATH_SIZE])
{
    const SearchPath *search = files_search_path(files);
    for (size_t i = 0; i < search->root_count && text_starts_fold(file, BORROWED) && files_name_is_safe(file); i++)
        if (disk_resolve(path, search->roots[i], file + strlen(BORROWED)))
            return true;
    return false;
}

static char *read_head_on_disk(Listing *listing, const char *path)
{
    Error ignored;
    FILE *file = disk_open(path, "rb", &ignored);
    if (!file)
        return NULL;
    uint8_t head[HEAD_BYTES];
    char *text = encoding_file_text((Bytes){head, fread(head, 1, sizeof head, file)}, &listing->scratch, &ignored);
    fclose(file);
    return text;
}

void catalog_one_save(Catalog *list, const char *path)
{
    Listing listing = listing_begin(list, NULL);
    char *text = read_head_on_disk(&listing, path);
    const int version = text ? text_to_int(take_line(&text)) : 0;
    CatalogEntry *save = version == 5 || version == 6 ? listing_add(&listing, path_leaf(path)) : NULL;
    if (version == 6)
        take_line(&text);
    if (save)
        read_save_header(&listing, save, text);
    listing_end(&listing, NULL);
}

static void add_borrowed_save(Listing *listing, const DiskEntry *found)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    if (!text_ends_fold(found->name, ".sav") || !text_format(name, sizeof name, BORROWED "%s", found->name) ||
        !catalog_borrowed_save(listing->files, name, path))
        return;
    char *text = read_head_on_disk(listing, path);
    path_with_extension(name, sizeof name, name, "");
    CatalogEntry *save = text && text_to_int(take_line(&text)) == 6 ? listing_add(listing, name) : NULL;
    if (!save)
        return;
    /* The line lists game folders, with the one on top last. */
    const char *games = take_line(&text), *last = strrchr(games, ';');
    save->game = listing_keep_title(listing, last ? last + 1 : games);
    save->current = text_equal_fold(save->game, files_game(listing->files));
    save->borrowed = true;
    save->modified = found->info.modified;
    save->nanoseconds = found->info.nanoseconds;
    read_save_header(listing, save, text);
}

static void add_borrowed_saves(Listing *listing, const char *root)
{
    DiskListing found;
    Error ignored;
    disk_list(root, &listing->scratch, &found, &ignored);
    for (size_t i = 0; i < found.count; i++)
        add_borrowed_save(listing, &found.entries[i]);
}

static int newest_first(const void *a, const void *b)
{
    const CatalogEntry *one = a, *other = b;
    const bool same_second = one->modified == other->modified;
    const int64_t first = same_second ? one->nanoseconds : one->modified;
    const int64_t second = same_second ? other->nanoseconds : other->modified;
    return first == second ? listing_compare(a, b) : first > second ? -1 : 1;
}

void catalog_saves(Catalog *list, const Files *files)
{
    Listing listing = listing_begin(list, files);
    files_list(files, "", ".sav", add_save, &listing);
    const SearchPath *search = files_search_path(files);
    for (size_t i = 0; i < search->root_count; i++)
        add_borrowed_saves(&listing, search->roots[i]);
    listing_end(&listing, newest_first);
}

/* Moves to just after the first SVC_SERVER_INFO of a demo, if nothing but text comes before it. */
static bool find_server_info(Reader *in)
{
    while (!in->failed && reader_u8(in) != '\n')
        continue;
    while (!in->failed) {
        const size_t length = reader_u32(in);
        reader_vec3(in);
        for (const size_t start = in->at; !in->failed && in->at - start < length;) {
            const int kind = reader_u8(in);
            if (kind == SVC_PRINT || kind == SVC_STUFF_TEXT)
                reader_text(in);
            else if (kind != SVC_NOP)
                return kind == SVC_SERVER_INFO;
        }
    }
    return false;
}

static void add_demo(void *user, const char *file, const FileInfo *info)
{
    Listing *listing = user;
    CatalogEntry *demo = listing_add_file(listing, file, "", info);
    Reader in = reader_over(read_head(listing, file));
    if (!demo || !find_server_info(&in))
        return;
    if (reader_u32(&in) == PROTOCOL_WITH_FLAGS)
        reader_u32(&in);
    reader_u16(&in); /* the number of players, and the kind of game */
    const char *title = reader_text(&in), *world = reader_text(&in);
    char map[NAME_SIZE];
    if (in.failed || !text_starts_fold(world, "maps/"))
        return;
    path_with_extension(map, sizeof map, world + strlen("maps/"), "");
    demo->title = listing_keep_title(listing, title);
    demo->map = listing_keep_title(listing, map);
    demo->picture = listing_picture(listing, "levelshots/", map, 0);
}

void catalog_demos(Catalog *list, const Files *files)
{
    Listing listing = listing_begin(list, files);
    files_list(files, "", ".dem", add_demo, &listing);
    listing_end(&listing, listing_compare);
}
