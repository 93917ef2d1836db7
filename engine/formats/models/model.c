#include "engine/formats/models/model.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/skeletal.h"
#include "engine/formats/models/sprite.h"

Model model_of_bsp(const Bsp *bsp)
{
    const Box bounds = bsp->models[0].bounds;
    const float radius = vec3_length(box_reach(bounds));
    return (Model){.kind = MODEL_BRUSH, .bounds = bounds, .radius = radius, .bsp = bsp};
}

Model model_of_mdl(const Mdl *mdl)
{
    return (Model){.kind = MODEL_MDL,
                   .flags = mdl->flags,
                   .random_sync = mdl->random_sync,
                   .bounds = mdl->bounds,
                   .radius = mdl->radius,
                   .mdl = mdl};
}

Model model_of_sprite(const Sprite *sprite)
{
    return (Model){.kind = MODEL_SPRITE,
                   .random_sync = sprite->random_sync,
                   .bounds = sprite->bounds,
                   .radius = sprite->radius,
                   .sprite = sprite};
}

Model model_of_skeletal(const Skeletal *skeletal)
{
    return (Model){
        .kind = MODEL_SKELETAL, .bounds = skeletal->bounds, .radius = skeletal->radius, .skeletal = skeletal};
}
