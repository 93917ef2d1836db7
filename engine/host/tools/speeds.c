#include "engine/host/tools/speeds.h"

static const double PERIOD_SECONDS = 0.25;

void speeds_record(Speeds *speeds, FrameCost cost, RenderStats stats, double now)
{
    speeds->stats = stats;
    speeds->sum.server += cost.server;
    speeds->sum.client += cost.client;
    speeds->sum.render += cost.render;
    speeds->gpu_sum += stats.gpu_seconds;
    const double frames = ++speeds->frames;
    if (now - speeds->since < PERIOD_SECONDS)
        return;
    *speeds = (Speeds){
        .mean = {speeds->sum.server / frames, speeds->sum.client / frames, speeds->sum.render / frames},
        .gpu_mean = speeds->gpu_sum / frames,
        .since = now,
        .stats = stats,
    };
}

void speeds_draw(const Speeds *speeds, const Canvas *canvas)
{
    const struct {
        const char *name;
        double value;
        int decimals;
    } rows[] = {
        {"server ms", 1000 * speeds->mean.server, 2},
        {"client ms", 1000 * speeds->mean.client, 2},
        {"render ms", 1000 * speeds->mean.render, 2},
        {"GPU ms", 1000 * speeds->gpu_mean, 2},
        {"draws", speeds->stats.draws},
        {"triangles", speeds->stats.triangles},
        {"entities", speeds->stats.entities},
        {"particles", speeds->stats.particles},
        {"bytes up", (double)speeds->stats.bytes_uploaded},
    };
    enum { COLUMNS = 19, MARGIN = 4, TOP = 5 * GLYPH_SIZE };
    const float left = canvas->width - (COLUMNS * GLYPH_SIZE + 2 * MARGIN);
    const size_t height = COUNT_OF(rows) * GLYPH_SIZE + 2 * MARGIN;
    const Area panel = {left, TOP - MARGIN, canvas->width - left, (float)height};
    canvas_fill(canvas, panel, (Colour){0, 0, 0, 160});
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        canvas_format(canvas, left + MARGIN, TOP + (float)i * GLYPH_SIZE, 0, "%-10s%9.*f", rows[i].name,
                      rows[i].decimals, rows[i].value);
}
