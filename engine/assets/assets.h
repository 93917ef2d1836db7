/* Owns what is loaded from the game's files. Each file is parsed once and shared read-only. Main thread only.
 * Errors name the file. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/jobs.h"
#include "engine/base/log.h"
#include "engine/base/path.h"
#include "engine/formats/images/palette.h"
#include "engine/formats/images/picture.h"
#include "engine/formats/models/model.h"

typedef struct Assets Assets;
typedef struct Files Files;
typedef struct Sample Sample;

/* NULL when memory runs out. */
Assets *assets_create(Files *files, Jobs jobs, Log log);
void assets_destroy(Assets *assets);
/* Starts afresh on the mounted game: frees everything, held or not, and reads the palette. */
bool assets_reset(Assets *assets, Error *error);
const Palette *assets_palette(const Assets *assets);
/* The bytes of the palette that assets_reset would use: the base game's, if a mod's is cut short. */
bool assets_read_colours(const Files *files, const Log *log, Arena *arena, Bytes *colours, Error *error);

/* Which files may stand in for the game's own. A change shows in what is acquired next. */
typedef struct {
    bool external_ents, external_vis;
    bool external_textures; /* for maps, MDLs and sprites */
    bool enhanced_models;   /* skeletal models beside MDLs */
    bool normal_maps;       /* _norm, _bump and _gloss images for maps and MDLs; off at first */
} AssetSettings;

AssetSettings *assets_settings(Assets *assets);

/* Models, sounds and skyboxes are reference-counted: release each one acquired. Releasing NULL does nothing. */

/* The model as the game's rules know it. A map comes with its .lit, .lux, .ent and .vis files applied.
 * If the index of files shows that any of them has changed since it was loaded, it is loaded afresh. */
const Model *assets_acquire_model(Assets *assets, const char *name, Error *error);
/* The model to draw for `name`, which is the same one unless a skeletal model stands beside it.
 * If it is missing or faulty, warns and gives a placeholder. NULL only when memory runs out. */
const Model *assets_acquire_drawn_model(Assets *assets, const char *name);
void assets_release_model(Assets *assets, const Model *model);
/* The names of the files that an acquired model's skins were read from, each with its NUL. An MDL has none. */
Bytes assets_skin_files(const Model *model);

/* Loads a sound that is no WAV file. The error names the file. Without one, such sounds are faulty. */
typedef bool SoundDecoder(const Files *files, const char *name, Arena *arena, Sample *sample, Error *error);
void assets_set_sound_decoder(Assets *assets, SoundDecoder *decoder);
/* The file that a sound below sound/ is read from: its own, or else one that differs only in its format. False if there
 * is none, and then `path` is its own. */
bool assets_find_sound(const Files *files, const char *name, char path[NAME_SIZE]);
/* `name` is below sound/. A missing or faulty one warns, the first time, and gives NULL. */
const Sample *assets_acquire_sound(Assets *assets, const char *name);
void assets_release_sound(Assets *assets, const Sample *sample);
/* Visits each sound that is loaded. The name starts with sound/. */
void assets_list_sounds(const Assets *assets, void (*visit)(void *user, const char *name, const Sample *sample),
                        void *user);

const Skybox *assets_acquire_skybox(Assets *assets, const char *name, Error *error);
void assets_release_skybox(Assets *assets, const Skybox *skybox);
/* The file that one face of a skybox would be read from. */
bool assets_find_sky_face(const Assets *assets, const char *sky, int face, char name[NAME_SIZE]);

/* Frees what nobody holds. */
void assets_collect(Assets *assets);
/* The same, but it spares some models, sprites, sounds and skyboxes, which later levels are likely to want again. Call
 * it once a new map has acquired all that it needs. */
void assets_trim(Assets *assets);

/* A copy of a file that was cut short, followed by as many zeros as a pose or a few rows of pixels may take.
 * It has no data when memory runs out. */
Bytes assets_pad_file(Bytes file, Arena *arena);

/* A file ("gfx/pause.lmp") or a lump of gfx.wad ("num_0", "conchars"), or its replacement. NULL if there is none.
 * Pictures stay until the next reset, and asking again is one hash look-up. */
const Picture *assets_picture(Assets *assets, const char *name);
/* The same for a status bar, which shows a lump as the server has sent it, if it has. The menus never do. */
const Picture *assets_game_picture(Assets *assets, const char *name);
/* Makes a picture from a copy of `image`, or replaces the one of that name. */
const Picture *assets_make_picture(Assets *assets, const char *name, Image image);

/* Finds and decodes, on worker threads, the texture pack's images for each model. `replacements[i]` is left NULL,
 * or points to one Replacement for each image of `models[i]`. They are RGBA, and live in `arena`;
 * those from one file share their pixels. */
void assets_load_replacements(Assets *assets, const Model *const *models, size_t count, Arena *arena,
                              const Replacement **replacements);
