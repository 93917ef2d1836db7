#include "renderer_gl/lighting/shadow_maps.h"

enum { SMALLEST_SIDE = 16 };

void shadow_maps_free(ShadowMaps *maps, Gpu *gpu)
{
    glDeleteFramebuffers(MOST_SHADOW_SLOTS, maps->framebuffers);
    gpu_delete_texture(gpu, &maps->texture);
    *maps = (ShadowMaps){0};
}

static void create(ShadowMaps *maps, Gpu *gpu)
{
    gpu_edit_texture(gpu, GL_TEXTURE_2D_ARRAY, &maps->texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, SHADOW_COLUMNS * maps->side, SHADOW_ROWS * maps->side,
                 maps->layers, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glGenFramebuffers(maps->layers, maps->framebuffers);
    for (; maps->slots < maps->layers; maps->slots++) {
        glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffers[maps->slots]);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, maps->slots);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            log_warning(&gpu->log, "The driver cannot draw shadow maps: lower r_shadowsize or r_shadowlights");
            break;
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

bool shadow_maps_follow(ShadowMaps *maps, Gpu *gpu, const RenderSettings *settings)
{
    /* With no shadows, the shaders still need a texture of the right kind. */
    const int lights = int_clamp(settings->shadow_lights, 0, MOST_SHADOW_LIGHTS);
    const int side =
        int_clamp(lights ? settings->shadow_size : 0, SMALLEST_SIDE, gpu->limits.texture_size / SHADOW_COLUMNS);
    const int layers = render_settings_light_pixels(settings) ? lights + SPARE_SHADOW_SLOTS : 0;
    if (layers == maps->layers && (layers == 0 || side == maps->side))
        return false;
    shadow_maps_free(maps, gpu);
    *maps = (ShadowMaps){.side = side, .layers = layers};
    if (layers > 0)
        create(maps, gpu);
    return true;
}

static Rect enter_layer(const ShadowMaps *maps, const ShadowPlan *plan, size_t index)
{
    const ShadowView *view = &plan->views[index];
    if (index == 0 || view[-1].slot != view->slot)
        glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffers[view->slot]);
    const Rect rect = {view->side % SHADOW_COLUMNS * view->texels, view->side / SHADOW_COLUMNS * view->texels,
                       view->texels, view->texels};
    glScissor(rect.x, rect.y, rect.width, rect.height);
    return rect;
}

void shadow_maps_begin(const ShadowMaps *maps, Gpu *gpu, const ShadowPlan *plan)
{
    gpu_set_state(gpu, (DrawState){0});
    program_use_none(gpu);
    glEnable(GL_SCISSOR_TEST);
    /* What is nearer to a light than the near plane still blocks it. */
    glEnable(GL_DEPTH_CLAMP);
    for (size_t i = 0; i < plan->view_count; i++) {
        enter_layer(maps, plan, i);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

void shadow_maps_enter(const ShadowMaps *maps, const ShadowPlan *plan, size_t view)
{
    const Rect rect = enter_layer(maps, plan, view);
    glViewport(rect.x, rect.y, rect.width, rect.height);
}

void shadow_maps_end(void)
{
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
}
