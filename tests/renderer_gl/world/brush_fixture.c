#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

TestMap *test_map_create(GlFixture *gl, uint32_t slot)
{
    TestMap *map = ARENA_NEW(&gl->arena, TestMap, 1);
    assert_non_null(map);
    map->gl = gl;
    map->luxels = ARENA_NEW(&gl->arena, uint8_t, 3 * TEST_MAP_LUXELS);
    map->model = (Model){{slot, 1}, "maps/test.bsp", MODEL_BRUSH, .bsp = &map->bsp};
    map->bsp = (Bsp){
        .models = map->models,
        .leafs = map->leafs,
        .planes = map->planes,
        .faces = map->faces,
        .corners = map->corners,
        .vertices = map->vertices,
        .mappings = map->mappings,
        .textures = map->textures,
        .leaf_count = 2,
        .luxels = map->luxels,
        .luxel_format = LUXELS_RGB,
        .vis_leaf_count = 1,
        .clear_liquids = SURFACE_LIQUID,
    };
    test_map_submodel(map);
    return map;
}

uint32_t test_map_texture(TestMap *map, uint16_t kind, int width, int height, uint8_t index)
{
    assert_true(map->bsp.texture_count < TEST_MAP_ROOM);
    BspTexture *texture = &map->textures[map->bsp.texture_count];
    *texture = (BspTexture){.kind = kind, .width = width, .height = height};
    for (int level = 0; level < BSP_MIPS; level++) {
        const size_t size = (size_t)int_max(width >> level, 1) * (size_t)int_max(height >> level, 1);
        uint8_t *pixels = ARENA_NEW(&map->gl->arena, uint8_t, size);
        assert_non_null(pixels);
        texture->mips[level] = memset(pixels, index, size);
    }
    return map->bsp.texture_count++;
}

uint8_t *test_map_pixels(TestMap *map, uint32_t texture, int level)
{
    return (uint8_t *)map->textures[texture].mips[level];
}

uint32_t test_map_halves(TestMap *map, uint16_t kind, uint8_t left, uint8_t right)
{
    const uint32_t texture = test_map_texture(map, kind, 64, 64, right);
    for (int level = 0; level < BSP_MIPS; level++)
        for (size_t y = 0, side = 64U >> level; y < side; y++)
            memset(test_map_pixels(map, texture, level) + y * side, left, side / 2);
    return texture;
}

BspFace *test_map_face(TestMap *map, uint32_t texture, Vec3 corner, Vec3 across, Vec3 down)
{
    const uint32_t index = map->bsp.face_count++;
    assert_true(index < TEST_MAP_ROOM);
    BspModel *model = &map->models[map->bsp.model_count - 1];
    const Vec3 corners[4] = {corner, vec3_add(corner, across), vec3_add(vec3_add(corner, across), down),
                             vec3_add(corner, down)};
    for (uint32_t i = 0; i < 4; i++) {
        map->corners[4 * index + i] = 4 * index + i;
        map->vertices[4 * index + i] = corners[i];
        model->bounds = box_add_point(model->bounds, corners[i]);
    }
    const Vec3 s = vec3_normalize(across), t = vec3_normalize(down), normal = vec3_cross(t, s);
    map->planes[index] = (BspPlane){normal, vec3_dot(normal, corner), BSP_SLOPED};
    map->mappings[index] = (BspMapping){{s, t}, {-vec3_dot(s, corner), -vec3_dot(t, corner)}};
    map->faces[index] = (BspFace){
        .first_corner = 4 * index,
        .corner_count = 4,
        .plane = index,
        .texture = texture,
        .mapping = index,
        .flags = map->textures[texture].kind,
        .light_shift = 4,
        .light_size = {(uint16_t)(ceilf(vec3_length(across) / 16) + 1), (uint16_t)(ceilf(vec3_length(down) / 16) + 1)},
        .first_luxel = (uint32_t)map->bsp.luxel_count,
        .light_mapping = index,
    };
    model->face_count++;
    return &map->faces[index];
}

BspFace *test_map_panel(TestMap *map, uint32_t texture, float depth, Rect pixels)
{
    const float unit = depth / GL_FIXTURE_MIDDLE;
    return test_map_face(map, texture, vec3(depth, depth - (float)pixels.x * unit, depth - (float)pixels.y * unit),
                         vec3(0, -(float)pixels.width * unit, 0), vec3(0, 0, -(float)pixels.height * unit));
}

BspFace *test_map_wall(TestMap *map, uint32_t texture, float depth)
{
    return test_map_panel(map, texture, depth, (Rect){0, 0, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE});
}

uint8_t *test_map_light(TestMap *map, uint8_t style, uint8_t red, uint8_t green, uint8_t blue)
{
    BspFace *face = &map->faces[map->bsp.face_count - 1];
    const size_t count = (size_t)face->light_size[0] * face->light_size[1];
    uint8_t *luxels = map->luxels + 3 * map->bsp.luxel_count;
    map->bsp.luxel_count += count;
    assert_true(map->bsp.luxel_count <= TEST_MAP_LUXELS && face->style_count < BSP_FACE_STYLES);
    face->flags |= SURFACE_LIT;
    face->styles[face->style_count++] = style;
    for (size_t i = 0; i < count; i++)
        memcpy(luxels + 3 * i, (uint8_t[]){red, green, blue}, 3);
    return luxels;
}

uint32_t test_map_submodel(TestMap *map)
{
    assert_true(map->bsp.model_count < TEST_MAP_ROOM);
    map->models[map->bsp.model_count] = (BspModel){box_empty(), {~1, ~0, ~0}, map->bsp.face_count};
    return map->bsp.model_count++;
}

void test_map_show(TestMap *map, const Replacement *replacements)
{
    map->gl->scene.world = &map->model;
    gl_fixture_upload(map->gl, &map->model, replacements);
}

SceneEntity *test_map_entity(TestMap *map, uint32_t submodel)
{
    SceneEntity *entity = array_add(&map->gl->scene.entities, 1);
    assert_non_null(entity);
    *entity = (SceneEntity){&map->model, submodel, (uint32_t)map->gl->scene.entities.count, .scale = 1, .alpha = 1};
    return entity;
}

Image test_map_image(TestMap *map, int width, int height, Colour colour)
{
    Colour *pixels = ARENA_NEW(&map->gl->arena, Colour, (size_t)width * (size_t)height);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = colour;
    return (Image){width, height, IMAGE_RGBA, (const uint8_t *)pixels};
}
