#include "engine/hud/digits.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

enum { PLACES = 3, SIGN_WIDTH = 16, GLYPH_GOLD_ZERO = 18 };

static float width_of(char symbol)
{
    return symbol == ':' || symbol == '/' ? SIGN_WIDTH : BAR_ROW;
}

float digits_width(const char *text)
{
    float width = 0;
    for (; *text; text++)
        width += width_of(*text);
    return width;
}

void digits_draw_text(const Painter *painter, const Canvas *canvas, float x, float y, const char *text, bool red)
{
    for (; *text; text++) {
        const char digit[] = {*text, '\0'};
        const char *symbol = *text == '-' ? "minus" : *text == ':' ? "colon" : *text == '/' ? "slash" : digit;
        char name[DIGITS_TEXT_SIZE];
        text_copy(name, sizeof name, red ? "anum_" : "num_");
        text_append(name, sizeof name, symbol);
        canvas_picture(canvas, x, y, hud_picture(painter, name));
        x += width_of(*text);
    }
}

void digits_draw(const Painter *painter, const Canvas *canvas, float x, float y, int number, bool red)
{
    char text[DIGITS_TEXT_SIZE];
    text_format(text, sizeof text, "%d", int_clamp(number, -99, 999));
    digits_draw_text(painter, canvas, x + PLACES * BAR_ROW - digits_width(text), y, text, red);
}

void digits_draw_small(const Canvas *canvas, float x, float y, int number)
{
    int rest = int_clamp(number, 0, 999), place = PLACES;
    do {
        canvas_glyph(canvas, x + (float)--place * GLYPH_SIZE, y, GLYPH_GOLD_ZERO + rest % 10);
        rest /= 10;
    } while (rest > 0);
}

void digits_format_time(char text[DIGITS_TEXT_SIZE], double seconds)
{
    const int whole = int_max(float_to_int(seconds), 0);
    text_format(text, DIGITS_TEXT_SIZE, "%d:%02d", whole / 60, whole % 60);
}
