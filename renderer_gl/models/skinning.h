/* The skeletal poses of one frame. Entities in the same pose share one.
 *
 * On the GPU, a pose becomes a palette: 3 × vec4 for each joint. The GPU builds those itself, by transform feedback
 * from the model's keyframes, so the CPU sends 12 bytes for a whole pose. Palettes lie end to end, and a draw sees as
 * many as fit in one uniform block. On the CPU, a pose becomes skinned vertices. A zeroed Skinning is ready. */
#pragma once

#include "engine/formats/models/skeletal.h"
#include "renderer_gl/models/model_store.h"

enum { SKINNING_WIDE_BLOCK = 65536, SKINNING_NARROW_BLOCK = 16384 };

typedef struct {
    const StoredModel *stored;
    CyclePoint point;
    float depth; /* of the first entity that asked for it */
    bool on_gpu, placed;
    uint32_t offset; /* into `palettes` or `vertices` */
} Posing;

typedef struct {
    ARRAY(Posing) posings;
    ARRAY(uint32_t) table;              /* a hash of them: index + 1, or 0 */
    ARRAY(uint32_t) for_gpu;            /* indices, in the order of their palettes */
    ARRAY(uint32_t) for_cpu;            /* likewise, of their vertices */
    ARRAY(JointMatrix) scratch;         /* a palette for each job */
    size_t palette_bytes, vertex_bytes; /* placed in this frame */
    size_t most;
    uint32_t window; /* the start of the uniform block that holds the last palette placed */
    size_t requests; /* their place in the frame's stream */
    GLuint palettes, vertices, vertex_array;
    size_t palette_capacity, vertex_capacity;
} Skinning;

/* Where a draw finds a pose. */
typedef struct {
    uint32_t offset; /* to bind; instances with the same one can be drawn together */
    uint32_t row;    /* on the GPU: the palette's first vec4 from there */
} PosePlace;

bool skinning_is_forced_to_cpu(const ModelSettings *settings);
bool skinning_uses_gpu(const Gpu *gpu, const StoredModel *stored, const ModelSettings *settings);
size_t skinning_block_size(const Gpu *gpu);
void skinning_warm_up(Gpu *gpu);

/* In each frame, in this order. skinning_find may then be asked for `most` different poses. */
void skinning_begin(Skinning *skinning, size_t most);
/* False when memory runs out. */
bool skinning_find(Skinning *skinning, Posing wanted, uint32_t *index);
/* Call it in the order of drawing, so that neighbours share a block. */
PosePlace skinning_place(Skinning *skinning, const Gpu *gpu, uint32_t index);
/* Does the CPU's part. False if memory ran out, and then no pose may be drawn. */
bool skinning_prepare(Skinning *skinning, Gpu *gpu, Frame *frame);
void skinning_build_palettes(Skinning *skinning, Gpu *gpu, const Frame *frame);
/* Binds the model's vertex array, and the pose at a PosePlace's offset. */
void skinning_bind(const Skinning *skinning, Gpu *gpu, const Posing *posing, uint32_t offset);

void skinning_free(Skinning *skinning, Gpu *gpu);
