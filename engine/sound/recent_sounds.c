#include "engine/sound/recent_sounds.h"

/* A distant server's packets to two players may be read some frames apart. */
static const double repeat_seconds = 0.25;

/* Each client chooses for itself among the samples of a ricochet, which has no entity. */
static bool is_same(const SoundStart *a, const SoundStart *b)
{
    return a->entity == b->entity && a->channel == b->channel && vec3_equal(a->origin, b->origin) &&
           (a->sample == b->sample || a->entity == 0);
}

bool recent_sounds_is_repeat(RecentSounds *recent, const SoundStart *start, double time)
{
    const unsigned player = 1U << start->player;
    RecentSound *oldest = NULL;
    for (size_t back = 1; back <= recent->count && back <= RECENT_SOUNDS; back++) {
        RecentSound *sound = &recent->ring[(recent->count - back) % RECENT_SOUNDS];
        if (time - sound->time > repeat_seconds)
            break;
        if (!(sound->players & player) && is_same(&sound->start, start))
            oldest = sound;
    }
    if (oldest)
        oldest->players |= player;
    else
        recent->ring[recent->count++ % RECENT_SOUNDS] = (RecentSound){*start, time, player};
    return oldest != NULL;
}
