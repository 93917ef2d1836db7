#include "engine/formats/models/cycle.h"

static const float usual_interval = 0.1f, longest_cycle = 1e6f; /* seconds */

CyclePoint cycle_at(const Cycle *cycle, double time)
{
    if (cycle->count == 1)
        return (CyclePoint){cycle->first, cycle->first, 1};
    const double length = cycle->ends[cycle->count - 1];
    double phase = isfinite(time) ? fmod(time, length) : 0;
    if (phase < 0)
        phase += length;
    uint32_t item = 0;
    while (item + 1 < cycle->count && cycle->ends[item] <= phase)
        item++;
    const double start = item ? cycle->ends[item - 1] : 0;
    return (CyclePoint){cycle->first + (item ? item : cycle->count) - 1, cycle->first + item,
                        float_clamp((float)((phase - start) / (cycle->ends[item] - start)), 0, 1)};
}

bool cycle_read_ends(Reader *in, Cycle *cycle, Arena *arena, Error *error)
{
    if (cycle->count == 0)
        return error_set(error, ERROR_FORMAT, in->failed ? "is cut off" : "has an empty group");
    if (!reader_has(in, cycle->count, sizeof(float)))
        return error_set(error, ERROR_FORMAT, "is cut off in a group of %u", cycle->count);
    float *ends = ARENA_NEW(arena, float, cycle->count);
    if (!ends)
        return error_out_of_memory(error);
    bool rising = true;
    for (uint32_t i = 0; i < cycle->count; i++) {
        ends[i] = reader_f32(in);
        rising &= ends[i] > (i ? ends[i - 1] : 0) && ends[i] < longest_cycle;
    }
    /* Popular engines read only the first interval, so files with rubbish in the others have shipped. */
    const float interval = ends[0] > 0 && ends[0] < longest_cycle ? ends[0] : usual_interval;
    for (uint32_t i = 0; !rising && i < cycle->count; i++)
        ends[i] = interval * (float)(i + 1);
    cycle->ends = ends;
    return true;
}
