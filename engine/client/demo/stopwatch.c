#include "engine/client/demo/stopwatch.h"

#include <stdlib.h>

enum { MOST_RESERVED = 1 << 20 };

void stopwatch_start(Stopwatch *watch, double now, size_t expected)
{
    watch->start = watch->last = now;
    watch->frames = 0;
    watch->laps.count = 0;
    array_reserve(&watch->laps, expected < MOST_RESERVED ? expected : MOST_RESERVED);
}

void stopwatch_lap(Stopwatch *watch, double now)
{
    /* A frame whose length cannot be stored still counts towards the frame rate. */
    (void)array_push(&watch->laps, (float)(now - watch->last));
    watch->last = now;
    watch->frames++;
}

static int compare_laps(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* A percentile of the sorted frame times. */
static double milliseconds_at(const Stopwatch *watch, size_t percentile)
{
    return 1000.0 * watch->laps.items[(watch->laps.count * percentile + 99) / 100 - 1];
}

void stopwatch_report(Stopwatch *watch, const Log *log)
{
    const double seconds = watch->last - watch->start;
    log_info(log, "%u frames %.1f seconds %.1f fps", watch->frames, seconds, seconds > 0 ? watch->frames / seconds : 0);
    if (watch->laps.count == 0)
        return;
    qsort(watch->laps.items, watch->laps.count, sizeof *watch->laps.items, compare_laps);
    log_info(log, "Frame times: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms", milliseconds_at(watch, 50),
             milliseconds_at(watch, 99), milliseconds_at(watch, 100));
}

void stopwatch_free(Stopwatch *watch)
{
    array_free(&watch->laps);
}
