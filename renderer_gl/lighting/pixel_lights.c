#include "renderer_gl/lighting/pixel_lights.h"

#include "renderer_gl/lighting/light_slabs.h"

/* A luxel of half of 255 leaves a texture at its own brightness. */
#define LUXEL (2.0f / 255)
/* Shadows are looked up this many of their texels off the surface, so that it does not shadow itself. */
#define SHADOW_LIFT 1.5f
/* The share of the diffuse light that pays for generated highlights. A pack's own are added, as its artist meant. */
#define GUESSED_GLOSS_COST 0.2f

/* With no more lights than this in a draw, every pixel tries them all. */
enum { FEW_IN_A_DRAW = 4, SLABS = 64 };

/* As interaction.glsl reads it. */
typedef struct {
    Vec3 from_eye;
    float radius;
    Vec3 colour;
    float shadow; /* negative if the light has neither shadows nor a cone */
    Vec3 cone;
    float cone_offset;
    float layer, share_of_layer, inset, lift;
} LightUniform;

static void insert(PixelLights *lights, PixelLight light)
{
    size_t at = lights->count;
    lights->count = size_min(at + 1, MOST_PIXEL_LIGHTS);
    for (; at > 0 && lights->items[at - 1].distance > light.distance; at--)
        if (at < MOST_PIXEL_LIGHTS)
            lights->items[at] = lights->items[at - 1];
    if (at < MOST_PIXEL_LIGHTS)
        lights->items[at] = light;
}

void pixel_lights_collect(PixelLights *lights, const Scene *scene, SceneLights candidates, Vec3 eye,
                          const Frustum *frustum)
{
    const RenderSettings *settings = scene->settings;
    lights->count = 0;
    lights->used = 0;
    lights->eye = eye;
    lights->gloss = settings->gloss;
    lights->gloss_power = float_max(settings->gloss_power, 1);
    if (!render_settings_light_pixels(settings) || !settings->dynamic_lights || settings->unlit)
        return;
    for (size_t i = 0; i < candidates.count; i++) {
        const SceneLight *light = &candidates.items[i];
        if (light->radius > 0 && (light->is_map_light || !scene->model_settings->flash_blend) &&
            frustum_sees_sphere(frustum, light->origin, light->radius))
            insert(lights, (PixelLight){*light, vec3_length(vec3_sub(light->origin, lights->eye))});
    }
}

/* Whether a spotlight's cone reaches the sphere round the box. */
static bool shines_towards(const SceneLight *light, Box box)
{
    if (vec3_equal(light->direction, vec3(0, 0, 0)))
        return true;
    const Vec3 half = vec3_scale(vec3_sub(box.maxs, box.mins), 0.5f);
    const Vec3 offset = vec3_sub(vec3_add(box.mins, half), light->origin);
    const float along = vec3_dot(offset, light->direction), aside = vec3_length(vec3_cross(offset, light->direction));
    return aside * light->cone - along * sqrtf(1 - light->cone * light->cone) < vec3_length(half);
}

LightSet pixel_lights_reaching(const PixelLights *lights, Box box)
{
    LightSet set = 0;
    for (size_t i = 0; i < lights->count; i++) {
        const SceneLight *light = &lights->items[i].source;
        const Vec3 gap = box_gap(box, light->origin);
        set |= (LightSet)(vec3_dot(gap, gap) < light->radius * light->radius && shines_towards(light, box)) << i;
    }
    return set;
}

uint32_t pixel_lights_switches(LightSet set, NormalMapKind normal_map, const RenderSettings *settings)
{
    const uint32_t lit = set == 0 ? 0 : set & (set - 1) ? PIXEL_LIGHT_LIST : PIXEL_ONE_LIGHT;
    if (normal_map_shows_in_baked_light(normal_map, settings))
        return lit | PIXEL_BUMPED | PIXEL_DIRECTED;
    return lit && normal_map != NORMAL_MAP_NONE ? lit | PIXEL_BUMPED : lit;
}

static LightUniform uniform_of(const PixelLights *lights, const PixelLight *light)
{
    const SceneLight *source = &light->source;
    LightUniform out = {vec3_sub(source->origin, lights->eye), source->radius, vec3_scale(source->colour, LUXEL), -1,
                        .cone_offset = 1};
    if (!vec3_equal(source->direction, vec3(0, 0, 0))) {
        const float steepness = 1 / float_max(1 - source->cone, 1e-5f);
        out.cone = vec3_scale(source->direction, -steepness);
        out.cone_offset = 1 - steepness;
        out.shadow = 0;
    }
    if (light->shadow > 0) {
        out.shadow = light->shadow;
        out.layer = (float)light->layer;
        out.share_of_layer = (float)light->side / (float)lights->shadow_side;
        out.inset = shadow_inset(light->side) / 2;
        out.lift = SHADOW_LIFT * 2 / (float)light->side;
    }
    return out;
}

/* A slab's mask for each axis, side by side. With few lights there is one slab, which has them all. */
static void bind_slabs(const Program *program, const LightUniform *uniforms, int count)
{
    uint32_t masks[SLABS][3] = {0};
    Vec3 scales_and_offsets[2] = {0};
    const bool few = count <= FEW_IN_A_DRAW;
    Box reach = box_empty();
    for (int i = 0; i < count; i++)
        reach = box_union(reach, box_grow((Box){uniforms[i].from_eye, uniforms[i].from_eye}, uniforms[i].radius));
    for (int axis = 0; axis < 3; axis++) {
        const LightSlabs slabs = few ? (LightSlabs){0} : light_slabs_fit(reach.mins.v[axis], reach.maxs.v[axis], SLABS);
        scales_and_offsets[0].v[axis] = slabs.scale;
        scales_and_offsets[1].v[axis] = slabs.offset;
        for (int i = 0; i < count; i++) {
            const SlabRange range =
                few ? (SlabRange){0} : light_slabs_reached(slabs, uniforms[i].from_eye.v[axis], uniforms[i].radius);
            for (int slab = range.first; slab <= range.last; slab++)
                masks[slab][axis] |= 1U << i;
        }
    }
    glUniform3uiv(program->uniforms[UNIFORM_SLAB_MASKS], few ? 1 : SLABS, masks[0]);
    glUniform3fv(program->uniforms[UNIFORM_SLAB_AXES], 2, (const GLfloat *)scales_and_offsets);
}

void pixel_lights_bind(const PixelLights *lights, Gpu *gpu, const Program *program, LightSet set,
                       NormalMapKind normal_map)
{
    if (!(program->variant & PIXEL_ANY))
        return;
    LightUniform uniforms[MOST_LIGHTS_IN_A_DRAW];
    GLsizei count = 0;
    for (size_t i = 0; i < lights->count && count < MOST_LIGHTS_IN_A_DRAW; i++)
        if (light_set_has(set, i))
            uniforms[count++] = uniform_of(lights, &lights->items[i]);
    const float given_up = normal_map == NORMAL_MAP_GUESSED ? GUESSED_GLOSS_COST * lights->gloss : 0;
    glUniform3f(program->uniforms[UNIFORM_GLOSS], lights->gloss, lights->gloss_power, given_up);
    if (program->variant & PIXEL_LIGHT_LIST)
        bind_slabs(program, uniforms, count);
    if (count == 0)
        return;
    glUniform4fv(program->uniforms[UNIFORM_PIXEL_LIGHTS], 4 * count, (const GLfloat *)uniforms);
    gpu_bind_texture(gpu, UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, lights->shadow_texture, SAMPLER_SHADOW);
}
