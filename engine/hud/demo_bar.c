#include "engine/hud/demo_bar.h"

#include "engine/hud/digits.h"

enum { WIDEST = 480, MARGIN = 6, TOP = 36, HEIGHT = 52, TRACK_TOP = 19, TRACK_HEIGHT = 4, HELP_TOP = 30 };

static const Colour backing = {0, 0, 0, 176}, unplayed = {88, 80, 72, 255}, played = {216, 140, 56, 255};

/* It lies below the console's lines over the game, and clear of the status bar. */
static Area panel(const Canvas *canvas)
{
    const float width = float_min(canvas->width - 4, WIDEST);
    return (Area){(canvas->width - width) / 2, TOP, width, HEIGHT};
}

float demo_bar_share_at(const Canvas *canvas, float x)
{
    const Area area = panel(canvas);
    return float_clamp(((x - canvas->left) / canvas->scale - area.x - MARGIN) / (area.width - 2 * MARGIN), 0, 1);
}

bool demo_bar_hits(const Canvas *canvas, float x, float y)
{
    return canvas_hits(canvas, panel(canvas), x, y);
}

/* Returns the panel. */
static Canvas draw_track(const Canvas *canvas, float share)
{
    canvas_fill(canvas, panel(canvas), backing);
    const Canvas bar = canvas_part(canvas, panel(canvas));
    const float whole = bar.width - 2 * MARGIN, done = whole * share;
    canvas_fill(&bar, (Area){MARGIN, TRACK_TOP, whole, TRACK_HEIGHT}, unplayed);
    canvas_fill(&bar, (Area){MARGIN, TRACK_TOP, done, TRACK_HEIGHT}, played);
    canvas_fill(&bar, (Area){MARGIN + done - 1, TRACK_TOP - 3, 3, TRACK_HEIGHT + 6}, COLOUR_WHITE);
    return bar;
}

static void draw_help(const Canvas *bar, int line, const char *text)
{
    canvas_text(bar, bar->width / 2, (float)(HELP_TOP + line * (GLYPH_SIZE + 2)), TEXT_CENTRED | TEXT_ALTERNATE, text);
}

static float share_of(const DemoProgress *progress, double seconds)
{
    return progress->length > 0 ? float_min((float)(seconds / progress->length), 1) : 0;
}

void demo_bar_draw_filming(const Canvas *canvas, float share, double seconds_left)
{
    const Canvas bar = draw_track(canvas, share);
    char left[DIGITS_TEXT_SIZE];
    digits_format_time(left, seconds_left);
    canvas_format(&bar, MARGIN, MARGIN, 0, "Filming: %.0f%%", 100 * share);
    canvas_format(&bar, bar.width - MARGIN, MARGIN, TEXT_RIGHT, "%s left", left);
    draw_help(&bar, 0, "Esc or B: cancel");
}

void demo_bar_draw(const Canvas *canvas, const DemoProgress *progress, bool by_pad)
{
    const Canvas bar = draw_track(canvas, share_of(progress, progress->position));
    char position[DIGITS_TEXT_SIZE], length[DIGITS_TEXT_SIZE];
    digits_format_time(position, progress->position);
    digits_format_time(length, progress->length);
    canvas_text(&bar, MARGIN, MARGIN, 0, position);
    canvas_text(&bar, bar.width - MARGIN, MARGIN, TEXT_RIGHT, length);
    canvas_format(&bar, bar.width / 2, MARGIN, TEXT_CENTRED, "%s %gx", progress->paused ? "Paused" : "Playing",
                  progress->speed);

    const float whole = bar.width - 2 * MARGIN;
    const float in = share_of(progress, progress->mark_in), out = share_of(progress, progress->mark_out);
    if (in > 0 || out < 1)
        canvas_fill(&bar, (Area){MARGIN + whole * in, TRACK_TOP + TRACK_HEIGHT + 1, whole * (out - in), 2},
                    COLOUR_WHITE);
    draw_help(&bar, 0, by_pad ? "A: pause  D-pad: seek and speed" : "Space: pause  Arrows: seek and speed");
    draw_help(&bar, 1, by_pad ? "Y: camera  L3, R3: mark  X: film" : "F: camera  I, O: mark  V: film");
}
