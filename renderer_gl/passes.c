#include "renderer_gl/lighting/corona_pass.h"
#include "renderer_gl/lighting/model_shadow_pass.h"
#include "renderer_gl/models/model_pass.h"
#include "renderer_gl/models/sprite_pass.h"
#include "renderer_gl/models/triangle_pass.h"
#include "renderer_gl/particles/effectinfo_pass.h"
#include "renderer_gl/particles/gpu_particle_pass.h"
#include "renderer_gl/particles/particle_pass.h"
#include "renderer_gl/post/bloom_pass.h"
#include "renderer_gl/post/line_pass.h"
#include "renderer_gl/post/overlay_pass.h"
#include "renderer_gl/world/brush_pass.h"

const PassType *pass_type_at(size_t index)
{
    static const PassType *const types[] = {
        &brush_pass,      &model_shadow_pass, &model_pass,  &sprite_pass, &triangle_pass, &gpu_particle_pass,
        &effectinfo_pass, &particle_pass,     &corona_pass, &line_pass,   &bloom_pass,    &overlay_pass,
    };
    return index < COUNT_OF(types) ? types[index] : NULL;
}
