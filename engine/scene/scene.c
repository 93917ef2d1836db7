#include "engine/scene/scene.h"

void scene_begin(Scene *scene, int width, int height)
{
    scene->width = width;
    scene->height = height;
    scene->target = SCENE_INTO_WINDOW;
    scene->views.count = 0;
    scene->world = NULL;
    scene->fog = (SceneFog){0};
    scene->liquids = (LiquidAlphas){1, 1, 1, 1};
    scene->skybox = NULL;
    scene->has_sky_room = false;
    for (size_t style = 0; style < SCENE_LIGHT_STYLES; style++)
        scene->styles[style] = 1;

    scene->entities.count = 0;
    scene->lights.count = 0;
    scene->triangles.count = 0;
    scene->lines.count = 0;
    scene->bursts.count = 0;
    scene->effectinfo = NULL;
    scene->clear_particles = false;
    scene->overlay.count = 0;
}

void scene_free(Scene *scene)
{
    array_free(&scene->views);
    array_free(&scene->entities);
    array_free(&scene->lights);
    array_free(&scene->triangles);
    array_free(&scene->lines);
    array_free(&scene->bursts);
    array_free(&scene->overlay);
}

SceneView *scene_add_view(Scene *scene, SceneView view)
{
    view.first_entity = scene->entities.count;
    view.first_light = scene->lights.count;
    view.first_triangle = scene->triangles.count;
    return array_push(&scene->views, view) ? &scene->views.items[scene->views.count - 1] : NULL;
}

SceneEntities scene_view_entities(const Scene *scene, size_t index)
{
    const SceneView *view = &scene->views.items[index];
    const size_t end = index + 1 < scene->views.count ? view[1].first_entity : scene->entities.count;
    if (end <= view->first_entity)
        return (SceneEntities){0};
    return (SceneEntities){scene->entities.items + view->first_entity, end - view->first_entity};
}

SceneLights scene_view_lights(const Scene *scene, size_t index)
{
    const SceneView *view = &scene->views.items[index];
    const size_t end = index + 1 < scene->views.count ? view[1].first_light : scene->lights.count;
    if (end <= view->first_light)
        return (SceneLights){0};
    return (SceneLights){scene->lights.items + view->first_light, end - view->first_light};
}

SceneTriangles scene_view_triangles(const Scene *scene, size_t index)
{
    const SceneView *view = &scene->views.items[index];
    const size_t end = index + 1 < scene->views.count ? view[1].first_triangle : scene->triangles.count;
    if (end <= view->first_triangle)
        return (SceneTriangles){0};
    return (SceneTriangles){scene->triangles.items + view->first_triangle, end - view->first_triangle};
}

void scene_add_box(Scene *scene, Box box, Colour colour, bool through_walls)
{
    /* Each corner starts an edge along every axis on which it is low. */
    for (int corner = 0; corner < 8; corner++) {
        Vec3 from;
        for (int axis = 0; axis < 3; axis++)
            from.v[axis] = (corner >> axis & 1 ? box.maxs : box.mins).v[axis];
        for (int axis = 0; axis < 3; axis++) {
            Vec3 to = from;
            to.v[axis] = box.maxs.v[axis];
            if (!(corner >> axis & 1))
                (void)array_push(&scene->lines, (SceneLine){from, to, colour, through_walls});
        }
    }
}
