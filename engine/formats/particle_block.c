/* The settings of an r_part block that take numbers or an effect's name. */
#include "engine/formats/particle_block.h"

#include "engine/base/text.h"

#include <string.h>

/* A line's values. Those that it lacks are 0. */
typedef struct {
    BlockReader *reader;
    size_t count;
    float v[SCRIPT_LINE_WORDS];
} Values;

typedef enum {
    NUMBERS, /* up to `size` of them, and those that the line lacks stay as they are */
    SPREAD,  /* `size` of them, or one for all */
    BYTES,   /* the same, out of 255 */
    FLAG,
    WORD,
    OWN_NUMBERS, /* it has a function */
} KeyKind;

typedef struct {
    const char *name;
    KeyKind kind;
    size_t size, offset;
    void (*set)(const Values *values, ParticleBlock *block);
} Key;

static float value_or(const Values *values, size_t index, float otherwise)
{
    return index < values->count ? values->v[index] : otherwise;
}

static float inverse(float number)
{
    return fabsf(number) > 1.0f / EFFECT_LARGEST_NUMBER ? 1 / number : 0;
}

static void set_cell(const Values *values, ParticleBlock *block)
{
    const float *v = values->v, unit = v[4] > 0 ? float_min(1 / v[4], 1024) : 1;
    block->layer.script.cell = (EffectCell){v[0] * unit, v[1] * unit, v[2] * unit, v[3] * unit};
    block->layer.script.cell_stride = value_or(values, 6, unit);
    block->cell_count = v[5];
}

static void set_grid_cell(const Values *values, ParticleBlock *block)
{
    const int side = int_max((int)values->v[0], 1), first = int_max((int)values->v[1], 0);
    const int column = first % side, row = first / side;
    const float unit = 1 / (float)side, left = (float)column * unit, top = (float)row * unit;
    block->layer.script.cell = (EffectCell){left, top, left + unit, top + unit};
    block->layer.script.cell_stride = unit;
    block->cell_count = values->v[2] - (float)first + 1;
}

static void set_rotation(const Values *values, ParticleBlock *block)
{
    block->layer.angle = (LayerRange){values->v[0], value_or(values, 1, values->v[0])};
    block->layer.spin = (LayerRange){values->v[2], value_or(values, 3, values->v[2])};
}

static void set_tile(const Values *values, ParticleBlock *block)
{
    block->tile = inverse(values->v[0]);
    block->has_tile = true;
}

static void set_scale(const Values *values, ParticleBlock *block)
{
    block->scale = values->v[0];
    if (values->count > 1)
        block->scale_spread = values->v[1] - values->v[0];
}

static void set_count(const Values *values, ParticleBlock *block)
{
    EffectLayer *layer = &block->layer;
    const bool is_step = text_equal_fold(values->reader->lines.words[0], "step");
    layer->trail_spacing = is_step ? values->v[0] : 0;
    layer->count = is_step ? inverse(values->v[0]) : values->v[0];
    if (values->count > 1)
        layer->script.count_spread = is_step ? inverse(values->v[1]) : values->v[1];
    layer->absolute_count = value_or(values, 2, layer->absolute_count);
}

static void set_alpha_rate(const Values *values, ParticleBlock *block)
{
    block->alpha_rate = values->v[0];
    block->has_alpha_rate = true;
}

static void set_life(const Values *values, ParticleBlock *block)
{
    block->life = float_max(values->v[0], value_or(values, 1, values->v[0]));
    if (values->count > 1)
        block->life_spread = fabsf(values->v[0] - values->v[1]);
}

/* With three values, the last two are the bounds of the upward speed. */
static void set_random_velocity(const Values *values, ParticleBlock *block)
{
    const float *v = values->v;
    const bool bounded = values->count > 2;
    block->layer.velocity_jitter = vec3(v[0], v[0], bounded ? (v[2] - v[1]) / 2 : value_or(values, 1, v[0]));
    block->layer.velocity_offset = vec3(0, 0, bounded ? (v[1] + v[2]) / 2 : 0);
}

static void set_friction(const Values *values, ParticleBlock *block)
{
    const float *v = values->v;
    block->layer.script.friction =
        values->count > 2 ? vec3(v[0], v[1], v[2]) : vec3(v[0], v[0], value_or(values, 1, v[0]));
}

static void set_bounce(const Values *values, ParticleBlock *block)
{
    const bool always = text_equal_fold(values->reader->lines.words[0], "bounce");
    block->bounce = values->v[0];
    block->bounces |= always || block->bounce < 0;
    if (always)
        block->hit[0] = '\0';
}

static void set_palette(const Values *values, ParticleBlock *block)
{
    block->has_palette = values->v[0] >= 0;
    block->palette_first = values->v[0];
    block->palette_count = value_or(values, 1, block->palette_count);
}

static void add_stop(const Values *values, ParticleBlock *block, RampStop stop)
{
    if (block->stop_count < BLOCK_MOST_STOPS)
        block->stops[block->stop_count++] = stop;
    else
        script_lines_complain(&values->reader->lines, "a ramp has at most %d stops", BLOCK_MOST_STOPS);
}

/* A colour past the palette's end is half transparent, as in Hexen II. */
static void add_palette_stop(const Values *values, ParticleBlock *block, float index, float alpha, float scale)
{
    const uint8_t *rgb = values->reader->palette->colours[(unsigned)(int)index & 255];
    add_stop(values, block,
             (RampStop){vec3_scale(vec3(rgb[0], rgb[1], rgb[2]), 1.0f / 255), index > 255 ? alpha / 2 : alpha, scale});
}

static void add_indexed_stop(const Values *values, ParticleBlock *block)
{
    add_palette_stop(values, block, values->v[0], value_or(values, 1, 1), value_or(values, 2, block->scale));
}

static void add_indexed_stops(const Values *values, ParticleBlock *block)
{
    for (size_t i = 0; i < values->count; i++)
        add_palette_stop(values, block, values->v[i], 1, block->scale);
}

static void add_coloured_stop(const Values *values, ParticleBlock *block)
{
    const float *v = values->v;
    const Vec3 colour = values->count > 2 ? vec3(v[0], v[1], v[2]) : vec3(v[0], v[0], v[0]);
    add_stop(values, block,
             (RampStop){vec3_scale(colour, 1.0f / 255), value_or(values, 3, block->alpha),
                        value_or(values, 4, block->scale_rate)});
}

#define AT(field) offsetof(ParticleBlock, field)
#define SCRIPT(field) AT(layer.script.field)
#define CHANNELS(suffix, kind, field)                                                                                  \
    {"rgb" suffix, kind, 3, AT(field)}, {"red" suffix, kind, 1, AT(field)},                                            \
        {"green" suffix, kind, 1, AT(field) + sizeof(float)},                                                          \
    {                                                                                                                  \
        "blue" suffix, kind, 1, AT(field) + 2 * sizeof(float)                                                          \
    }

static const Key keys[] = {
    {"tcoords", OWN_NUMBERS, .set = set_cell},
    {"atlas", OWN_NUMBERS, .set = set_grid_cell},
    {"rotation", OWN_NUMBERS, .set = set_rotation},
    {"rotationstart", SPREAD, 2, AT(layer.angle)},
    {"rotationspeed", SPREAD, 2, AT(layer.spin)},
    {"beamtexstep", OWN_NUMBERS, .set = set_tile},
    {"beamtexspeed", NUMBERS, 1, SCRIPT(scroll)},
    {"scale", OWN_NUMBERS, .set = set_scale},
    {"scalerand", NUMBERS, 1, AT(scale_spread)},
    {"scalefactor", NUMBERS, 1, AT(scale_factor)},
    {"scaledelta", NUMBERS, 1, AT(scale_rate)},
    {"stretchfactor", NUMBERS, 2, AT(stretch)},
    {"alpha", NUMBERS, 1, AT(alpha)},
    {"alpharand", NUMBERS, 1, AT(alpha_spread)},
    {"alphachange", NUMBERS, 1, AT(alpha_rate)},
    {"alphadelta", OWN_NUMBERS, .set = set_alpha_rate},
    {"die", OWN_NUMBERS, .set = set_life},
    {"diesubrand", NUMBERS, 1, AT(life_spread)},

    CHANNELS("", BYTES, layer.colours),
    CHANNELS("rand", BYTES, layer.script.colour_spread),
    CHANNELS("delta", BYTES, layer.script.colour_rate),
    CHANNELS("randsync", SPREAD, layer.script.colour_sync),
    {"rgbf", SPREAD, 3, AT(layer.colours)},
    {"rgbrandf", SPREAD, 3, SCRIPT(colour_spread)},
    {"rgbdeltaf", SPREAD, 3, SCRIPT(colour_rate)},
    {"rgbdeltatime", NUMBERS, 1, SCRIPT(colour_seconds)},
    {"colorindex", OWN_NUMBERS, .set = set_palette},
    {"colorrand", NUMBERS, 1, AT(palette_count)},
    {"citracer", FLAG, 0, SCRIPT(alternates_colours)},
    {"ramp", OWN_NUMBERS, .set = add_coloured_stop},
    {"rampindex", OWN_NUMBERS, .set = add_indexed_stop},
    {"rampindexlist", OWN_NUMBERS, .set = add_indexed_stops},

    {"count", OWN_NUMBERS, .set = set_count},
    {"step", OWN_NUMBERS, .set = set_count},
    {"rainfrequency", NUMBERS, 1, SCRIPT(rain_frequency)},
    {"spawntime", NUMBERS, 1, SCRIPT(period)},
    {"spawnchance", NUMBERS, 1, SCRIPT(chance)},
    {"perframe", FLAG, 0, SCRIPT(per_frame)},
    {"averageout", FLAG, 0, SCRIPT(reaches_end)},
    {"nospreadfirst", FLAG, 0, SCRIPT(plain_first)},
    {"nospreadlast", FLAG, 0, SCRIPT(plain_last)},
    {"nostate", FLAG, 0, SCRIPT(stateless)},

    {"spawnparam1", NUMBERS, 1, SCRIPT(spawn_values)},
    {"spawnparam2", NUMBERS, 1, SCRIPT(spawn_values) + sizeof(float)},
    {"spawnorg", SPREAD, 2, SCRIPT(place)},
    {"spawnvel", SPREAD, 2, SCRIPT(push)},
    {"areaspread", NUMBERS, 1, SCRIPT(place.across)},
    {"areaspreadvert", NUMBERS, 1, SCRIPT(place.along)},
    {"offsetspread", NUMBERS, 1, SCRIPT(push.across)},
    {"offsetspreadvert", NUMBERS, 1, SCRIPT(push.along)},
    {"orgadd", SPREAD, 2, SCRIPT(lead)},
    {"veladd", SPREAD, 2, SCRIPT(share)},
    {"orgbias", NUMBERS, 3, AT(layer.origin_offset)},
    {"up", NUMBERS, 1, AT(layer.origin_offset) + 2 * sizeof(float)},
    {"orgwrand", NUMBERS, 3, AT(layer.origin_jitter)},
    {"velbias", NUMBERS, 3, AT(layer.velocity_offset)},
    {"velwrand", NUMBERS, 3, AT(layer.velocity_jitter)},
    {"randomvel", OWN_NUMBERS, .set = set_random_velocity},

    {"friction", OWN_NUMBERS, .set = set_friction},
    {"gravity", NUMBERS, 1, SCRIPT(fall)},
    {"flurry", NUMBERS, 1, SCRIPT(flurry)},
    {"bounce", OWN_NUMBERS, .set = set_bounce},
    {"clipbounce", OWN_NUMBERS, .set = set_bounce},
    {"clipcount", NUMBERS, 1, SCRIPT(hit.count)},
    {"cliptype", WORD, 1, AT(hit)},
    {"assoc", WORD, 1, AT(assoc)},
    {"inwater", WORD, 1, AT(in_water)},
    {"emit", WORD, 1, AT(emit)},
    {"emitstart", NUMBERS, 1, SCRIPT(emit.start)},
    {"emitinterval", NUMBERS, 1, SCRIPT(emit.interval)},
    {"emitintervalrand", NUMBERS, 1, SCRIPT(emit.jitter)},

    {"lightradius", SPREAD, 2, AT(light_radius)},
    {"lightradiusfade", NUMBERS, 1, AT(layer.light.shrink)},
    {"lighttime", NUMBERS, 1, AT(layer.light.seconds)},
    {"lightrgb", NUMBERS, 3, AT(layer.light.colour)},
    {"lightrgbfade", NUMBERS, 3, SCRIPT(light_fade)},
};

_Static_assert(AT(least_stretch) == AT(stretch) + sizeof(float), "`stretchfactor` fills both");

static void store(const Key *key, const Values *values, uint8_t *field)
{
    for (size_t i = 0; i < (key->kind == NUMBERS ? size_min(key->size, values->count) : key->size); i++) {
        const float value = values->v[key->kind == NUMBERS || values->count >= key->size ? i : 0];
        const float number = key->kind == BYTES ? value / 255 : value;
        memcpy(field + i * sizeof number, &number, sizeof number);
    }
}

static void apply(const Key *key, Values *values, ParticleBlock *block)
{
    ScriptLines *lines = &values->reader->lines;
    uint8_t *field = (uint8_t *)block + key->offset;
    double numbers[SCRIPT_LINE_WORDS];
    if (key->kind == FLAG) {
        *(bool *)field = true;
    } else if (key->kind == WORD) {
        text_copy((char *)field, SCRIPT_WORD_SIZE + 1, lines->words[1]);
    } else {
        values->count = script_lines_numbers(lines, 1, numbers);
        for (size_t i = 0; i < values->count; i++)
            values->v[i] = (float)fmin(fmax(numbers[i], -EFFECT_LARGEST_NUMBER), EFFECT_LARGEST_NUMBER);
        if (values->count > 0 && key->set)
            key->set(values, block);
        else if (values->count > 0)
            store(key, values, field);
    }
}

void particle_block_read_setting(BlockReader *reader, ParticleBlock *block)
{
    ScriptLines *lines = &reader->lines;
    const Key *key = keys;
    while (key < keys + COUNT_OF(keys) && !text_equal_fold(key->name, lines->words[0]))
        key++;
    if (key == keys + COUNT_OF(keys)) {
        if (!particle_block_read_choice(reader, block))
            script_lines_complain(lines, "there is no setting \"%s\"", lines->words[0]);
    } else if (lines->count == 1 && (key->size > 0 || key->kind == OWN_NUMBERS)) {
        script_lines_complain(lines, "%s takes a value", key->name);
    } else {
        apply(key, &(Values){reader, lines->count - 1}, block);
    }
}
