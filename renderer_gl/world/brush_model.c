#include "renderer_gl/world/brush_model.h"

#include <stdlib.h>

static bool create_look(BrushModel *model, BrushLook *look, Gpu *gpu, const Replacement *replacements, Error *error)
{
    const Bsp *bsp = model->bsp;
    look->tried = true;
    look->ready = brush_textures_create(&look->textures, gpu, bsp, replacements, look == &model->software, error) &&
                  brush_clusters_create(&look->clusters, bsp, &look->textures, &gpu->jobs, error) &&
                  brush_mesh_create(&look->mesh, gpu, bsp, &look->clusters, &look->textures, &model->lightmaps, error);
    return look->ready;
}

static void free_look(BrushLook *look, Gpu *gpu)
{
    for (size_t i = 0; i < look->vis.count; i++)
        brush_vis_free(&look->vis.items[i], gpu);
    array_free(&look->vis);
    brush_mesh_free(&look->mesh, gpu);
    brush_chunks_free(&look->chunks);
    brush_clusters_free(&look->clusters);
    brush_textures_free(&look->textures, gpu);
}

static bool needs_directions(const Gpu *gpu, const ModelUpload *upload, const RenderSettings *settings)
{
    for (uint32_t i = 0; i < upload->model->bsp->texture_count; i++)
        if (normal_map_shows_in_baked_light(
                normal_map_kind(gpu, upload->replacements ? &upload->replacements[i] : NULL), settings))
            return true;
    return false;
}

BrushModel *brush_model_create(Gpu *gpu, const ModelUpload *upload, const RenderSettings *settings, Error *error)
{
    BrushModel *model = calloc(1, sizeof *model);
    if (model) {
        model->id = upload->model->id;
        model->bsp = upload->model->bsp;
        const LightmapExtras extras = {needs_directions(gpu, upload, settings), settings->ambient_occlusion};
        if (lightmaps_create(&model->lightmaps, gpu, model->bsp, extras, error) &&
            create_look(model, &model->usual, gpu, upload->replacements, error))
            return model;
    } else {
        error_write(error, ERROR_MEMORY, "out of memory");
    }
    error_prepend(error, "%s", upload->model->name);
    brush_model_destroy(model, gpu);
    return NULL;
}

void brush_model_destroy(BrushModel *model, Gpu *gpu)
{
    if (!model)
        return;
    free_look(&model->usual, gpu);
    free_look(&model->software, gpu);
    lightmaps_free(&model->lightmaps, gpu);
    occluders_free(&model->occluders);
    free(model);
}

BrushLook *brush_model_look(BrushModel *model, Gpu *gpu, const RenderSettings *settings)
{
    Error error;
    const bool software = render_settings_use_colormap(settings);
    if (software && !model->software.tried && !create_look(model, &model->software, gpu, NULL, &error))
        log_warning(&gpu->log, "r_softemu: %s", error.text);
    return software && model->software.ready ? &model->software : &model->usual;
}

void brush_model_prepare_occlusion(BrushModel *model, Gpu *gpu, const RenderSettings *settings)
{
    BrushLook *look = brush_model_look(model, gpu, settings);
    occluders_find(&model->occluders, model->bsp, &gpu->jobs);
    brush_chunks_create(&look->chunks, model->bsp, &look->clusters, gpu);
}
