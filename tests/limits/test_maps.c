/* Small maps that ask for huge memory or endless work. */
#include "engine/formats/bsp/bsp_load.h"
#include "tests/formats/built_file.h"
#include "tests/limits/cap.h"

enum { NODE_SIZE = 44, LEAF_SIZE = 44, FACE_SIZE = 28, MODEL_SIZE = 64 };

/* A BSP2 room whose lumps can be added to. */
typedef struct {
    Writer lumps[LUMP_COUNT];
} Parts;

static Parts take_apart(CheckFixture *fixture)
{
    BspBuilder room = check_fixture_room(fixture, "", "");
    room.format = BUILD_BSP2;
    Reader in = reader_over(check_fixture_keep_map(fixture, &room));
    Parts parts = {0};
    reader_skip(&in, 4);
    for (int lump = 0; lump < LUMP_COUNT; lump++) {
        const uint32_t offset = reader_u32(&in);
        writer_put(&parts.lumps[lump], in.bytes.data + offset, reader_u32(&in));
    }
    return parts;
}

static void expect(CheckFixture *fixture, Parts *parts, const char *words)
{
    Writer file = {0};
    writer_put(&file, "BSP2", 4);
    writer_zeros(&file, 8 * LUMP_COUNT);
    for (size_t lump = 0; lump < LUMP_COUNT; lump++) {
        writer_patch_u32(&file, 4 + 8 * lump, (uint32_t)file.size);
        writer_patch_u32(&file, 8 + 8 * lump, (uint32_t)parts->lumps[lump].size);
        writer_put(&file, parts->lumps[lump].data, parts->lumps[lump].size);
        writer_free(&parts->lumps[lump]);
    }
    temp_write(&fixture->temp, "a.bsp", built_keep(&file, &fixture->temp.arena));
    cap_expect(fixture, "a.bsp", words);
}

static void repeat(Writer *out, size_t times, const uint32_t *words, size_t size)
{
    for (size_t i = 0; i < times * size / 4; i++)
        writer_u32(out, words[i % (size / 4)]);
}

static void add_clip_chain(Parts *parts, uint32_t length, bool shared, int32_t last_child)
{
    Writer *nodes = &parts->lumps[LUMP_CLIPNODES];
    const uint32_t first = (uint32_t)nodes->size / 12;
    for (uint32_t i = first + 1; i <= first + length; i++) {
        const uint32_t next = i < first + length ? i : last_child < 0 ? (uint32_t)last_child : first;
        repeat(nodes, 1, (uint32_t[]){0, next, shared ? next : (uint32_t)CONTENTS_EMPTY}, 12);
    }
    writer_patch_u32(&parts->lumps[LUMP_MODELS], 40, first);
}

static void a_tree_may_not_loop_run_deep_or_unfold_without_end(void **state)
{
    static const struct {
        uint32_t length;
        bool shared;
        int32_t last_child;
        const char *words;
    } cases[] = {
        {3, false, 0, "hull 1 of model 0 has a loop"},
        {1024, false, CONTENTS_EMPTY, "passed"},
        {1025, false, CONTENTS_EMPTY, "past the limit of 1024 nodes deep"},
        {12, true, CONTENTS_EMPTY, "passed"},
        {1000, true, CONTENTS_EMPTY, "hull 1 of model 0 shares branches past the limit of"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Parts parts = take_apart(*state);
        add_clip_chain(&parts, cases[i].length, cases[i].shared, cases[i].last_child);
        expect(*state, &parts, cases[i].words);
    }
}

static void leafs_nodes_and_models_may_not_all_name_one_long_list(void **state)
{
    enum { MANY = 20000 };
    static const struct {
        BspLump lump;
        size_t size;
        uint32_t words[MODEL_SIZE / 4];
        const char *refusal;
    } cases[] = {
        {LUMP_LEAFS, LEAF_SIZE, {[9] = MANY}, "its leafs name 4000"},
        {LUMP_NODES, NODE_SIZE, {0, ~0U, ~0U, [10] = MANY}, "its nodes name 4000"},
        {LUMP_MODELS, MODEL_SIZE, {[15] = MANY}, "its models name 4000"},
        {LUMP_FACES, FACE_SIZE, {[3] = MANY}, "edges, but it holds 20048"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Parts parts = take_apart(*state);
        writer_zeros(&parts.lumps[LUMP_MARKS], 4 * MANY);
        writer_zeros(&parts.lumps[LUMP_FACE_EDGES], 4 * MANY);
        writer_zeros(&parts.lumps[LUMP_FACES], FACE_SIZE * MANY);
        repeat(&parts.lumps[cases[i].lump], MANY, cases[i].words, cases[i].size);
        expect(*state, &parts, cases[i].refusal);
    }
}

/* Each is a copy of the room's first face, with its texture mapped `scale` times as densely. */
static void add_faces(Parts *parts, size_t count, float scale)
{
    Writer *texinfos = &parts->lumps[LUMP_TEXINFO], *edges = &parts->lumps[LUMP_FACE_EDGES];
    const uint32_t texinfo = (uint32_t)texinfos->size / 40;
    for (int axis = 0; axis < 2; axis++) {
        writer_vec3(texinfos, vec3(scale, scale, scale));
        writer_f32(texinfos, 0);
    }
    writer_zeros(texinfos, 8);
    uint32_t first_edges[4];
    memcpy(first_edges, edges->data, sizeof first_edges);
    for (size_t i = 0; i < count; i++) {
        repeat(&parts->lumps[LUMP_FACES], 1, (uint32_t[]){0, 0, (uint32_t)edges->size / 4, 4, texinfo, 0xFFFFFF00, 0},
               FACE_SIZE);
        writer_put(edges, first_edges, sizeof first_edges);
    }
    writer_zeros(&parts->lumps[LUMP_LIGHT], 512 * 512);
}

static void lightmaps_are_bounded_on_each_face_and_in_all(void **state)
{
    Parts parts = take_apart(*state);
    add_faces(&parts, 1, 1e6f);
    expect(*state, &parts, "1 faces are unlit, since their lightmaps pass 512 luxels a side");
    parts = take_apart(*state);
    add_faces(&parts, 5000, 15);
    expect(*state, &parts, "the limit is 16777216 more than that");
}

static void textures_may_not_all_be_one_large_picture(void **state)
{
    enum { COUNT = 5000, SIDE = 1024 };
    Parts parts = take_apart(*state);
    Writer *lump = &parts.lumps[LUMP_TEXTURES];
    writer_clear(lump);
    writer_u32(lump, COUNT);
    repeat(lump, COUNT, (uint32_t[]){4 + 4 * COUNT}, 4);
    built_name(lump, "large", BSP_NAME_WIDTH);
    repeat(lump, 1, (uint32_t[]){SIDE, SIDE, 40, 40, 40, 40}, 24);
    writer_zeros(lump, SIDE * SIDE);
    expect(*state, &parts, "its textures name 5242880000 texels");
}

static void a_sea_of_leafs_is_not_compared_pair_by_pair(void **state)
{
    enum { COUNT = 200000 };
    if (!cap_is_enforced())
        skip();
    Parts parts = take_apart(*state);
    Writer *leafs = &parts.lumps[LUMP_LEAFS];
    for (size_t at = LEAF_SIZE; at < leafs->size; at += LEAF_SIZE)
        writer_patch_u32(leafs, at, (uint32_t)CONTENTS_LAVA);
    repeat(leafs, COUNT, (uint32_t[LEAF_SIZE / 4]){(uint32_t)CONTENTS_LAVA}, LEAF_SIZE);
    writer_u8(&parts.lumps[LUMP_VIS], 0xFF);
    writer_patch_u32(&parts.lumps[LUMP_MODELS], 52, COUNT);
    expect(*state, &parts, "has 200000 leafs; the classic limit");
}

static void numbers_that_are_not_finite_do_no_harm(void **state)
{
    static const BspLump lumps[] = {LUMP_PLANES, LUMP_VERTICES, LUMP_TEXINFO, LUMP_MODELS};
    for (size_t i = 0; i < 2 * COUNT_OF(lumps); i++) {
        Parts parts = take_apart(*state);
        for (size_t at = 0; at < 12; at += 4)
            writer_patch_u32(&parts.lumps[lumps[i / 2]], at, i % 2 ? 0x7FC00000 : 0x7F800000);
        expect(*state, &parts, "passed");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_FIXTURE_TEST(a_tree_may_not_loop_run_deep_or_unfold_without_end),
        CHECK_FIXTURE_TEST(leafs_nodes_and_models_may_not_all_name_one_long_list),
        CHECK_FIXTURE_TEST(lightmaps_are_bounded_on_each_face_and_in_all),
        CHECK_FIXTURE_TEST(textures_may_not_all_be_one_large_picture),
        CHECK_FIXTURE_TEST(a_sea_of_leafs_is_not_compared_pair_by_pair),
        CHECK_FIXTURE_TEST(numbers_that_are_not_finite_do_no_harm),
    };
    return RUN_TESTS(tests);
}
