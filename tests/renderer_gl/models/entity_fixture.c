#include "tests/renderer_gl/models/entity_fixture.h"

#include "engine/formats/bsp/bsp.h"

GlFixture *entity_fixture_begin(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    gl->settings.texture_mode = TEXTURE_NEAREST;
    gl->model_settings = (ModelSettings){.gravity = 800,
                                         .fov = 90,
                                         .overbright = true,
                                         .smooth = true,
                                         .gun_fov_scale = 1,
                                         .skinning = "gpu",
                                         .particle_shape = PARTICLES_SQUARE,
                                         .max_particles = 2000000};
    return gl;
}

static void *keep(GlFixture *gl, const void *data, size_t size)
{
    void *copy = arena_copy(&gl->arena, data, size);
    assert_non_null(copy);
    return copy;
}

Image entity_strip(GlFixture *gl, const uint8_t *indices, int count)
{
    return (Image){count, 1, IMAGE_INDEXED, keep(gl, indices, (size_t)count)};
}

Model *entity_card(GlFixture *gl, uint32_t slot, Image skin)
{
    static const MdlPoint points[] = {{{0, 32, 32}}, {{0, 0, 32}},  {{0, 0, 0}},  {{0, 32, 0}},
                                      {{0, 64, 32}}, {{0, 32, 32}}, {{0, 32, 0}}, {{0, 64, 0}}};
    static const MdlVertex vertices[] = {{0, 0, 0}, {1, 1, 0}, {2, 1, 1}, {3, 0, 1}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const Mdl mdl = {.scale = vec3(1, 1, 1),
                     .origin = vec3(0, -16, -16),
                     .points = keep(gl, points, sizeof points),
                     .vertices = vertices,
                     .indices = indices,
                     .images = keep(gl, &skin, sizeof skin),
                     .point_count = 4,
                     .pose_count = 2,
                     .vertex_count = 4,
                     .triangle_count = 2,
                     .image_count = 1};
    const Model model = {{slot, 1}, "card", MODEL_MDL, .radius = 51, .mdl = keep(gl, &mdl, sizeof mdl)};
    Model *card = keep(gl, &model, sizeof model);
    entity_card_set_normal(card, vec3(0, 1, 0));
    return card;
}

void entity_card_set_normal(Model *card, Vec3 normal)
{
    for (int i = 0; i < 8; i++)
        ((MdlPoint *)card->mdl->points)[i].normal = mdl_nearest_normal(normal);
}

Model *entity_sprite(GlFixture *gl, uint32_t slot, Image image, SpriteOrientation orientation)
{
    const SpriteImage square = {image, -16, 16, 16, -16};
    const Sprite sprite = {orientation, .images = keep(gl, &square, sizeof square), .image_count = 1};
    const Model model = {{slot, 1}, "sprite", MODEL_SPRITE, .radius = 23, .sprite = keep(gl, &sprite, sizeof sprite)};
    return keep(gl, &model, sizeof model);
}

SceneEntity *entity_show(GlFixture *gl, const Model *model, Vec3 origin)
{
    SceneEntity *entity = array_add(&gl->scene.entities, 1);
    assert_non_null(entity);
    *entity = (SceneEntity){model,
                            .key = (uint32_t)gl->scene.entities.count,
                            .origin = origin,
                            .scale = 1,
                            .alpha = 1,
                            .light = HALF_LIGHT};
    return entity;
}

SceneEntity *entity_show_pane(GlFixture *gl, uint8_t index, Vec3 origin)
{
    const Model *card = entity_card(gl, index, STRIP(gl, index));
    gl_fixture_upload(gl, card, NULL);
    return entity_show(gl, card, origin);
}

void entity_give_floor(GlFixture *gl, float z, int8_t contents)
{
    static const BspModel whole = {.roots = {0}};
    const BspNode node = {{vec3(0, 0, 1), z, 2}, {~1, ~0}};
    const int8_t leafs[] = {contents, CONTENTS_EMPTY};
    const Bsp bsp = {.models = &whole, .hulls = {{keep(gl, &node, sizeof node), 1, keep(gl, leafs, sizeof leafs)}}};
    const Model world = {{0, 1}, "world", MODEL_BRUSH, .bsp = keep(gl, &bsp, sizeof bsp)};
    gl->scene.world = keep(gl, &world, sizeof world);
}

Box entity_drawn_area(const GlFixture *gl)
{
    Box area = box_empty();
    for (int y = 0; y < GL_FIXTURE_SIZE; y++) {
        for (int x = 0; x < GL_FIXTURE_SIZE; x++) {
            const Vec3 corner = vec3((float)x, (float)y, 0);
            if (vec3_length(gl_fixture_pixel(gl, x, y)) > 0)
                area = box_union(area, (Box){corner, vec3_add(corner, vec3(1, 1, 0))});
        }
    }
    return area;
}

int entity_drawn_pixels(const GlFixture *gl)
{
    return ALL_PIXELS - gl_fixture_count(gl, vec3(0, 0, 0), 0);
}
