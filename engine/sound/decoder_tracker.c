#include "engine/sound/decoder.h"

#ifdef SCONCE_HAS_TRACKER

#include <libopenmpt/libopenmpt.h>
#include <stdlib.h>

enum { TRACKER_RATE = 48000, PIECE_FRAMES = 1024, LARGEST_MODULE = 1 << 26 };

static void *open_module(FileStream *stream, uint32_t *rate)
{
    /* Measuring the song would play it through once, and plug-ins are effects that few modules use. */
    static const openmpt_module_initial_ctl settings[] = {
        {"load.skip_subsongs_init", "1"}, {"load.skip_plugins", "1"}, {NULL, NULL}};
    const size_t size = stream_size(stream);
    void *file = size > 0 && size <= LARGEST_MODULE ? malloc(size) : NULL;
    openmpt_module *module =
        file ? openmpt_module_create_from_memory2(file, stream_read(stream, file, size), openmpt_log_func_silent, NULL,
                                                  openmpt_error_func_ignore, NULL, NULL, NULL, settings)
             : NULL;
    free(file);
    *rate = TRACKER_RATE;
    return module;
}

static bool decode_module(void *state, Pcm *pcm)
{
    float frames[PIECE_FRAMES][2];
    const size_t count = openmpt_module_read_interleaved_float_stereo(state, TRACKER_RATE, PIECE_FRAMES, frames[0]);
    for (size_t i = 0; i < count; i++)
        if (!pcm_add_frame(pcm, frames[i], 2))
            return false;
    return count > 0;
}

static void close_module(void *state)
{
    openmpt_module_destroy(state);
}

#define TRACKER(extension)                                                                                             \
    {                                                                                                                  \
        extension, open_module, decode_module, close_module, .is_score = true                                          \
    }

const Decoder decoders_tracker[TRACKER_FORMATS] = {TRACKER(".it"), TRACKER(".s3m"), TRACKER(".xm"), TRACKER(".mod"),
                                                   TRACKER(".umx")};

#endif
