/* The builtins that draw pictures, text and fills. Their last argument, the blend mode, is ignored. */
#include "engine/base/text.h"
#include "engine/qcui/state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_A_QUAD = 32 };

static void iscachedpic(Qc *qc, void *ui)
{
    qc_return_float(qc, qcui_picture(ui, qc_arg_text(qc, 0)) != NULL);
}

static void precache_pic(Qc *qc, void *ui)
{
    qc_return_string(qc, qcui_picture(ui, qc_arg_text(qc, 0)) ? qc_arg_string(qc, 0) : 0);
}

static void drawgetimagesize(Qc *qc, void *ui)
{
    const Picture *picture = qcui_picture(ui, qc_arg_text(qc, 0));
    qc_return_vector(qc, picture ? vec3((float)picture->width, (float)picture->height, 0) : vec3(0, 0, 0));
}

static uint8_t channel(float value)
{
    return (uint8_t)(float_clamp(value, 0, 1) * 255 + 0.5f);
}

static Colour colour_of(Vec3 rgb, float alpha)
{
    return (Colour){channel(rgb.x), channel(rgb.y), channel(rgb.z), channel(alpha)};
}

static Area area_argument(const Qc *qc, uint32_t place, uint32_t size)
{
    const Vec3 corner = qc_arg_vector(qc, place), extent = qc_arg_vector(qc, size);
    return (Area){corner.x, corner.y, extent.x, extent.y};
}

/* Takes the colour from argument `rgb`, and the alpha from the next. False if nothing may be drawn now. */
static bool prepare(Qc *qc, QcUi *ui, uint32_t rgb)
{
    ui->canvas.colour = colour_of(qc_arg_vector(qc, rgb), qc_arg_float(qc, rgb + 1));
    qc_spend(qc, STEPS_A_QUAD);
    const bool ready = qcui_may_draw(ui);
    qc_return_float(qc, ready);
    return ready;
}

/* A negative size runs back from the corner, and mirrors the picture. */
static void face_forward(float *start, float *length, float *part_start, float *part_length)
{
    if (*length < 0) {
        *start += *length;
        *length = -*length;
        *part_start += *part_length;
        *part_length = -*part_length;
    }
}

/* `part` runs from 0 to 1. */
static void draw_part(const Canvas *canvas, Area area, const Picture *picture, Area part)
{
    if (!picture)
        return;
    face_forward(&area.x, &area.width, &part.x, &part.width);
    face_forward(&area.y, &area.height, &part.y, &part.height);
    const float width = (float)picture->width, height = (float)picture->height;
    canvas_picture_part(canvas, area, picture,
                        (Area){part.x * width, part.y * height, part.width * width, part.height * height});
}

/* Text in which ^0 to ^9 and ^xRGB set the colour, ^h halves the alpha, ^a and ^m swap the font's two halves,
 * ^d undoes all that, ^^ is a caret, and ^UXXXX and ^{X} are characters. ^b, ^s, ^r and ^&XX are passed over. */
typedef struct {
    const char *at;
    bool marked_up;
    Vec3 tint;
    bool faint, alternate;
} Pen;

static Pen pen_over(const char *text, bool marked_up)
{
    return (Pen){.at = text, .marked_up = marked_up, .tint = vec3(1, 1, 1)};
}

static const char *text_argument(QcUi *ui, uint32_t argument)
{
    writer_clear(&ui->text);
    charset_write_utf8(&ui->text, qc_arg_text(ui->qc, argument), false);
    return writer_as_text(&ui->text);
}

static Vec3 tint_of(unsigned rgb)
{
    return vec3((float)(rgb >> 8 & 15) / 15, (float)(rgb >> 4 & 15) / 15, (float)(rgb & 15) / 15);
}

static size_t count_hex(const char *text, size_t most)
{
    size_t count = 0;
    while (count < most && isxdigit((unsigned char)text[count]))
        count++;
    return count;
}

static long read_hex(const char *text, size_t count)
{
    char digits[8] = "";
    return strtol(memcpy(digits, text, count), NULL, 16);
}

static bool is_colour_digit(char letter)
{
    return letter == '-' || isxdigit((unsigned char)letter);
}

/* Reads a character that is given by its code. Quake's own glyphs lie from U+E000 on. */
static bool take_escape(Pen *pen, Character *next)
{
    const bool braced = text_starts(pen->at, "^{");
    const size_t digits = braced || text_starts(pen->at, "^U") ? count_hex(pen->at + 2, braced ? 6 : 4) : 0;
    if (braced ? !digits || pen->at[2 + digits] != '}' : digits != 4)
        return false;
    const long code = read_hex(pen->at + 2, digits);
    pen->at += 2 + digits + braced;
    if (code >> 8 == 0xE0) {
        *next = (Character){(uint8_t)code, .cells = 1, .is_glyph = true};
        return true;
    }
    char spelled[CHARACTER_MAX_BYTES + 1] = "";
    const bool is_character = code >= ' ' && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
    charset_write(spelled, (Character){is_character ? (uint32_t)code : '?'});
    *next = charset_next(&(const char *){spelled});
    return true;
}

/* Follows the code after a caret. False if it is not one. */
static bool follow_code(Pen *pen)
{
    static const unsigned tints[] = {0x000, 0xF55, 0x0F5, 0xFF5, 0x55F, 0x5FF, 0xF5F, 0xFFF, 0xFFF, 0x888};
    const ColourCode colour = charset_colour_code(pen->at);
    const char code = pen->at[1];
    if (colour.length) {
        pen->tint = tint_of(colour.is_rgb ? colour.value : tints[colour.value]);
        pen->faint = colour.is_rgb ? pen->faint : colour.value == 8;
    } else if (code == '&' && is_colour_digit(pen->at[2]) && is_colour_digit(pen->at[3])) {
        pen->at += 2;
    } else if (code == 'h') {
        pen->faint = !pen->faint;
    } else if (code == 'a' || code == 'm') {
        pen->alternate = !pen->alternate;
    } else if (code == 'd') {
        *pen = pen_over(pen->at, true);
    } else if (code != 'b' && code != 's' && code != 'r') {
        return false;
    }
    pen->at += colour.length ? colour.length : 2;
    return true;
}

/* False at the text's end. */
static bool next_character(Pen *pen, Character *next)
{
    while (pen->marked_up && *pen->at == '^')
        if (!follow_code(pen))
            break;
    if (!*pen->at)
        return false;
    if (pen->marked_up && take_escape(pen, next))
        return true;
    pen->at += pen->marked_up && text_starts(pen->at, "^^");
    *next = charset_next(&pen->at);
    next->code |= pen->alternate && next->is_glyph ? GLYPH_ALTERNATE : 0;
    next->alternate |= pen->alternate;
    return true;
}

static void draw_text(Qc *qc, QcUi *ui, bool marked_up)
{
    const Vec3 rgb = qc_arg_vector(qc, 3);
    const float alpha = qc_arg_float(qc, 4);
    Area area = area_argument(qc, 0, 2);
    Pen pen = pen_over(text_argument(ui, 1), marked_up);
    for (Character next; next_character(&pen, &next) && prepare(qc, ui, 3);) {
        const Vec3 tinted = vec3(rgb.x * pen.tint.x, rgb.y * pen.tint.y, rgb.z * pen.tint.z);
        ui->canvas.colour = colour_of(tinted, pen.faint ? alpha / 2 : alpha);
        canvas_character(&ui->canvas, area, next);
        area.x += area.width * (float)next.cells;
    }
}

static void drawrawstring(Qc *qc, void *ui)
{
    draw_text(qc, ui, false);
}

static void drawstring(Qc *qc, void *ui)
{
    draw_text(qc, ui, true);
}

/* DarkPlaces' form of `drawstring` may leave out the colour. */
static void drawcolorcodedstring(Qc *qc, void *ui)
{
    if (qc->argument_count <= 5) {
        qc_parameter(qc, 4)->number = qc_arg_float(qc, 3);
        qc_write_vector(qc_parameter(qc, 3), vec3(1, 1, 1));
    }
    draw_text(qc, ui, true);
}

static void stringwidth(Qc *qc, void *ui)
{
    Pen pen = pen_over(text_argument(ui, 0), qc_arg_float(qc, 1) != 0);
    size_t count = 0;
    for (Character next; next_character(&pen, &next);)
        count += next.cells;
    qc_return_float(qc, (float)count * (qc->argument_count > 2 ? qc_arg_vector(qc, 2).x : GLYPH_SIZE));
}

static void drawcharacter(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    if (prepare(qc, ui, 3))
        canvas_character(&ui->canvas, area_argument(qc, 0, 2),
                         (Character){(uint8_t)qc_arg_int(qc, 1), .is_glyph = true});
}

static void drawpic(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    if (prepare(qc, ui, 3))
        draw_part(&ui->canvas, area_argument(qc, 0, 2), qcui_picture(ui, qc_arg_text(qc, 1)), (Area){0, 0, 1, 1});
}

static void drawsubpic(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    if (prepare(qc, ui, 5))
        draw_part(&ui->canvas, area_argument(qc, 0, 1), qcui_picture(ui, qc_arg_text(qc, 2)), area_argument(qc, 3, 4));
}

static void drawfill(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    Area area = area_argument(qc, 0, 1), unused = {0};
    face_forward(&area.x, &area.width, &unused.x, &unused.width);
    face_forward(&area.y, &area.height, &unused.y, &unused.height);
    if (prepare(qc, ui, 2))
        canvas_fill(&ui->canvas, area, COLOUR_WHITE);
}

static void drawsetcliparea(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    const Area area = {qc_arg_float(qc, 0), qc_arg_float(qc, 1), qc_arg_float(qc, 2), qc_arg_float(qc, 3)};
    ui->canvas = canvas_clipped(&ui->whole, area);
}

static void drawresetcliparea(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    ui->canvas = ui->whole;
}

/* A game's font files are never read, so every font is number 0: the game's `conchars`. */
static void choose_font(Qc *qc, void *ui)
{
    qc_return_float(qc, 0);
}

static const QcBuiltinSpec builtins[] = {
    {316, "iscachedpic", iscachedpic},
    {317, "precache_pic", precache_pic},
    {318, "drawgetimagesize", drawgetimagesize},
    {320, "drawcharacter", drawcharacter},
    {321, "drawrawstring", drawrawstring},
    {322, "drawpic", drawpic},
    {323, "drawfill", drawfill},
    {324, "drawsetcliparea", drawsetcliparea},
    {325, "drawresetcliparea", drawresetcliparea},
    {326, "drawstring", drawstring},
    {326, "drawcolorcodedstring", drawcolorcodedstring, .needs_name = true},
    {327, "stringwidth", stringwidth},
    {328, "drawsubpic", drawsubpic},
    {356, "findfont", choose_font},
    {357, "loadfont", choose_font},
};

const QcBuiltinTable qcui_drawing = {"Drawing", QC_SPECS(builtins)};
