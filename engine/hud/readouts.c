#include "engine/hud/readouts.h"

#include "engine/base/text.h"
#include "engine/hud/digits.h"

enum { TURTLE_FRAMES = 3, CROSSHAIR_STROKES = 8 };
static const double counting_seconds = 0.5, slow_frame_seconds = 0.1;

/* For `crosshair` 2 and up: a dot, a cross, an open cross, a ring and a chevron. */
/* clang-format off */
static const Area crosshairs[][CROSSHAIR_STROKES] = {
    {{-1, -1, 2, 2}},
    {{-3.5f, -0.5f, 7, 1}, {-0.5f, -3.5f, 1, 7}},
    {{-5, -0.5f, 3, 1}, {2, -0.5f, 3, 1}, {-0.5f, -5, 1, 3}, {-0.5f, 2, 1, 3}},
    {{-2, -4, 4, 1}, {-2, 3, 4, 1}, {-4, -2, 1, 4}, {3, -2, 1, 4},
     {-3, -3, 1, 1}, {2, -3, 1, 1}, {-3, 2, 1, 1}, {2, 2, 1, 1}},
    {{-0.5f, -0.5f, 1, 1}, {-1.5f, 0.5f, 1, 1}, {0.5f, 0.5f, 1, 1}, {-2.5f, 1.5f, 1, 1}, {1.5f, 1.5f, 1, 1},
     {-3.5f, 2.5f, 1, 1}, {2.5f, 2.5f, 1, 1}},
};
/* clang-format on */

void readouts_count_frame(FrameCounter *counter, double real_time)
{
    counter->slow_frames = real_time - counter->last_frame >= slow_frame_seconds ? counter->slow_frames + 1 : 0;
    counter->last_frame = real_time;
    counter->frames++;
    const double elapsed = real_time - counter->since;
    if (elapsed >= counting_seconds) {
        counter->per_second = float_to_int(counter->frames / elapsed + 0.5);
        counter->frames = 0;
        counter->since = real_time;
    }
}

static void add_line(const Canvas *screen, float *y, const char *label, const char *value)
{
    const float right = screen->width - 4;
    canvas_text(screen, right, *y, TEXT_RIGHT | TEXT_ALTERNATE, label);
    canvas_text(screen, right - 8 * GLYPH_SIZE, *y, TEXT_RIGHT, value);
    *y += GLYPH_SIZE + 1;
}

static void add_count(const Canvas *screen, float *y, const char *label, int count, int total)
{
    char text[DIGITS_TEXT_SIZE];
    if (total < 0)
        text_format(text, sizeof text, "%d", count);
    else
        text_format(text, sizeof text, "%d/%d", count, total);
    add_line(screen, y, label, text);
}

void readouts_draw(const Painter *painter)
{
    const HudSettings *settings = &painter->hud->settings;
    const ClientState *state = painter->state;
    const Canvas screen = canvas_zoomed(&painter->bar, ceilf(painter->bar.scale / 2) / painter->bar.scale);
    float y = 4;
    if (settings->show_turtle && painter->hud->counter.slow_frames >= TURTLE_FRAMES)
        canvas_picture(&painter->bar, 0, 0, hud_picture(painter, "turtle"));
    if (settings->show_fps)
        add_count(&screen, &y, "fps    ", painter->hud->counter.per_second, -1);
    if (!state || state->intermission != INTERMISSION_NONE)
        return;
    if (settings->show_speed)
        add_count(&screen, &y, "speed  ", float_to_int(hypotf(state->velocity.x, state->velocity.y)), -1);
    if (settings->show_clock) {
        char time[DIGITS_TEXT_SIZE];
        digits_format_time(time, state->time - state->clock_lead);
        add_line(&screen, &y, "time   ", time);
    }
    if (settings->show_stats) {
        add_count(&screen, &y, "kills  ", state->stats[STAT_MONSTERS], state->stats[STAT_TOTAL_MONSTERS]);
        add_count(&screen, &y, "secrets", state->stats[STAT_SECRETS], state->stats[STAT_TOTAL_SECRETS]);
    }
}

void readouts_draw_crosshair(const Canvas *middle, int crosshair)
{
    if (crosshair == 0)
        return;
    if (crosshair < 2 || (size_t)crosshair - 2 >= COUNT_OF(crosshairs)) {
        canvas_glyph(middle, -GLYPH_SIZE / 2.0f, -GLYPH_SIZE / 2.0f, crosshair < 0 ? -crosshair : '+');
        return;
    }
    /* A dark rim keeps it visible against the sky. */
    const Area *strokes = crosshairs[crosshair - 2];
    const float rim = 1 / middle->scale;
    for (const Area *at = strokes; at < strokes + CROSSHAIR_STROKES && at->width > 0; at++)
        canvas_fill(middle, (Area){at->x - rim, at->y - rim, at->width + 2 * rim, at->height + 2 * rim},
                    (Colour){0, 0, 0, 128});
    for (const Area *at = strokes; at < strokes + CROSSHAIR_STROKES && at->width > 0; at++)
        canvas_fill(middle, *at, COLOUR_WHITE);
}
