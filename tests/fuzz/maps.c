/* A BSP, and then its .lit, .ent, .vis and .lux. What loads is traced, lit, looked through, meshed and drawn. */
#include "engine/formats/bsp/bsp_load.h"
#include "engine/formats/entity_text.h"
#include "engine/world/baked_lights.h"
#include "engine/world/hull.h"
#include "engine/world/light.h"
#include "engine/world/visibility.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/screen.h"
#include "tests/fuzz/target.h"
#include "tests/world/grid_sample.h"

enum { MOST_MODELS = 4, MOST_LEAFS = 8 };

static void walk_entities(const char *entities)
{
    EntityText text = entity_text_over(entities);
    while (entity_text_next_block(&text))
        while (entity_text_next_pair(&text))
            fuzz_touch(text.value, strlen(text.value) + 1);
    Error error;
    char value[8];
    entity_text_finish(&text, &error);
    entity_text_world_value(entities, "fog", value, sizeof value);
}

static void trace(const Bsp *bsp, Vec3 from, Vec3 to)
{
    static const Box sizes[BSP_HULLS] = {
        {{{0}}, {{0}}}, {{{-16, -16, -24}}, {{16, 16, 32}}}, {{{-32, -32, -24}}, {{32, 32, 64}}}};
    assert_true(hull_point_contents(bsp, from) < 0);
    for (size_t model = 0; model < size_min(bsp->model_count, MOST_MODELS); model++) {
        for (int hull = 0; hull < BSP_HULLS; hull++) {
            const Trace hit = hull_trace_model(bsp, model, vec3(0, 0, 0), &(Sweep){from, to, sizes[hull]});
            assert_false(hit.fraction < 0 || hit.fraction > 1);
        }
    }
}

static void look_and_light(const Bsp *bsp, Vec3 point, uint32_t face, uint8_t *row)
{
    const Box box = box_grow((Box){point, point}, 40);
    uint32_t leafs[MOST_LEAFS];
    const size_t count = visibility_box_leafs(bsp, box, leafs, MOST_LEAFS);
    visibility_row(bsp, visibility_leaf_at(bsp, point), row);
    for (size_t i = 0; i < size_min(count, MOST_LEAFS); i++)
        assert_true(leafs[i] < bsp->leaf_count);
    visibility_fat_row(bsp, point, row);
    visibility_row_has_box(bsp, row, box);

    const LightSample samples[] = {light_sample(bsp, point), light_sample_again(bsp, point, face)};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_true(!samples[i].hit || samples[i].face < bsp->face_count);
        assert_true(vec3_is_finite(light_apply_styles(&samples[i], NULL, 0)) || !vec3_is_finite(point));
    }
}

static void query(const Bsp *bsp, Arena *arena)
{
    const Box bounds = bsp->models[0].bounds;
    const Vec3 points[] = {
        vec3(0, 0, 30),
        vec3(-30, 20, 4),
        box_centre(bounds),
        bounds.mins,
        bounds.maxs,
        vec3(1e30f, 0, -1e30f),
        vec3(NAN, 0, INFINITY),
        bsp->vertex_count ? vec3_add(bsp->vertices[0], vec3(0, 0, 1)) : vec3(1, 1, 1),
    };
    uint8_t *row = arena_alloc(arena, visibility_row_size(bsp), 1);
    BakedLights lights = {0};
    baked_lights_read(&lights, bsp->entities);
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        trace(bsp, points[i], points[(i + 3) % COUNT_OF(points)]);
        look_and_light(bsp, points[i], i, row);
        assert_between(baked_lights_find_sources(&lights, bsp, points[i]).count, 1, LIGHT_SOURCES);
    }
    baked_lights_free(&lights);
    for (uint32_t i = 0; i < bsp->texture_count; i++)
        assert_true(bsp_texture_at(bsp, i, i % 2, 0.3 * i) < bsp->texture_count);
}

static void draw(FuzzScreen *screen, const Model *model)
{
    for (int frame = 0; frame < 2; frame++) {
        Scene *scene = fuzz_screen_begin(screen, frame ? model->bounds.mins : vec3(-40, 0, 30), frame);
        scene->world = model;
        for (uint32_t i = 0; i < size_min(model->bsp->model_count, MOST_MODELS); i++) {
            const SceneEntity entity = {.model = model,
                                        .submodel = i,
                                        .key = i,
                                        .angles = vec3(0, 30.0f * frame, 0),
                                        .scale = 1,
                                        .alpha = frame ? 0.5f : 1,
                                        .pose = frame};
            assert_true(array_push(&scene->entities, entity));
        }
        fuzz_screen_draw(screen);
    }
}

static BspSidecar sidecar(const char *name, Bytes *input, Arena *arena)
{
    const Bytes bytes = fuzz_part(input, arena);
    return (BspSidecar){bytes.size ? name : NULL, bytes};
}

static bool run(void *state, Bytes input, Arena *arena)
{
    BspFiles files = {"maps/a.bsp", fuzz_part(&input, arena)};
    files.lit = sidecar("maps/a.lit", &input, arena);
    files.ent = sidecar("maps/a.ent", &input, arena);
    files.vis = sidecar("id1.vis", &input, arena);
    files.lux = sidecar("maps/a.lux", &input, arena);
    bsp_entity_checksum(files.bytes);
    Bsp *bsp = ARENA_NEW(arena, Bsp, 1);
    Error error;
    if (!bsp_recognise(files.bytes) || !bsp_parse(&files, arena, bsp, &error))
        return false;
    walk_entities(bsp->entities);
    query(bsp, arena);
    const Model *model = built_model(model_of_bsp(bsp), files.name, arena);
    if (fuzz_screen_upload(state, model, files.bytes.size / 4 + bsp->entities[0]))
        draw(state, model);
    return true;
}

/* A room with a pool, a piece of sky, a fence and a door, in about 7 KB. */
static void build_room(BspBuilder *map)
{
    map->entities = "{ classname worldspawn _sunlight 99 } { classname light origin \"-8 0 40\" light 200 style 1 }";
    static const char *const names[] = {"+0wall", "*water", "sky1", "{fence", "+1wall", "+awall"};
    static const uint8_t pixels[16 * 8] = {255, 240, 1, 2};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        bsp_builder_texture(map, names[i], 16, 8, i < 5 ? pixels : NULL);
    const BuiltSurface wall = {0, {{0, {90, 60, 30}}}, 1}, water = {1, {{0, {9, 9, 9}}, {1}}, 2};
    const BuiltSurface fence = {3, {{0}, {1}, {2}, {32, {200}}}, 4};
    bsp_builder_box(map, (Box){vec3(-48, -32, 0), vec3(16, 32, 64)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(map, (Box){vec3(-48, -32, 0), vec3(16, 32, 8)}, CONTENTS_WATER, water);
    bsp_builder_quad(map, (const Vec3[]){{{8, 8, 40}}, {{9, 0, 40}}, {{9, 0, 20}}, {{8, 8, 20}}}, (BuiltSurface){2});
    bsp_builder_next_model(map);
    bsp_builder_box(map, (Box){vec3(0, 0, 0), vec3(8, 8, 8)}, CONTENTS_SOLID, fence);
}

static Bytes lump_of(Bytes file, BspLump lump)
{
    Reader in = reader_over(file);
    reader_seek(&in, 4 + 8 * (size_t)lump);
    const uint32_t offset = reader_u32(&in);
    return (Bytes){file.data + offset, reader_u32(&in)};
}

static void seed_sidecars(FuzzSeeds *seeds, BspBuilder *map, uint32_t lit_version, LuxelFormat format)
{
    const Bytes file = bsp_builder_bytes(map), vis = lump_of(file, LUMP_VIS), leafs = lump_of(file, LUMP_LEAFS);
    Writer lit = {0}, patch = {0};
    writer_put(&lit, "QLIT", 4);
    writer_u32(&lit, lit_version);
    writer_zeros(&lit, lump_of(file, LUMP_LIGHT).size * format);
    built_name(&patch, "a.bsp", 32);
    writer_u32(&patch, (uint32_t)(8 + vis.size + leafs.size));
    writer_u32(&patch, (uint32_t)vis.size);
    writer_put(&patch, vis.data, vis.size);
    writer_u32(&patch, (uint32_t)leafs.size);
    writer_put(&patch, leafs.data, leafs.size);
    const char *entities = "\xEF\xBB\xBF// a\r\n{ classname worldspawn /* b */ \"_fog\" \"1 2\n3\" }{\"a\" \"b\"}";
    const Bytes light = built_keep(&lit, &seeds->arena);
    FUZZ_SEED(seeds, file, light, bytes_of_text(entities), built_keep(&patch, &seeds->arena), light);
}

static void seed_extensions(FuzzSeeds *seeds, bool decoupled)
{
    static const uint8_t zeros[4096];
    BspBuilder map = {.grey_only = true};
    build_room(&map);
    const Bsp *plain = bsp_builder_model(&map)->bsp;
    Writer layouts = {0};
    for (const BspFace *face = plain->faces; face < plain->faces + plain->face_count; face++) {
        const BspMapping mapping = bsp_luxel_mapping(plain, face);
        writer_u32(&layouts, face->light_size[0] | (uint32_t)face->light_size[1] << 16);
        writer_u32(&layouts, face->first_luxel);
        for (int i = 0; i < 2; i++) {
            writer_vec3(&layouts, mapping.axes[i]);
            writer_f32(&layouts, mapping.offsets[i]);
        }
    }
    const Bytes each_face = {zeros, 4 * plain->face_count}, layout = built_keep(&layouts, &map.arena);
    assert_true(4 * plain->luxel_count <= sizeof zeros);
    bsp_builder_extension(&map, "LIGHTING_E5BGR9", (Bytes){zeros, 4 * plain->luxel_count});
    bsp_builder_extension(&map, decoupled ? "DECOUPLED_LM" : "LMOFFSET", decoupled ? layout : each_face);
    bsp_builder_extension(&map, decoupled ? "LMSTYLE16" : "LMSTYLE", each_face);
    bsp_builder_extension(&map, "LIGHTINGDIR", (Bytes){zeros, 3 * plain->luxel_count});
    Writer grid = grid_sample();
    bsp_builder_extension(&map, "LIGHTGRID_OCTREE", built_keep(&grid, &map.arena));
    FUZZ_SEED(seeds, bsp_builder_bytes(&map));
    bsp_builder_free(&map);
}

static void seed(void *state, FuzzSeeds *seeds)
{
    for (BuiltFormat format = BUILD_BSP29; format <= BUILD_2PSB; format++) {
        BspBuilder map = {.format = format, .has_vis = true, .luxel_size = format == BUILD_BSP2 ? 32 : 0};
        build_room(&map);
        FUZZ_SEED(seeds, bsp_builder_bytes(&map));
        if (format == BUILD_BSP29)
            seed_sidecars(seeds, &map, 1, LUXELS_RGB);
        if (format == BUILD_BSP2)
            seed_sidecars(seeds, &map, 0x10001, LUXELS_HDR);
        if (format == BUILD_BSP29)
            FUZZ_SEED(seeds, built_patched(bsp_builder_bytes(&map), 0, 0x51363420 /* " 46Q" */, &map.arena));
        bsp_builder_free(&map);
    }
    seed_extensions(seeds, false);
    seed_extensions(seeds, true);
}

const FuzzTarget fuzz_maps = {"maps", sizeof(FuzzScreen), fuzz_screen_open, fuzz_screen_close, seed, run};
