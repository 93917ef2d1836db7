#include "renderer_gl/lighting/brush_casters.h"

enum { FENCE = 1 << 0 };
enum { UNIFORM_ROWS, UNIFORM_TEXTURE };

static const Shader shader = {"caster.vert", "caster.frag", {"FENCE"}, {"colours"}, {"rows", "material"}};

/* The world or an entity, as one view sees it. */
typedef struct {
    const BrushModel *model;
    float rows[3][4]; /* from its own space to clip x, y and w */
} Caster;

void brush_casters_warm_up(Gpu *gpu)
{
    program_warm(gpu, &shader, 0);
    program_warm(gpu, &shader, FENCE);
}

static const Program *begin(const Caster *caster, Gpu *gpu, uint32_t variant)
{
    const Program *program = program_use(gpu, &shader, variant);
    if (!program)
        return NULL;
    gpu_bind_vertex_array(gpu, caster->model->usual.mesh.vertex_array);
    gpu_set_state(gpu, (DrawState){.bias = BIAS_FARTHER});
    glUniform4fv(program->uniforms[UNIFORM_ROWS], 3, caster->rows[0]);
    return program;
}

static void draw_fence(const Caster *caster, Gpu *gpu, const BrushCluster *cluster)
{
    const BrushTextures *textures = &caster->model->usual.textures;
    const BrushTexture *texture = &textures->textures[cluster->group];
    const Program *program = begin(caster, gpu, FENCE);
    if (!program)
        return;
    /* An animated texture's scale and layer come from uniforms, not from the vertices. */
    if (brush_texture_animates(&caster->model->bsp->textures[cluster->group]))
        glUniform3f(program->uniforms[UNIFORM_TEXTURE], 1.0f / (float)texture->repeats[0],
                    1.0f / (float)texture->repeats[1], (float)texture->layer);
    else
        glUniform3f(program->uniforms[UNIFORM_TEXTURE], 1, 1, 0);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D_ARRAY, textures->arrays.items[texture->array].colour, SAMPLER_UNMIPPED);
    gpu_draw_elements(gpu, GL_UNSIGNED_INT, cluster->first_index, cluster->index_count, 1);
}

static Caster caster_of(const BrushModel *model, const SceneEntity *entity, const ShadowView *view)
{
    const BrushRecord placement = brush_place_entity(entity);
    Caster caster = {model};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int axis = 0; axis < 3; axis++)
                caster.rows[row][column] +=
                    view->rows[row].v[axis] * (placement.rows[axis][column] - (column == 3 ? view->origin.v[axis] : 0));
    return caster;
}

/* An entity was culled as a whole. Only the world is worth culling by cluster. */
static void draw_part(IndexRanges *ranges, const BrushModel *model, Gpu *gpu, const SceneEntity *entity,
                      const ShadowView *view)
{
    const BrushClusters *clusters = &model->usual.clusters;
    if (entity && entity->submodel >= clusters->parts.count)
        return;
    const BrushPart *part = &clusters->parts.items[entity ? entity->submodel : 0];
    if (!index_ranges_reserve(ranges, part->cluster_count))
        return;
    const Caster caster = caster_of(model, entity ? entity : &(SceneEntity){.scale = 1}, view);
    index_ranges_clear(ranges);
    for (uint32_t i = 0; i < part->cluster_count; i++) {
        const BrushCluster *cluster = &clusters->clusters.items[part->first_cluster + i];
        if (!entity && (brush_cluster_faces_away(cluster, view->origin) || !shadow_view_sees(view, cluster->bounds)))
            continue;
        const uint16_t kind = model->bsp->textures[cluster->group].kind;
        if (kind == SURFACE_FENCE)
            draw_fence(&caster, gpu, cluster);
        else if (!(kind & SURFACE_LIQUID))
            index_ranges_add(ranges, cluster->first_index, cluster->index_count);
    }
    if (ranges->counts.count > 0 && begin(&caster, gpu, 0))
        index_ranges_draw(ranges, gpu);
}

void brush_casters_draw(IndexRanges *ranges, const BrushModels *models, Gpu *gpu, const Frame *frame,
                        const ShadowView *view)
{
    const BrushModel *world = brush_models_find(models, frame->scene->world);
    if (world && frame->settings->draw_world)
        draw_part(ranges, world, gpu, NULL, view);
    for (size_t i = 0; i < view->caster_count; i++) {
        const SceneEntity *entity = frame->shadows->casters.items[view->first_caster + i];
        const BrushModel *model = brush_models_find(models, entity->model);
        if (model)
            draw_part(ranges, model, gpu, entity, view);
    }
}
