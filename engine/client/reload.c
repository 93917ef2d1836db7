#include "engine/client/reload.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/connection.h"
#include "engine/formats/bsp/bsp.h"

static void forget_light(Game *game)
{
    for (size_t i = 0; i < game->entities.all.count; i++)
        game->entities.all.items[i].light.valid = false;
    for (size_t i = 0; i < game->statics.all.count; i++)
        game->statics.all.items[i].light.valid = false;
    game->player.weapon_light.valid = false;
}

/* The level refers to the map's models and leafs by number. */
static bool is_same_build(const Bsp *a, const Bsp *b)
{
    return a->model_count == b->model_count && a->leaf_count == b->leaf_count && a->vis_leaf_count == b->vis_leaf_count;
}

static void reload_world(Game *game)
{
    Media *media = &game->media;
    Assets *assets = game->services->assets;
    const Model *old = media->world;
    Error ignored;
    const Model *world = assets_acquire_model(assets, old->name, &ignored);
    if (!world || world->kind != MODEL_BRUSH || !is_same_build(world->bsp, old->bsp)) {
        assets_release_model(assets, world);
        return;
    }
    for (size_t i = 1; i < media->held.models.count; i++)
        if (i == 1 || media->held.models.items[i].inline_brush)
            media->held.models.items[i].model = world;
    media->world = world;
    if (game->effects.effectinfo.world)
        game->effects.effectinfo.world = world;
    assets_release_model(assets, old);
    forget_light(game);
}

static void reload_models(Assets *assets, MediaModel *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        MediaModel *entry = &entries[i];
        const bool is_a_file = entry->model && entry->name && !entry->inline_brush;
        const Model *model = is_a_file ? assets_acquire_drawn_model(assets, entry->name) : NULL;
        if (model) {
            assets_release_model(assets, entry->model);
            entry->model = model;
        }
    }
}

void client_reload_sky(Client *client)
{
    Atmosphere *atmosphere = &client->game.atmosphere;
    char name[NAME_SIZE];
    text_copy(name, sizeof name, atmosphere->sky_name);
    atmosphere->sky_name[0] = '\0';
    atmosphere_set_sky(atmosphere, name);
}

/* The camera stays, and so does the animation if the new model still has it. */
static bool reload_viewer(Viewer *viewer, Media *media, Error *error)
{
    if (!viewed_model_open(&viewer->viewed_model, media, viewer->viewed_model.model.name, error))
        return false;
    if (viewer->clip >= viewer->viewed_model.clips.count)
        viewer->clip = 0;
    viewer->position = fmod(viewer->position, viewer->viewed_model.clips.items[viewer->clip].pose_count);
    viewer->skin %= viewed_model_skin_count(&viewer->viewed_model);
    return true;
}

static void reload_viewer_commands(Client *client)
{
    ViewerCommands *viewer_commands = &client->viewer_commands;
    Media *media = &client->game.media;
    Error error;
    viewer_commands->crowd.light.valid = false;
    if ((viewer_is_open(&viewer_commands->viewer) && !reload_viewer(&viewer_commands->viewer, media, &error)) ||
        (viewer_commands->crowd.count && !viewed_model_open(&viewer_commands->crowd.viewed_model, media,
                                                            viewer_commands->crowd.viewed_model.model.name, &error))) {
        log_error(&client->services.log, "%s", error.text);
        viewer_commands_close(client);
    }
}

bool client_reload_media(Client *client, Error *error)
{
    Game *game = &client->game;
    Media *media = &game->media;
    Assets *assets = client->services.assets;
    CLIENT_TELL(game, end_level); /* client QuakeC holds the old models, so it starts afresh */
    if (media->world)
        reload_world(game);
    reload_models(assets, media->held.models.items, media->held.models.count);
    reload_models(assets, media->held.extras.items, media->held.extras.count);
    reload_viewer_commands(client);
    game->effects.beams.count = 0; /* each points to its model */
    const bool uploaded = client_upload_models(client, error);
    assets_collect(assets);
    CLIENT_TELL(game, begin_level);
    return uploaded;
}

void client_set_aim(Client *client, Vec3 angles)
{
    client->game.state.view_angles = angles;
}
