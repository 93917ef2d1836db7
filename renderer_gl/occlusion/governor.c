#include "renderer_gl/occlusion/governor.h"

#include <math.h>

/* A heavy view has this many triangles. If under one in so many is hidden, culling rests for so many frames. */
enum { HEAVY_TRIANGLES = 60000, WORTHWHILE_SHARE = 16, FRAMES_OF_REST = 32 };
/* The first two frames of a trial still wait for those before it. */
enum { TRIAL_FRAMES = 5, FEWEST_BETWEEN_TRIALS = 16, MOST_BETWEEN_TRIALS = 1024 };

/* Culling that takes less of a frame than this is left on. So no trial disturbs a frame rate that the eye can follow.
 */
static const double negligible_share = 0.12;

static double median(const double values[3])
{
    return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
}

static void run_trials(Governor *governor)
{
    const double seconds = median(governor->recent);
    governor->frames++;
    if (governor->is_in_trial && governor->frames == TRIAL_FRAMES) {
        const bool was_quicker = seconds < governor->before_trial;
        const int longer = 4 * governor->frames_between_trials + FEWEST_BETWEEN_TRIALS;
        governor->is_slower ^= !was_quicker;
        governor->frames_between_trials = was_quicker ? 0 : longer < MOST_BETWEEN_TRIALS ? longer : MOST_BETWEEN_TRIALS;
        governor->is_in_trial = false;
        governor->frames = 0;
    } else if (!governor->is_in_trial && governor->cost <= negligible_share * seconds) {
        governor->is_slower = false;
        governor->frames = 0;
    } else if (!governor->is_in_trial && governor->frames >= FEWEST_BETWEEN_TRIALS + governor->frames_between_trials) {
        governor->before_trial = seconds;
        governor->is_slower = !governor->is_slower;
        governor->is_in_trial = true;
        governor->frames = 0;
    }
}

bool governor_wants_culling(Governor *governor, CullReport last)
{
    governor->recent[2] = governor->recent[1];
    governor->recent[1] = governor->recent[0];
    governor->recent[0] = last.seconds;
    if (last.was_culled) {
        governor->cost = last.culling_seconds;
        governor->frames_to_skip = last.hidden < last.triangles / WORTHWHILE_SHARE ? FRAMES_OF_REST : 0;
    }
    governor->frames_to_skip -= governor->frames_to_skip > 0;
    if (last.triangles < HEAVY_TRIANGLES || governor->frames_to_skip > 0)
        return false;
    run_trials(governor);
    return !governor->is_slower;
}
