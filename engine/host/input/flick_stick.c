#include "engine/host/input/flick_stick.h"

#include "engine/base/scalar.h"
#include "engine/console/cvar.h"

#include <math.h>

/* The stick leaves the rim at this share of the travel that reached it, so that it cannot flick twice by trembling. */
static const float RELEASE_SHARE = 0.9f;

#define SETTING(field) CVAR_FIELD(FlickStick, field), .flags = CVAR_SAVED | CVAR_PERSONAL

static const CvarSpec cvars[] = {
    {"joy_flick", "0", "With gyro aim, the look stick turns you to face where it points", SETTING(enabled)},
    {"joy_flick_time", "0.125", "Seconds that a flick takes", SETTING(seconds), .max = 2},
    {"joy_flick_deadzone", "0.9", "Travel of the look stick that starts a flick", SETTING(deadzone), .max = 0.99f},
    {"joy_flick_recenter", "0", "How far a flick levels the view, from 0 to 1", SETTING(levelling), .max = 1},
    {"joy_flick_noise_thresh", "2", "Degrees along the stick's rim within which trembling is damped", SETTING(noise),
     .max = 45},
    {"joy_flick_adjust_speed", "30", "How fast the view follows the stick along its rim; 0 is at once",
     SETTING(follow_rate), .max = 1000},
};

bool flick_stick_declare(FlickStick *flick, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), flick);
}

static void follow_stick(FlickStick *flick, Stick stick)
{
    const bool was_at_rim = flick->at_rim;
    flick->at_rim = hypotf(stick.x, stick.y) > flick->deadzone * (was_at_rim ? RELEASE_SHARE : 1);
    if (!flick->at_rim)
        return;
    const float heading = atan2f(-stick.x, -stick.y) / radians(1);
    if (!was_at_rim) {
        flick->heading = flick->flick = heading;
        flick->time_left = 1;
        return;
    }
    const float rolled = remainderf(heading - flick->heading, 360);
    const float followed = fabsf(rolled) < flick->noise ? rolled * fabsf(rolled) / flick->noise : rolled;
    flick->heading = remainderf(flick->heading + followed, 360);
    flick->owed += followed;
}

FlickTurn flick_stick_turn(FlickStick *flick, Stick stick, float seconds)
{
    follow_stick(flick, stick);
    const float paid = flick->owed * (flick->follow_rate > 0 ? 1 - expf(-flick->follow_rate * seconds) : 1);
    flick->owed -= paid;

    /* A flick slows to a stop: the share of it that is still to come is the square of the time left. */
    const float before = flick->time_left * flick->time_left;
    flick->time_left = flick->seconds > 0 ? float_max(flick->time_left - seconds / flick->seconds, 0) : 0;
    const float step = before - flick->time_left * flick->time_left;
    const float pitch_left = 1 - flick->levelling * (1 - before);
    return (FlickTurn){paid + flick->flick * step, pitch_left > 0 ? flick->levelling * step / pitch_left : 0};
}
