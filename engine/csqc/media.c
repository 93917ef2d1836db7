/* The models and sounds that a program asks for by name, and the builtins that play sounds. */
#include "engine/base/text.h"
#include "engine/csqc/program.h"
#include "engine/formats/wav.h"
#include "engine/sound/mixer.h"

enum { MAX_OWN_MODELS = 4096, MAX_OWN_SOUNDS = 4096 };
enum { STEPS_A_SOUND = 1024 }; /* for qc_spend */

static void remember(CsqcProgram *program, NameMap *map, const char *name, uint32_t index)
{
    const char *kept = arena_copy_text(&program->texts, name);
    if (!kept || !name_map_set(map, kept, index))
        qc_fault(program->qc, "out of memory");
}

/* 0 if the server has not named it. */
static uint32_t find_server_model(CsqcProgram *program, const char *name)
{
    const Media *media = &program->game->media;
    qc_spend(program->qc, media->held.models.count);
    for (size_t index = 1; index < media->held.models.count; index++) {
        const MediaModel *model = media_model(media, index);
        if (model && text_equal_fold(model->name ? model->name : model->model->name, name))
            return (uint32_t)index;
    }
    return 0;
}

static uint32_t load_model(CsqcProgram *program, const char *name)
{
    MediaModel model;
    Error error;
    if (program->models.count == MAX_OWN_MODELS)
        qc_fault(program->qc, "asks for more than the limit of %d models", MAX_OWN_MODELS);
    else if (!qcui_may_load(program->ui, name))
        return 0;
    else if (!media_extra_model(&program->game->media, name, &model, &error))
        qc_fault(program->qc, "%s", error.text);
    else if (!array_push(&program->models, model))
        qc_fault(program->qc, "out of memory");
    else
        return CSQC_FIRST_OWN_MODEL + (uint32_t)program->models.count - 1;
    return 0;
}

uint32_t csqc_model_index(CsqcProgram *program, const char *name)
{
    uint32_t index = 0;
    if (!*name || name_map_find(&program->model_indexes, name, &index))
        return index;
    index = find_server_model(program, name);
    if (!index && name[0] != '*')
        index = load_model(program, name);
    if (index)
        remember(program, &program->model_indexes, name, index);
    return index;
}

/* NULL is silence. */
static const Sample *sound_argument(Qc *qc, CsqcProgram *program, uint32_t argument)
{
    const char *name = qc_arg_text(qc, argument);
    uint32_t index;
    if (name_map_find(&program->sound_indexes, name, &index))
        return program->sounds.items[index];
    if (program->sounds.count == MAX_OWN_SOUNDS) {
        qc_fault(qc, "asks for more than the limit of %d sounds", MAX_OWN_SOUNDS);
        return NULL;
    }
    const Sample *sample =
        *name && qcui_may_load(program->ui, name) ? media_extra_sound(&program->game->media, name) : NULL;
    if (array_push(&program->sounds, sample))
        remember(program, &program->sound_indexes, name, (uint32_t)program->sounds.count - 1);
    else
        qc_fault(qc, "out of memory");
    return sample;
}

static void precache_model(Qc *qc, void *program)
{
    csqc_model_index(program, qc_arg_text(qc, 0));
    qc_return_string(qc, qc_arg_string(qc, 0));
}

static void precache_sound(Qc *qc, void *program)
{
    sound_argument(qc, program, 0);
    qc_return_string(qc, qc_arg_string(qc, 0));
}

/* It only ever told a packing tool what to pack. */
static void precache_file(Qc *qc, void *program)
{
    qc_return_string(qc, qc_arg_string(qc, 0));
}

static void getmodelindex(Qc *qc, void *program)
{
    qc_return_float(qc, (float)csqc_model_index(program, qc_arg_text(qc, 0)));
}

static void modelnameforindex(Qc *qc, void *program)
{
    const MediaModel *model = csqc_model(program, (uint32_t)qc_arg_int(qc, 0));
    qc_return_text(qc, !model ? "" : model->name ? model->name : model->model->name);
}

/* The arguments from `first` on are the sound's name, its volume and its attenuation. */
static void play(Qc *qc, CsqcProgram *program, SoundStart start, uint32_t first)
{
    const Game *game = program->game;
    start.sample = sound_argument(qc, program, first);
    start.volume = float_clamp(qc_finite(qc_arg_float_or(qc, first + 1, 1)), 0, 1);
    start.attenuation = float_clamp(qc_finite(qc_arg_float_or(qc, first + 2, 1)), 0, 4);
    start.player = game->services->player;
    qc_spend(qc, STEPS_A_SOUND);
    if (game->services->mixer && !game->seeking)
        mixer_start(game->services->mixer, &start);
}

/* To the mixer, the program's own entities have negative numbers. */
static void sound(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    const uint32_t server_number = program->slots.items[entity].server_number;
    const Box box = box_move(ENTITY_BOX(&program->world, entity, mins), CSQC_VECTOR(program, entity, origin));
    play(qc, program,
         (SoundStart){.entity = server_number ? (int)server_number : -(int)entity,
                      .channel = qc_arg_int(qc, 1),
                      .origin = qc_finite_vector(box_centre(box))},
         2);
}

static void pointsound(Qc *qc, void *program)
{
    play(qc, program, (SoundStart){.origin = qc_arg_point(qc, 0)}, 1);
}

static void localsound(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const Sample *sample = sound_argument(qc, program, 0);
    qc_spend(qc, STEPS_A_SOUND);
    if (sample && !program->game->seeking)
        mixer_play_local(program->game->services->mixer, sample,
                         float_clamp(qc_finite(qc_arg_float_or(qc, 2, 1)), 0, 1));
}

/* The loop lasts as long as the level, so of several local players only the first starts it. */
static void ambientsound(Qc *qc, void *owner)
{
    enum { MAX_LOOPS = 1024 };
    CsqcProgram *program = owner;
    const ClientServices *services = program->game->services;
    const Sample *sample = sound_argument(qc, program, 1);
    const CsqcLoop loop = {sample, qc_arg_point(qc, 0)};
    if (program->loops.count == MAX_LOOPS)
        qc_fault(qc, "starts more than the limit of %d ambient sounds", MAX_LOOPS);
    else if (!array_push(&program->loops, loop))
        qc_fault(qc, "out of memory");
    else if (sample && services->player == 0)
        mixer_add_static(services->mixer, sample, loop.origin, float_clamp(qc_finite(qc_arg_float(qc, 2)), 0, 1),
                         float_clamp(qc_finite(qc_arg_float(qc, 3)), 0, 4));
}

static void soundlength(Qc *qc, void *program)
{
    const Sample *sample = sound_argument(qc, program, 0);
    qc_return_float(qc, sample ? (float)sample->frame_count / (float)sample->rate : 0);
}

/* Takes the origin, and the forward, right and up axes. */
static void setlistener(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    program->game->listener = (GameListener){true, qc_arg_point(qc, 0), vec3_normalize(qc_arg_point(qc, 2))};
}

static const QcBuiltinSpec builtins[] = {
    {8, "sound", sound},
    {19, "precache_sound", precache_sound},
    {20, "precache_model", precache_model},
    {68, "precache_file", precache_file},
    {74, "ambientsound", ambientsound},
    {75, "precache_model2", precache_model},
    {76, "precache_sound2", precache_sound},
    {77, "precache_file2", precache_file},
    {177, "localsound", localsound},
    {200, "getmodelindex", getmodelindex},
    {334, "modelnameforindex", modelnameforindex},
    {351, "SetListener", setlistener},
    {483, "pointsound", pointsound},
    {534, "soundlength", soundlength},
};

const QcBuiltinTable csqc_media_builtins = {"Models and sounds", QC_SPECS(builtins)};
