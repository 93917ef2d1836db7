#include "renderer_gl/lighting/model_shadows.h"

#include "engine/world/polygon.h"
#include "renderer_gl/frame.h"
#include "renderer_gl/world/brush_cull.h"

/* In a model's radii: how far away its light is taken to be, half the side of its tile, and its shadow's length. */
#define LIGHT_DISTANCE 8.0f
#define TILE_REACH 1.15f
#define SHADOW_LENGTH 3.0f
/* The sine of the lowest angle that light comes from. Lower lights would draw shadows out to nothing. */
#define LOWEST_LIGHT 0.6f
#define FARTHEST 1400.0f
#define SMALLEST_RADIUS 10.0f
#define LARGEST_RADIUS 400.0f
#define DARKEST 0.72f
#define DARKEST_AT_FEET 0.5f
/* No wider than a body and a thin wall together, so that it does not show beyond the wall. */
#define WIDEST_FEET 26.0f

/* A shadow's search ends after this many nodes and faces, and a face with more corners takes no shadow. */
enum { MOST_VISITS = 4096, MOST_CORNERS = 64, VOLUME_PLANES = 6 };

/* The box that one model's shadow lies in. */
typedef struct {
    ModelShadows *shadows;
    const ModelShadow *caster;
    Vec3 eye, origin, feet;
    Vec3 axes[3]; /* the third points away from the light */
    Box extent;   /* along them, from the origin */
    Box bounds;
    float darkness, occlusion, feet_radius;
    int visits;
} Volume;

static float radius_of(const SceneEntity *entity)
{
    return entity->model->radius * entity->scale;
}

static bool casts(const Frame *frame, const SceneEntity *entity)
{
    const Model *model = entity->model;
    return (model->kind == MODEL_MDL || model->kind == MODEL_SKELETAL) &&
           !(entity->flags & (ENTITY_WEAPON | ENTITY_NO_SHADOW)) && radius_of(entity) >= SMALLEST_RADIUS &&
           radius_of(entity) <= LARGEST_RADIUS &&
           frustum_sees_sphere(&frame->frustum, entity->origin, SHADOW_LENGTH * radius_of(entity));
}

static void keep_if_near(ModelShadows *shadows, ModelShadow caster)
{
    if (!(caster.distance < FARTHEST) ||
        (shadows->count > MOST_MODEL_SHADOWS && caster.distance >= shadows->casters[MOST_MODEL_SHADOWS].distance))
        return;
    shadows->count = size_min(shadows->count + 1, MOST_MODEL_SHADOWS + 1);
    size_t at = shadows->count - 1;
    for (; at > 0 && shadows->casters[at - 1].distance > caster.distance; at--)
        shadows->casters[at] = shadows->casters[at - 1];
    shadows->casters[at] = caster;
}

static ReceiverVertex vertex_at(const Volume *volume, Vec3 offset, float facing)
{
    const ShadowView *view = &volume->caster->view;
    const Vec3 point = vec3_add(volume->origin, offset), from_light = vec3_sub(point, view->origin);
    return (ReceiverVertex){
        vec3_sub(point, volume->eye),
        volume->darkness * float_clamp(4 * facing - 0.4f, 0, 1),
        vec3(vec3_dot(from_light, view->rows[0]), vec3_dot(from_light, view->rows[1]),
             vec3_dot(from_light, view->rows[2])),
        vec3_dot(offset, volume->axes[2]) / volume->extent.maxs.z,
        vec3_scale(vec3_sub(point, volume->feet), 1 / volume->feet_radius),
        volume->occlusion,
    };
}

static Vec3 transform(const BrushRecord *placement, Vec3 vector, float w)
{
    Vec3 placed = vector;
    for (int i = 0; placement && i < 3; i++) {
        const float *row = placement->rows[i];
        placed.v[i] = vec3_dot(vector, vec3(row[0], row[1], row[2])) + w * row[3];
    }
    return placed;
}

/* `placement` is NULL for the world. */
static void add_face(Volume *volume, const Bsp *bsp, const BspFace *face, const BrushRecord *placement)
{
    if (face->flags & (SURFACE_SKY | SURFACE_LIQUID | SURFACE_FENCE) || face->corner_count > MOST_CORNERS)
        return;
    const float facing = -vec3_dot(transform(placement, bsp_face_normal(bsp, face), 0), volume->axes[2]);
    if (facing <= 0)
        return;
    enum { ROOM = MOST_CORNERS + VOLUME_PLANES + 1 };
    Vec3 corners[ROOM], clipped[ROOM];
    size_t count = face->corner_count;
    for (size_t i = 0; i < count; i++)
        corners[i] =
            vec3_sub(transform(placement, bsp->vertices[bsp->corners[face->first_corner + i]], 1), volume->origin);
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        count = polygon_clip(corners, count, volume->axes[axis], volume->extent.maxs.v[axis], clipped, ROOM);
        count = polygon_clip(clipped, count, vec3_scale(volume->axes[axis], -1), -volume->extent.mins.v[axis], corners,
                             ROOM);
    }
    ReceiverVertex *out = count >= 3 ? array_add(&volume->shadows->vertices, 3 * (count - 2)) : NULL;
    for (size_t i = 2; out && i < count; i++, out += 3) {
        out[0] = i == 2 ? vertex_at(volume, corners[0], facing) : out[-3];
        out[1] = i == 2 ? vertex_at(volume, corners[1], facing) : out[-1];
        out[2] = vertex_at(volume, corners[i], facing);
    }
}

static void add_faces(Volume *volume, const Bsp *bsp, uint32_t first, uint32_t count, const BrushRecord *placement)
{
    for (uint32_t i = 0; i < count && volume->visits++ < MOST_VISITS; i++)
        add_face(volume, bsp, &bsp->faces[first + i], placement);
}

static void add_world(Volume *volume, const Bsp *bsp)
{
    const Vec3 centre = box_centre(volume->bounds),
               half = vec3_scale(vec3_sub(volume->extent.maxs, volume->extent.mins), 0.5f);
    int32_t stack[BSP_MAX_DEPTH + 2];
    size_t depth = 0;
    stack[depth++] = bsp->models[0].roots[0];
    while (depth > 0 && volume->visits++ < MOST_VISITS) {
        const int32_t at = stack[--depth];
        if (at < 0)
            continue;
        const BspNode *node = &bsp->hulls[0].nodes[at];
        const float height = vec3_dot(node->plane.normal, centre) - node->plane.distance;
        float reach = 0;
        for (int axis = 0; axis < 3; axis++)
            reach += fabsf(vec3_dot(node->plane.normal, volume->axes[axis])) * half.v[axis];
        if (fabsf(height) <= reach) {
            add_faces(volume, bsp, bsp->node_faces[at].first_face, bsp->node_faces[at].face_count, NULL);
            stack[depth++] = node->children[height >= 0];
        }
        stack[depth++] = node->children[height < 0];
    }
}

static void add_brushes(Volume *volume)
{
    for (size_t i = 0; i < volume->shadows->brushes.count; i++) {
        const SceneEntity *entity = volume->shadows->brushes.items[i];
        if (!box_overlaps(shadow_caster_bounds(entity), volume->bounds))
            continue;
        const BspModel *model = &entity->model->bsp->models[entity->submodel];
        const BrushRecord placement = brush_place_entity(entity);
        add_faces(volume, entity->model->bsp, model->first_face, model->face_count, &placement);
    }
}

static void shape_volume(Volume *volume, const SceneEntity *entity)
{
    Vec3 to_light = vec3_normalize(entity->to_light);
    const float level = sqrtf(to_light.x * to_light.x + to_light.y * to_light.y);
    to_light.z = float_max(fabsf(to_light.z), LOWEST_LIGHT * level / sqrtf(1 - LOWEST_LIGHT * LOWEST_LIGHT)) + 1e-3f;
    volume->axes[2] = vec3_scale(vec3_normalize(to_light), -1);
    volume->axes[0] = vec3_normalize(vec3_cross(volume->axes[2], vec3(1, 0, 0)));
    volume->axes[1] = vec3_cross(volume->axes[2], volume->axes[0]);
    const float radius = radius_of(entity), side = TILE_REACH * radius;
    volume->origin = entity->origin;
    volume->extent = (Box){vec3(-side, -side, -radius / 2), vec3(side, side, SHADOW_LENGTH * radius)};
    volume->bounds = box_empty();
    for (int corner = 0; corner < 8; corner++) {
        Vec3 point = entity->origin;
        for (int axis = 0; axis < 3; axis++)
            point = vec3_add_scaled(point, volume->axes[axis],
                                    (corner >> axis & 1 ? volume->extent.maxs : volume->extent.mins).v[axis]);
        volume->bounds = box_add_point(volume->bounds, point);
    }
    /* A flying thing has no feet on the floor, and what would be its feet reach nothing. */
    const float sole = entity->origin.z + entity->model->bounds.mins.z * entity->scale;
    volume->feet = vec3(entity->origin.x, entity->origin.y, float_max(sole, entity->floor_z));
    volume->feet_radius = float_min(0.7f * radius, WIDEST_FEET);
}

/* The volume's near end fills the tile, less a margin for the blur. */
static ShadowView view_of(const Volume *volume, size_t tile)
{
    const float distance = LIGHT_DISTANCE * radius_of(volume->caster->entity);
    const float zoom = 0.9f * (distance + volume->extent.mins.z) / volume->extent.maxs.x;
    const float tiles[2] = {2 * MODEL_SHADOW_COLUMNS, MODEL_SHADOW_ROWS};
    const size_t place[2] = {tile % MODEL_SHADOW_COLUMNS, tile / MODEL_SHADOW_COLUMNS};
    ShadowView view = {vec3_add_scaled(volume->origin, volume->axes[2], -distance), .rows[2] = volume->axes[2]};
    for (int i = 0; i < 2; i++)
        view.rows[i] = vec3_add_scaled(vec3_scale(volume->axes[i], zoom / tiles[i]), volume->axes[2],
                                       (float)(2 * place[i] + 1) / tiles[i] - 1);
    return view;
}

static void find_casters(ModelShadows *shadows, const Frame *frame)
{
    for (size_t i = 0; i < frame->entities.count; i++) {
        const SceneEntity *entity = &frame->entities.items[i];
        if (casts(frame, entity))
            keep_if_near(shadows, (ModelShadow){entity, vec3_length(vec3_sub(entity->origin, frame->eye))});
        else if (entity->model->kind == MODEL_BRUSH && entity->alpha >= 1 &&
                 entity->submodel < entity->model->bsp->model_count)
            (void)array_push(&shadows->brushes, entity);
    }
}

void model_shadows_plan(ModelShadows *shadows, const Frame *frame)
{
    const RenderSettings *settings = frame->settings;
    shadows->count = shadows->vertices.count = shadows->brushes.count = 0;
    if (!(settings->model_shadows > 0 || settings->ambient_occlusion) || !frame->scene->world ||
        !settings->draw_world || !settings->draw_entities || settings->unlit)
        return;
    find_casters(shadows, frame);
    const float farthest = shadows->count > MOST_MODEL_SHADOWS ? shadows->casters[--shadows->count].distance : FARTHEST;
    size_t kept = 0;
    for (size_t i = 0; i < shadows->count; i++) {
        ModelShadow *caster = &shadows->casters[kept];
        *caster = shadows->casters[i];
        const SceneEntity *entity = caster->entity;
        const float strength = entity->alpha * float_min(4 * (1 - caster->distance / (farthest + 1)), 1);
        Volume volume = {shadows, caster, frame->eye};
        volume.darkness =
            strength * settings->model_shadows * DARKEST * (0.55f + 0.45f * vec3_length(entity->to_light));
        volume.occlusion = settings->ambient_occlusion ? strength * DARKEST_AT_FEET : 0;
        shape_volume(&volume, entity);
        if (!frustum_sees_box(&frame->frustum, volume.bounds))
            continue;
        caster->view = view_of(&volume, kept);
        const size_t before = shadows->vertices.count;
        add_world(&volume, frame->scene->world->bsp);
        add_brushes(&volume);
        kept += shadows->vertices.count > before;
    }
    shadows->count = kept;
}

void model_shadows_free(ModelShadows *shadows)
{
    array_free(&shadows->vertices);
    array_free(&shadows->brushes);
}
