#include "engine/formats/effectinfo.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/formats/script_lines.h"

#include <string.h>

enum { CELLS_IN_ROW = 8, LONGEST_LIFE = 9999 };

typedef enum { NUMBERS, COLOURS, CELLS, STAIN_CELLS, STAINLESS, FLAG, TYPE, BLEND, SHAPE, UNUSED } KeyKind;

typedef struct {
    const char *name;
    KeyKind kind;
    size_t values, offset;
} Key;

#define AT(field) offsetof(EffectLayer, field)

static const Key keys[] = {
    {"type", TYPE, 1},
    {"blend", BLEND, 1},
    {"orientation", SHAPE, 1},
    {"underwater", FLAG, 0, AT(only_underwater)},
    {"notunderwater", FLAG, 0, AT(only_dry)},
    {"count", NUMBERS, 1, AT(count)},
    {"countabsolute", NUMBERS, 1, AT(absolute_count)},
    {"trailspacing", NUMBERS, 1, AT(trail_spacing)},
    {"originoffset", NUMBERS, 3, AT(origin_offset)},
    {"relativeoriginoffset", NUMBERS, 3, AT(relative_origin_offset)},
    {"originjitter", NUMBERS, 3, AT(origin_jitter)},
    {"velocityoffset", NUMBERS, 3, AT(velocity_offset)},
    {"relativevelocityoffset", NUMBERS, 3, AT(relative_velocity_offset)},
    {"velocityjitter", NUMBERS, 3, AT(velocity_jitter)},
    {"velocitymultiplier", NUMBERS, 1, AT(velocity_share)},
    {"gravity", NUMBERS, 1, AT(gravity)},
    {"bounce", NUMBERS, 1, AT(bounce)},
    {"airfriction", NUMBERS, 1, AT(air_friction)},
    {"liquidfriction", NUMBERS, 1, AT(liquid_friction)},
    {"color", COLOURS, 2, AT(colours)},
    {"tex", CELLS, 2},
    {"size", NUMBERS, 2, AT(size)},
    {"sizeincrease", NUMBERS, 1, AT(growth)},
    {"stretchfactor", NUMBERS, 1, AT(stretch)},
    {"alpha", NUMBERS, 3, AT(alpha)},
    {"time", NUMBERS, 2, AT(life)},
    {"rotate", NUMBERS, 4, AT(angle)},
    {"staincolor", COLOURS, 2, AT(stain.colours)},
    {"staintex", STAIN_CELLS, 2},
    {"stainsize", NUMBERS, 2, AT(stain.size)},
    {"stainalpha", NUMBERS, 2, AT(stain.alpha)},
    {"stainless", STAINLESS, 0},
    {"lightradius", NUMBERS, 1, AT(light.radius)},
    {"lightradiusfade", NUMBERS, 1, AT(light.shrink)},
    {"lighttime", NUMBERS, 1, AT(light.seconds)},
    {"lightcolor", NUMBERS, 3, AT(light.colour)},
    {"lightshadow", UNUSED, 1},
    {"lightcubemapnum", UNUSED, 1},
    {"lightcorona", UNUSED, 2},
    {"forcenearest", UNUSED, 0},
};

_Static_assert(AT(spin) == AT(angle) + sizeof(LayerRange), "`rotate` fills both");

static const struct {
    const char *name;
    LayerKind kind;
    LayerBlend blend;
    LayerShape shape;
} types[] = {
    {"alphastatic", LAYER_PLAIN, LAYER_COVERS},
    {"static", LAYER_PLAIN, LAYER_ADDS},
    {"smoke", LAYER_PLAIN, LAYER_ADDS},
    {"spark", LAYER_PLAIN, LAYER_ADDS, LAYER_SPARK},
    {"beam", LAYER_PLAIN, LAYER_ADDS, LAYER_BEAM},
    {"raindecal", LAYER_PLAIN, LAYER_ADDS, LAYER_ORIENTED},
    {"rain", LAYER_RAIN, LAYER_ADDS, LAYER_SPARK},
    {"snow", LAYER_SNOW, LAYER_ADDS},
    {"bubble", LAYER_BUBBLE, LAYER_ADDS},
    {"blood", LAYER_BLOOD, LAYER_DARKENS},
    {"decal", LAYER_DECAL, LAYER_DARKENS, LAYER_ORIENTED},
    {"entityparticle", LAYER_FLEETING, LAYER_COVERS},
};

EffectLayer effectinfo_default_layer(void)
{
    const Vec3 white = vec3(1, 1, 1), grey = vec3(0.5f, 0.5f, 0.5f);
    return (EffectLayer){
        .colours = {white, white},
        .cells = {CELL_DOT, CELL_DOT + 1},
        .size = {1, 1},
        .life = {LONGEST_LIFE, LONGEST_LIFE},
        .angle = {0, 360},
        .alpha = {{0, 256}, 256},
        .stretch = 1,
        .stain = {.colours = {grey, grey}, .cells = {CELL_BLOOD_MARK, CELL_BLOOD}, .size = {2, 2}, .alpha = {1, 1}},
        .light = {.colour = white},
    };
}

/* Whether the line's value is `names[*choice]` for some choice, which is otherwise left alone. */
static bool choose(const ScriptLines *lines, const char *const *names, size_t count, size_t *choice)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal_fold(lines->words[1], names[i])) {
            *choice = i;
            return true;
        }
    }
    return false;
}

static bool set_choice(const ScriptLines *lines, KeyKind kind, EffectLayer *layer)
{
    static const char *const blends[] = {"alpha", "add", "invmod"};
    static const char *const shapes[] = {"billboard", "spark", "oriented", "beam"};
    size_t choice;
    if (kind == BLEND && choose(lines, blends, COUNT_OF(blends), &choice)) {
        layer->blend = (LayerBlend)choice;
        return true;
    }
    if (kind == SHAPE && choose(lines, shapes, COUNT_OF(shapes), &choice)) {
        layer->shape = (LayerShape)choice;
        return true;
    }
    for (size_t i = 0; kind == TYPE && i < COUNT_OF(types); i++) {
        if (text_equal_fold(lines->words[1], types[i].name)) {
            layer->kind = types[i].kind;
            layer->blend = types[i].blend;
            layer->shape = types[i].shape;
            layer->stain.left |= layer->kind == LAYER_BLOOD;
            return true;
        }
    }
    return false;
}

static Vec3 colour_of(double number)
{
    const uint32_t bits = (uint32_t)fmod(fabs(number), 1 << 24);
    return vec3_scale(vec3((float)(bits >> 16), (float)(bits >> 8 & 255), (float)(bits & 255)), 1.0f / 255);
}

static void set_cells(ScriptLines *lines, const double *numbers, LayerRange *cells)
{
    if (numbers[0] < 0 || numbers[0] >= EFFECT_CELLS || numbers[1] > EFFECT_CELLS)
        script_lines_complain(lines, "the atlas has only cells 0 to %d", EFFECT_CELLS - 1);
    else
        *cells = (LayerRange){(float)floor(numbers[0]), (float)floor(fmax(numbers[1], floor(numbers[0]) + 1))};
}

static void set_value(ScriptLines *lines, const Key *key, EffectLayer *layer)
{
    uint8_t *field = (uint8_t *)layer + key->offset;
    double numbers[SCRIPT_LINE_WORDS] = {0};
    if (key->kind == TYPE || key->kind == BLEND || key->kind == SHAPE) {
        if (!set_choice(lines, key->kind, layer))
            script_lines_complain(lines, "there is no %s \"%s\"", key->name, lines->words[1]);
    } else if (script_lines_numbers(lines, 1, numbers) < key->values) {
        return;
    } else if (key->kind == NUMBERS) {
        for (size_t i = 0; i < key->values; i++) {
            const float number = (float)fmin(fmax(numbers[i], -EFFECT_LARGEST_NUMBER), EFFECT_LARGEST_NUMBER);
            memcpy(field + i * sizeof number, &number, sizeof number);
        }
    } else if (key->kind == COLOURS) {
        const Vec3 colours[] = {colour_of(numbers[0]), colour_of(numbers[1])};
        memcpy(field, colours, sizeof colours);
    } else if (key->kind == CELLS) {
        set_cells(lines, numbers, &layer->cells);
    } else if (key->kind == STAIN_CELLS || key->kind == STAINLESS) {
        layer->stain.left = key->kind == STAIN_CELLS && numbers[0] >= 0;
        if (layer->stain.left)
            set_cells(lines, numbers, &layer->stain.cells);
    } else if (key->kind == FLAG) {
        *(bool *)field = true;
    }
}

static void read_setting(ScriptLines *lines, EffectLayer *layer)
{
    const Key *key = keys;
    while (key < keys + COUNT_OF(keys) && !text_equal_fold(key->name, lines->words[0]))
        key++;
    if (key == keys + COUNT_OF(keys))
        script_lines_complain(lines, "there is no setting \"%s\"", lines->words[0]);
    else if (!layer)
        script_lines_complain(lines, "%s belongs to no effect", key->name);
    else if (lines->count != key->values + 1)
        script_lines_complain(lines, "%s takes %zu value%s", key->name, key->values, key->values == 1 ? "" : "s");
    else
        set_value(lines, key, layer);
}

static bool add_layer(const ScriptLines *lines, EffectInfo *info, Error *error)
{
    const uint32_t index = (uint32_t)info->layers.count;
    if (index >= EFFECT_MAX_LAYERS)
        return error_set(error, ERROR_LIMIT, "%s:%d: there are more than %d effect blocks", lines->name, lines->line,
                         EFFECT_MAX_LAYERS);
    if (!array_push(&info->layers, effectinfo_default_layer()))
        return error_out_of_memory(error);
    uint32_t last;
    if (!name_map_find(&info->first_layers, lines->words[1], &last)) {
        const char *name = arena_copy_text(&info->names, lines->words[1]);
        return (name && name_map_set(&info->first_layers, name, index)) || error_out_of_memory(error);
    }
    while (info->layers.items[last].next)
        last = info->layers.items[last].next;
    info->layers.items[last].next = index;
    return true;
}

bool effectinfo_parse(Bytes file, const char *name, const Log *log, EffectInfo *info, Error *error)
{
    Arena scratch = {0};
    ScriptLines lines = {name, log, encoding_file_text(file, &scratch, error), .next_line = 1};
    bool ok = lines.at != NULL, in_block = false;
    while (ok && script_lines_next(&lines)) {
        if (!text_equal_fold(lines.words[0], "effect")) {
            read_setting(&lines, in_block ? &info->layers.items[info->layers.count - 1] : NULL);
            continue;
        }
        in_block = lines.count == 2 && strlen(lines.words[1]) < EFFECT_NAME_SIZE;
        if (in_block)
            ok = add_layer(&lines, info, error);
        else
            script_lines_complain(&lines, "effect takes one name, of up to %d characters", EFFECT_NAME_SIZE - 1);
    }
    arena_free(&scratch);
    return ok;
}

void effectinfo_free(EffectInfo *info)
{
    array_free(&info->layers);
    array_free(&info->ramp_stops);
    array_free(&info->children);
    name_map_free(&info->first_layers);
    arena_free(&info->names);
}

void effectinfo_default_cells(int width, int height, EffectCell cells[EFFECT_CELLS])
{
    const float side = 1.0f / CELLS_IN_ROW, rim_x = 1 / (float)int_max(width, 1), rim_y = 1 / (float)int_max(height, 1);
    for (int i = 0; i < EFFECT_CELLS; i++) {
        const int column = int_min(i, CELL_DOT) % CELLS_IN_ROW, row = int_min(i, CELL_DOT) / CELLS_IN_ROW;
        const float left = side * (float)column, top = side * (float)row;
        cells[i] = (EffectCell){left + rim_x, top + rim_y, left + side - rim_x, top + side - rim_y};
    }
}

static float share_of(double number)
{
    return (float)fmin(fmax(number, 0), 1);
}

bool effectinfo_parse_cells(Bytes file, const char *name, const Log *log, EffectCell cells[EFFECT_CELLS], Error *error)
{
    Arena scratch = {0};
    ScriptLines lines = {name, log, encoding_file_text(file, &scratch, error), .next_line = 1};
    const bool ok = lines.at != NULL;
    while (ok && script_lines_next(&lines)) {
        double numbers[SCRIPT_LINE_WORDS] = {0};
        if (lines.count == 2 || lines.count == 6)
            script_lines_complain(&lines, "a cell with an image of its own is not supported");
        else if (lines.count != 5)
            script_lines_complain(&lines, "a cell takes a number and four edges");
        else if (script_lines_numbers(&lines, 0, numbers) < lines.count)
            continue;
        else if (numbers[0] < 0 || numbers[0] >= EFFECT_CELLS)
            script_lines_complain(&lines, "the atlas has only cells 0 to %d", EFFECT_CELLS - 1);
        else
            cells[(int)numbers[0]] =
                (EffectCell){share_of(numbers[1]), share_of(numbers[2]), share_of(numbers[3]), share_of(numbers[4])};
    }
    arena_free(&scratch);
    return ok;
}
