/* MDL, MD3 and skeletal models as the GPU holds them. A zeroed ModelStore is empty and ready. */
#pragma once

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/models/lod/lod_build.h"
#include "renderer_gl/models/model_instance.h"
#include "renderer_gl/models/model_skin.h"

/* Poses lie one after another in a texture this wide. */
enum { POSE_TEXTURE_WIDTH = 1024 };

enum { MOST_GPU_JOINTS = 256 };

/* Triangles that have one skin. The count may be 0. */
typedef struct {
    uint32_t first_triangle, triangle_count;
    uint32_t skin;
    uint32_t joined_meshes; /* those after its own that it draws too */
} ModelPart;

typedef struct BakedModel BakedModel;

typedef struct {
    Handle id;
    const Model *model;
    bool has_soft_skin;
    bool is_reusable;  /* by a later level */
    int normal_maps;   /* the Gpu's settings for them, when its skins were made */
    int releases_left; /* before the shelf drops it */
    bool is_flame;     /* one of the game's fires, whose skin is not all fullbright but should look it */
    GLuint vertex_array, vertices, indices;
    GLenum index_type;
    GLuint skinned_array; /* for vertices that the CPU has posed */
    GLuint poses;         /* 0 for a skeleton that the GPU cannot pose */
    GLuint normals;       /* the store's table for its points */
    uint32_t point_count; /* in each pose of an MDL or MD3; 0 for a model that a skeleton poses */
    uint32_t pose_count;  /* of those, as many as the texture could hold */
    PointGrid grid;

    ModelSkin *skins;
    ModelPart *parts; /* part_count for each of an entity's possible skins */
    uint32_t skin_count, part_count, triangle_count;

    /* Their triangles follow the full mesh's in `indices`, and are counted from the end of those. */
    LodLevel *levels;
    uint32_t level_count;
    BakedModel *baked;      /* or NULL */
    uint32_t distant_draws; /* these three are for lod_queue.h */
    float wanted_tolerance;
    bool levels_begun;
} StoredModel;

/* A skeletal model as lod_bake.h stores it. */
struct BakedModel {
    StoredModel twin; /* it owns its vertices, vertex array and poses, and borrows the rest */
    float blend_errors[];
};

typedef struct {
    ARRAY(StoredModel) models; /* by slot */
    ARRAY(StoredModel) shelf;  /* by slot too: those of earlier levels, whose Model may be gone */
    GLuint mdl_normals, md3_normals;
} ModelStore;

/* The attributes that each vertex array expects to be pointed at ModelInstances. */
extern const VertexLayout model_instance_layout;

/* NULL when memory runs out. Earlier models may move. */
StoredModel *model_store_add(ModelStore *store, Gpu *gpu, const ModelUpload *upload);
/* NULL if it was not added. */
StoredModel *model_store_find(const ModelStore *store, const Model *model);
void model_store_free(ModelStore *store, Gpu *gpu);

/* The rest is for model_shelf.c and lod_upload.c. */

void model_store_drop(StoredModel *stored, Gpu *gpu);

/* Rewrites indices in place as the model's index_type, and returns the size of one. */
size_t model_store_pack_indices(const StoredModel *stored, uint32_t *indices, size_t count);
/* Gives a skeletal model vertices that are posed as an MDL's are, from finer points. False when memory runs out. */
bool model_store_upload_keyframes(ModelStore *store, StoredModel *stored, Gpu *gpu, const KeyframePoint *points,
                                  Arena *scratch);
void model_store_drop_baked(StoredModel *stored, Gpu *gpu);
