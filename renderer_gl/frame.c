#include "renderer_gl/frame.h"

#include <string.h>

/* The block `Frame` in frame.glsl. */
typedef struct {
    float clip_rows[3][4];
    float eye[4], right[4], up[4], forward[4];
    float fog[4];
    float tone[4];
    float grade[4];
    float screen[4];
} FrameBlock;

static void set_vec4(float out[4], Vec3 xyz, float w)
{
    memcpy(out, xyz.v, sizeof xyz.v);
    out[3] = w;
}

void frame_tone(const Frame *frame, float tone[4])
{
    const float *tint = frame->view.tint;
    const float strength = float_clamp(tint[3], 0, 1), contrast = frame->settings->contrast;
    set_vec4(tone, vec3_scale(vec3(tint[0], tint[1], tint[2]), strength * contrast), (1 - strength) * contrast);
}

/* Under r_softemu the tone and the gamma come after the palette, as the view is put into the window. */
static bool shaders_apply_tone(const RenderSettings *settings)
{
    return settings->palette_look == PALETTE_LOOK_OFF;
}

Vec3 frame_clear_colour(const Frame *frame, const Gpu *gpu)
{
    const uint8_t *rgb = gpu->palette.colours[frame->settings->clear_colour & 255];
    Vec3 colour = vec3_scale(vec3(rgb[0], rgb[1], rgb[2]), 1.0f / 255);
    if (!shaders_apply_tone(frame->settings))
        return colour;
    float tone[4];
    frame_tone(frame, tone);
    for (int i = 0; i < 3; i++)
        colour.v[i] = powf(float_clamp(colour.v[i] * tone[3] + tone[i], 0, 1), frame->settings->gamma);
    return colour;
}

uint32_t frame_overlay_variant(const Scene *scene)
{
    return scene->settings->gamma != 1 ? VARIANT_GAMMA : 0;
}

uint32_t frame_variant(const Scene *scene)
{
    const RenderSettings *settings = scene->settings;
    if (!shaders_apply_tone(settings))
        return scene->fog.density > 0 ? VARIANT_FOG : 0;
    const uint32_t fog = VARIANT_FOG | (settings->dither ? VARIANT_DITHER : 0);
    const bool blooms = settings->bloom > 0 && settings->fullbrights;
    return (scene->fog.density > 0 ? fog : 0) | frame_overlay_variant(scene) | (blooms ? VARIANT_BLOOM : 0);
}

uint32_t frame_translucent_variant(const Scene *scene)
{
    const uint32_t variant = frame_variant(scene);
    return variant | (scene->settings->order_independent ? VARIANT_OIT : variant & VARIANT_BLOOM ? VARIANT_GLOWING : 0);
}

Rect frame_window_rect(const Frame *frame)
{
    Rect rect = frame->view.viewport;
    rect.y = frame->scene->height - rect.y - rect.height;
    return rect;
}

static void add_block(Frame *frame, const Gpu *gpu)
{
    const Scene *scene = frame->scene;
    const SceneFog *fog = frame->view.is_split ? &frame->view.fog : &scene->fog;
    const float log2_e = 1.44269504f, density = fog->density / 64;
    FrameBlock block = {
        .tone = {0, 0, 0, 1},
        .grade = {frame->settings->gamma, frame->settings->contrast, fog->density > 0 ? fog->sky : 0},
        .screen = {(float)frame->width, (float)frame->height, (float)scene->width, (float)scene->height},
    };
    set_vec4(block.clip_rows[0], vec3_scale(frame->axes.right, 1 / frame->slope_x), 0);
    set_vec4(block.clip_rows[1], vec3_scale(frame->axes.up, 1 / frame->slope_y), 0);
    set_vec4(block.clip_rows[2], frame->axes.forward, -2 * frame->near_plane);
    set_vec4(block.eye, frame->eye, (float)scene->time);
    set_vec4(block.right, frame->axes.right, frame->slope_x);
    set_vec4(block.up, frame->axes.up, frame->slope_y);
    set_vec4(block.forward, frame->axes.forward, 0);
    set_vec4(block.fog, fog->colour, -density * density * log2_e);
    if (shaders_apply_tone(frame->settings))
        frame_tone(frame, block.tone);
    if (!stream_put(&frame->stream, &block, sizeof block, (size_t)gpu->limits.uniform_alignment, &frame->block_offset))
        frame->block_offset = SIZE_MAX;
}

static float slope_of(float whole_angle)
{
    return tanf(radians(float_clamp(whole_angle, 1, 179)) / 2);
}

static void choose_view(Frame *frame, const Scene *scene, size_t index)
{
    const bool exists = index < scene->views.count;
    frame->view_index = index;
    frame->view = exists ? scene->views.items[index] : (SceneView){0};
    frame->entities = exists ? scene_view_entities(scene, index) : (SceneEntities){0};
    frame->scene_lights = exists ? scene_view_lights(scene, index) : (SceneLights){0};
}

void frame_begin(Frame *frame, Gpu *gpu, const Scene *scene, size_t view_index)
{
    choose_view(frame, scene, view_index);
    const SceneView *view = &frame->view;
    const int scale = int_max(scene->settings->scale, 1);
    frame->scene = scene;
    frame->window = gpu->window;
    frame->settings = scene->settings;
    frame->eye = view->origin;
    frame->axes = angles_to_axes(view->angles);
    frame->near_plane = view->near_plane > 0 ? view->near_plane : FRAME_NEAR_PLANE;
    frame->draws_world = scene->settings->draw_world && !view->omits_world;
    frame->slope_x = slope_of(view->fov_x);
    frame->slope_y = slope_of(view->fov_y);
    if (view->underwater && scene->settings->water_warp > WATER_WARP_RIPPLE) {
        const float sway = 0.03f * (float)sin(1.5 * scene->time);
        frame->slope_x *= 0.97f + sway;
        frame->slope_y *= 1.03f - sway;
    }
    frame->frustum = frustum_of_view(frame->eye, frame->axes, frame->slope_x, frame->slope_y);
    frame->width = int_max((view->viewport.width + scale - 1) / scale, 1);
    frame->height = int_max((view->viewport.height + scale - 1) / scale, 1);
    frame->variant = frame_variant(scene);
    frame->blend = BLEND_PREMULTIPLIED;
    frame->has_soft_particles = frame->has_reflections = false;
    frame->soft_depth = frame->opaque_colour = 0;
    frame->translucent.count = frame->places.count = frame->sheets.count = 0;
    pixel_lights_collect(&frame->lights, scene, frame->scene_lights, frame->eye, &frame->frustum);
    add_block(frame, gpu);
}

void frame_upload(Frame *frame, Gpu *gpu)
{
    stream_upload(gpu, &frame->stream);
    if (frame->block_offset != SIZE_MAX)
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, frame->stream.buffer, (GLintptr)frame->block_offset,
                          sizeof(FrameBlock));
}

void frame_free(Frame *frame)
{
    stream_free(&frame->stream);
    array_free(&frame->translucent);
    array_free(&frame->sorting_room);
    array_free(&frame->places);
    array_free(&frame->sheets);
}
