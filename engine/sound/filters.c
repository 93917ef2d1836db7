#include "engine/sound/filters.h"

#include "engine/base/scalar.h"

#include <math.h>

static const float muffled_hertz = 1100, muffle_seconds = 0.15f;
static const float hold_seconds = 0.03f, release_seconds = 0.25f;
/* Keeps a filter that decays in silence from reaching denormal numbers, which are slow. */
static const float denormal_guard = 1e-20f;

void low_pass_run(LowPass *low_pass, float amount, uint32_t rate, float *frames, size_t count)
{
    if (amount == 0 && low_pass->amount == 0) {
        *low_pass = (LowPass){0};
        return;
    }
    const float follow = 1 - expf(-2 * (float)PI * muffled_hertz / (float)rate);
    const float change = 1 / (muffle_seconds * (float)rate);
    for (size_t i = 0; i < count; i++) {
        low_pass->amount = float_clamp(amount, low_pass->amount - change, low_pass->amount + change);
        for (int ear = 0; ear < 2; ear++) {
            float *value = &frames[2 * i + ear], *stages = low_pass->stages[ear];
            stages[0] = float_lerp(stages[0], *value + denormal_guard, follow);
            stages[1] = float_lerp(stages[1], stages[0], follow);
            *value = float_lerp(*value, stages[1], low_pass->amount);
        }
    }
}

void limiter_run(Limiter *limiter, uint32_t rate, float *frames, size_t count)
{
    const float release = 1 / (release_seconds * (float)rate);
    for (float *frame = frames; frame < frames + 2 * count; frame += 2) {
        if (limiter->hold > 0)
            limiter->hold--;
        else
            limiter->reduction = float_max(limiter->reduction - release, 0);
        const float peak = float_max(fabsf(frame[0]), fabsf(frame[1]));
        /* Peaks that only come close renew the hold too, so that a steady loud note keeps a steady gain. */
        if (peak > 1 && peak * (1 - limiter->reduction) > 0.98f) {
            limiter->reduction = float_max(limiter->reduction, 1 - 1 / peak);
            limiter->hold = (uint32_t)(hold_seconds * (float)rate);
        }
        for (int ear = 0; ear < 2; ear++)
            frame[ear] = float_clamp(frame[ear] * (1 - limiter->reduction), -1, 1);
    }
}
