/* Plays an effect's layers: as bursts, decals, lights and sounds. */
#pragma once

#include "engine/client/effects/effectinfo_system.h"

/* The call's numbers must be finite. */
void layer_calls_play(EffectinfoSystem *effectinfo, uint32_t first_layer, const EffectCall *call);
void layer_calls_add_glow(const EffectinfoSystem *effectinfo, uint32_t first_layer, Vec3 origin, uint32_t entity,
                          Scene *scene);
/* Gives the burst its seed and its count, of which a fraction is kept for the layer's next. False if none is added. */
bool layer_calls_add_burst(EffectinfoSystem *effectinfo, EffectinfoBurst burst, float count);

/* The layers of an effect as it plays in one of the contents, which is given by its bit:
 *
 *     for (LayerWalk walk = layer_walk_begin(info, first, in); layer_walk_next(&walk);)
 *         use(walk.index, walk.layer); */
typedef struct {
    const EffectInfo *info;
    unsigned contents;
    uint32_t next, length;
    uint32_t index;
    const EffectLayer *layer;
} LayerWalk;

LayerWalk layer_walk_begin(const EffectInfo *info, uint32_t first_layer, unsigned contents);
bool layer_walk_next(LayerWalk *walk);
