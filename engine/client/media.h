/* The models and sounds that a level names, held for as long as it lasts, and kept in step with the renderer.
 *
 * Several clients may share one renderer and one mixer: see client_share_media. Each holds its own references to the
 * assets, and the renderer and the mixer are emptied only when the last of them unloads. */
#pragma once

#include "engine/base/arena.h"
#include "engine/client/client.h"

typedef struct Sample Sample;

typedef struct {
    const Model *model; /* NULL shows nothing */
    uint32_t submodel;
    bool inline_brush; /* a part of the world, which holds no asset of its own */
    bool snaps;        /* its poses do not blend */
    bool no_shadow;
    const char *name; /* as it was asked for */
} MediaModel;

typedef enum {
    SOUND_WIZARD_HIT,
    SOUND_KNIGHT_HIT,
    SOUND_TINK,
    SOUND_RICOCHET_1,
    SOUND_RICOCHET_2,
    SOUND_RICOCHET_3,
    SOUND_EXPLOSION,
    SOUND_WATER,
    SOUND_WIND,
    SOUND_CHAT,
    ENGINE_SOUNDS
} EngineSound;

typedef struct Media Media;

struct Media {
    const ClientServices *services;
    Media *peer;                            /* the next in the ring of those that share; itself, if none does */
    const char *snap_list, *no_shadow_list; /* cvars */

    int lighting;       /* a number for the settings of light that the models were uploaded under */
    const Model *world; /* NULL when there is no level */
    struct MediaAssets {
        ARRAY(MediaModel) models;     /* by the server's numbers */
        ARRAY(MediaModel) extras;     /* those that the client itself asked for */
        ARRAY(const Sample *) sounds; /* by the server's numbers */
        const Sample *engine_sounds[ENGINE_SOUNDS];
        Arena names;

        /* References with no number, which the renderer or the mixer may still be using: those taken over from peers
         * that have left, and extra sounds. */
        ARRAY(const Model *) inherited_models;
        ARRAY(const Sample *) inherited_sounds;
        size_t static_sounds; /* how many the server has started */
        bool superseded;      /* a peer has begun another level, and the renderer has dropped these models */
    } held;
};

bool media_declare(Media *media, const ClientServices *services);
/* Adds `media` to the ring that `other` is in. */
void media_share(Media *media, Media *other);
/* Takes it out of its ring. Unload it first. */
void media_stop_sharing(Media *media);
/* Whether a peer is using the renderer and the mixer. */
bool media_is_shared(const Media *media);

/* Replaces the level with the one whose lists of models and sounds come next in `in`. Upload it next. */
bool media_load(Media *media, Reader *in, Error *error);
void media_unload(Media *media);
/* Uploads a level that was just loaded, and keeps what peers have uploaded. `settings` is a scene like those to come.
 */
bool media_upload_level(Media *media, const Scene *settings, Error *error);
/* Empties the renderer, and uploads every model again, the peers' too. */
bool media_upload(Media *media, const Scene *settings, Error *error);
/* Calls media_upload if the lighting settings of `scene` need different textures. */
void media_follow_lighting(Media *media, const Scene *scene);

/* These two handle a precache that comes after the signon. */
bool media_add_model(Media *media, size_t index, const char *name, Error *error);
bool media_add_sound(Media *media, size_t index, const char *name, Error *error);
/* Loads the model again if it has that name, for a file that has come since. */
bool media_renew_model(Media *media, size_t index, const char *name, Error *error);
/* Counts the level's next static sound. Returns false if a peer has started that one already. */
bool media_claim_static_sound(Media *media);
/* Gives up the last of those. True if no other player still has it. */
bool media_release_static_sound(Media *media);
/* A model that the server has not named, loaded and uploaded at the first call. It needs no level. */
bool media_extra_model(Media *media, const char *name, MediaModel *found, Error *error);

/* The same for a sound, which each call holds once more. NULL is silence. */
const Sample *media_extra_sound(Media *media, const char *name);

/* NULL if the index shows nothing. Valid until a model is added. */
static inline const MediaModel *media_model(const Media *media, size_t index)
{
    return index < media->held.models.count && media->held.models.items[index].model ? &media->held.models.items[index]
                                                                                     : NULL;
}

/* Takes NULL. */
static inline uint32_t media_model_flags(const MediaModel *model)
{
    return model ? model->model->flags : 0;
}

static inline const Sample *media_sound(const Media *media, size_t index)
{
    return index < media->held.sounds.count ? media->held.sounds.items[index] : NULL;
}
