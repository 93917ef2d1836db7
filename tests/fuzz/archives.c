/* A PAK, a zip or a WAD. A pack is mounted, each file in it is read and listed, and it is installed as a download. */
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/downloads/import.h"
#include "engine/files/disk.h"
#include "engine/files/localization.h"
#include "engine/files/stream.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/images/wad.h"
#include "tests/files/packs.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/target.h"

enum { MOST_FILES_READ = 16 };

typedef struct {
    TempFolder temp;
    Files *files;
    Arena *arena;
    int files_read;
} Shelf;

static void open_shelf(void *state)
{
    Shelf *shelf = state;
    shelf->temp = temp_create();
    assert_non_null(shelf->files = files_create((Log){0}));
}

static void close_shelf(void *state)
{
    Shelf *shelf = state;
    files_destroy(shelf->files);
    temp_destroy(&shelf->temp);
}

static bool read_wad(Bytes file, Arena *arena)
{
    Wad wad;
    Error error;
    if (!wad_parse(file, arena, &wad, &error))
        return false;
    for (const WadLump *lump = wad.lumps; lump < wad.lumps + wad.lump_count; lump++) {
        Image image;
        fuzz_touch(lump->bytes.data, lump->bytes.size);
        if (image_read_lmp(lump->bytes, &image, &error))
            fuzz_touch(image.pixels, (size_t)image.width * image.height);
    }
    assert_true(!wad.lump_count || wad_find(&wad, wad.lumps[wad.lump_count - 1].name));
    return true;
}

/* Whole, and then from its end back to its start. */
static void read_file(void *user, const char *name, const FileInfo *info)
{
    Shelf *shelf = user;
    Bytes whole;
    Error error;
    assert_true(files_find(shelf->files, name, NULL));
    if (shelf->files_read++ >= MOST_FILES_READ || !files_read(shelf->files, name, shelf->arena, &whole, &error))
        return;
    assert_true(whole.size == info->size && whole.data[whole.size] == '\0');
    FileStream *stream = stream_open(shelf->files, name, &error);
    assert_ok(stream, error);
    const size_t places[] = {whole.size / 2, 0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint8_t piece[8];
        assert_true(stream_seek(stream, places[i]));
        const size_t got = stream_read(stream, piece, sizeof piece);
        assert_true(got == size_min(sizeof piece, whole.size - places[i]));
        assert_true(memcmp(piece, whole.data + places[i], got) == 0);
    }
    stream_close(stream);
}

static void list_maps(Catalog *list, const Files *files)
{
    MapSummaries *summaries = map_summaries_create((Jobs){0});
    catalog_maps(list, files, summaries);
    map_summaries_destroy(summaries);
}

static void list_contents(const Files *files)
{
    void (*const lists[])(Catalog *, const Files *) = {catalog_mods,  list_maps,     catalog_demos,
                                                       catalog_saves, catalog_music, catalog_skyboxes};
    Catalog list = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        lists[i](&list, files);
        for (size_t entry = 0; entry < list.entries.count; entry++)
            assert_null(strchr(list.entries.items[entry].title, '\n'));
    }
    catalog_free(&list);

    Localization table = {0};
    Error error;
    char line[48];
    localization_load(&table, files, "french", &error);
    localization_format(&table, line, sizeof line, (const char *[]){"$got", "$b", "c"}, 3);
    localization_free(&table);
}

static size_t count_entries(const char *folder, Arena *arena)
{
    DiskListing listing;
    Error error;
    assert_ok(disk_list(folder, arena, &listing, &error), error);
    return listing.count;
}

static bool run(void *state, Bytes input, Arena *arena)
{
    Shelf *shelf = state;
    if (input.size && input.data[0] == 'W')
        return read_wad(input, arena);

    /* The user's folder lies deep, so that a name which climbed out of it would still land in the temporary one. */
    TempFolder user = temp_create();
    const char *user_root = temp_path(&user, "a/b/c"), *root = shelf->temp.root, *games[] = {"id1", "mod"};
    Error error;
    assert_ok(disk_make_folders(user_root, &error), error);
    temp_write_text(&shelf->temp, "id1/quake.rc", "");
    temp_write(&shelf->temp, "mod/pak0.pak", input);
    temp_write(&user, "download.zip", input);
    assert_ok(files_mount(shelf->files, &(SearchPath){&root, 1, games, 2, user_root}, &error), error);
    shelf->arena = arena;
    shelf->files_read = 0;
    files_list(shelf->files, "", "", read_file, shelf);
    list_contents(shelf->files);

    Import import;
    const bool installed = import_file(shelf->files, temp_path(&user, "download.zip"), &(Log){0}, &import, &error);
    assert_true(!installed || (!strpbrk(import.game, "\"\n/") && !strpbrk(import.name, "\"\n")));
    assert_true((installed || count_entries(user_root, arena) <= 1) &&
                count_entries(temp_path(&user, "a/b"), arena) == 1);
    temp_destroy(&user);
    return installed;
}

static void seed_packs(FuzzSeeds *seeds, const PackedFile *files)
{
    TempFolder temp = temp_create();
    packs_write_pak(&temp, "pak", files);
    packs_write_zip(&temp, "zip", files);
    FUZZ_SEED(seeds, temp_read(&temp, "pak"));
    FUZZ_SEED(seeds, temp_read(&temp, "zip"));
    temp_destroy(&temp);
}

#define BINARY(name, text)                                                                                             \
    {                                                                                                                  \
        name, text, sizeof(text) - 1                                                                                   \
    }

static void seed(void *state, FuzzSeeds *seeds)
{
    seed_packs(seeds, PACKED({"Wrap/maps\\start.bsp", "a"}, {"./Wrap/a.exe", "b"}, {"Wrap/A.lit", "aaaaaaaaaaaa"}));
    seed_packs(seeds, PACKED(BINARY("maps/a.bsp", "\x1D\0\0\0\x0C\0\0\0\x32\0\0\0"
                                                  "{ message \"A\\nb\" } { classname info_player_start }"),
                             {"mapdb.json", "{\"episodes\": [{\"dir\": \"mod\", \"name\": \"\\u00e9\\n\"}],"
                                            "\"maps\": [{\"bsp\": \"a\", \"episode\": \"mod\", \"game\": \"mod\"}]}"}));
    seed_packs(seeds, PACKED(BINARY("a.dem", "-1\n\x20\0\0\0............\x08hi\0\x0B\xE7\3\0\0....\1\0A\0maps/a.bsp\0"),
                             {"a.sav", "6\nmod\nA_kills:_3/_4\n1\n2\n"}, {"music/track02.ogg", "a"},
                             {"gfx/env/a_rt.tga", "a"}));
    seed_packs(seeds, PACKED({"progs.dat", "a"},
                             {"localization/loc_english.txt", "\xEF\xBB\xBF// a\r\ngot = \"{1} \\\"{0}\\n{}\"\nb=c"},
                             BINARY("localization/loc_french.txt", "\xFF\xFE"
                                                                   "b\0=\0\"\0\xE9\0\x3D\xD8\0\xDE\"\0")));

    seed_packs(seeds, PACKED({"id1/pak0.pak", "a"}, {"a/pak3.pak", "a"}, {"a/maps/start.bsp", "a"},
                             {"b/progs.dat", "a"}, {"track02.ogg", "a"}, {"src/a.lit", "a"}, {"in.zip", "a"}));
    FUZZ_SEED(seeds, test_read_file(TEST_SOURCE_DIR "/catalog/downloads/deflate64.zip", &seeds->arena));

    Writer wad = {0};
    writer_put(&wad, "WAD2\1\0\0\0\x18\0\0\0\2\0\0\0\2\0\0\0abcd\x0C\0\0\0\x0C\0\0\0\x0C\0\0\0B\0\0\0", 40);
    built_name(&wad, "num_0", WAD_NAME_WIDTH);
    FUZZ_SEED(seeds, built_keep(&wad, &seeds->arena));
}

const FuzzTarget fuzz_archives = {"archives", sizeof(Shelf), open_shelf, close_shelf, seed, run};
