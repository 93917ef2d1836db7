/* The settings of an r_part block. */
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
    OWN_NUMBERS, /* these two have a function */
    OWN_WORDS,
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

/* Says once in a file that something cannot be shown. */
static bool tell_lack(BlockReader *reader, const char *what)
{
    static const struct {
        const char *what, *outcome;
    } lacks[] = {
        {"model", "no model is thrown"},
        {"shader", "the block's texture and blend are used"},
        {"stains", "walls are not stained"},
        {"spawnstain", "walls are not stained"},
        {"viewspace", "particles stay in the world"},
        {"if", "the line is left out"},
        {"lightshadows", "r_shadowlights decides"},
        {"lightcorona", "the light has no corona of its own"},
        {"lightcubemap", "the light is plain"},
        {"lightscales", "the light is plain"},
        {"clippeddecal", "the decal marks any wall"},
        {"pitch=", "the sound plays as it is"},
        {"delay=", "the sound plays at once"},
        {"addc", "the colour is added once, and not squared"},
        {"blendcolour", "the colour is added"},
        {"blendcolor", "the colour is added"},
        {"subtract", "it darkens, but adds nothing by its alpha"},
        {"rtsmoke", "it is drawn as blendalpha"},
    };
    for (size_t i = 0; i < COUNT_OF(lacks); i++) {
        if (!text_equal_fold(lacks[i].what, what))
            continue;
        if (!(reader->lacks_told >> i & 1))
            script_lines_complain(&reader->lines, "%s is not supported: %s", what, lacks[i].outcome);
        reader->lacks_told |= 1U << i;
        return true;
    }
    return false;
}

typedef struct {
    const char *name;
    int value;
} Choice;

static int choose(BlockReader *reader, size_t word, const Choice *choices, size_t count, int otherwise)
{
    ScriptLines *lines = &reader->lines;
    for (size_t i = 0; i < count; i++)
        if (text_equal_fold(lines->words[word], choices[i].name))
            return choices[i].value;
    script_lines_complain(lines, "there is no %s \"%s\"", lines->words[0], lines->words[word]);
    return otherwise;
}

static float word_number(const char *word)
{
    return float_clamp(text_to_float(word), -EFFECT_LARGEST_NUMBER, EFFECT_LARGEST_NUMBER);
}

static void set_type(const Values *values, ParticleBlock *block)
{
    static const Choice types[] = {
        {"normal", BLOCK_NORMAL}, {"beam", BLOCK_BEAM},       {"spark", BLOCK_LINE},          {"linespark", BLOCK_LINE},
        {"sparkfan", BLOCK_FAN},  {"trianglefan", BLOCK_FAN}, {"texturedspark", BLOCK_SPARK}, {"decal", BLOCK_DECAL},
        {"cdecal", BLOCK_DECAL},  {"udecal", BLOCK_FLAT},
    };
    const char *key = values->reader->lines.words[0];
    block->has_type = true;
    if (text_equal_fold(key, "isbeam"))
        block->type = BLOCK_BEAM;
    else if (tell_lack(values->reader, key))
        block->type = BLOCK_DECAL;
    else
        block->type = (BlockType)choose(values->reader, 1, types, COUNT_OF(types), BLOCK_NORMAL);
}

static void set_blend(const Values *values, ParticleBlock *block)
{
    enum { BLEND_BITS = 3, BLACKENS = 4, IGNORES_ALPHA = 8 };
    static const Choice blends[] = {
        {"blend", LAYER_COVERS},
        {"blendalpha", LAYER_COVERS},
        {"modulate", LAYER_COVERS},
        {"premul_blend", LAYER_COVERS},
        {"rtsmoke", LAYER_COVERS},
        {"add", LAYER_ADDS},
        {"adda", LAYER_ADDS},
        {"premul_add", LAYER_ADDS},
        {"addc", LAYER_ADDS + IGNORES_ALPHA},
        {"blendcolour", LAYER_ADDS + IGNORES_ALPHA},
        {"blendcolor", LAYER_ADDS + IGNORES_ALPHA},
        {"invmod", LAYER_COVERS + BLACKENS},
        {"invmoda", LAYER_COVERS + BLACKENS},
        {"invmodc", LAYER_DARKENS + IGNORES_ALPHA},
        {"subtract", LAYER_DARKENS + IGNORES_ALPHA},
        {"premul_subtract", LAYER_DARKENS},
    };
    const int blend = choose(values->reader, 1, blends, COUNT_OF(blends), LAYER_COVERS);
    tell_lack(values->reader, values->reader->lines.words[1]);
    block->blackens = blend & BLACKENS;
    block->ignores_alpha = blend & IGNORES_ALPHA;
    block->layer.blend = (LayerBlend)(blend & BLEND_BITS);
}

static void set_spawn(const Values *values, ParticleBlock *block)
{
    static const Choice modes[] = {
        {"box", SPAWN_BOX},
        {"ball", SPAWN_BALL},
        {"circle", SPAWN_SHELL},
        {"distball", SPAWN_CLUSTER},
        {"uniformcircle", SPAWN_RING},
        {"syncfield", SPAWN_FIELD},
        {"telebox", SPAWN_TELEPORT},
        {"lavasplash", SPAWN_LAVA_SPLASH},
        {"spiral", SPAWN_SPIRAL},
        {"tracer", SPAWN_TRACER},
    };
    LayerScript *script = &block->layer.script;
    script->spawn = (LayerSpawn)choose(values->reader, 1, modes, COUNT_OF(modes), SPAWN_BOX);
    if (script->spawn == SPAWN_FIELD)
        memcpy(script->spawn_values, (float[]){16, 0}, sizeof script->spawn_values);
    for (size_t i = 0; i < 2 && i + 1 < values->count; i++)
        script->spawn_values[i] = word_number(values->reader->lines.words[i + 2]);
}

static void set_ramp_mode(const Values *values, ParticleBlock *block)
{
    static const Choice modes[] = {
        {"none", RAMP_NONE},   {"nearest", RAMP_STEPS}, {"absolute", RAMP_STEPS},
        {"lerp", RAMP_BLENDS}, {"delta", RAMP_ADDS},
    };
    block->layer.script.ramp = (LayerRamp)choose(values->reader, 1, modes, COUNT_OF(modes), RAMP_ADDS);
}

static void set_contents(const Values *values, ParticleBlock *block)
{
    static const Choice kinds[] = {{"water", IN_WATER}, {"slime", IN_SLIME}, {"lava", IN_LAVA}, {"sky", IN_SKY},
                                   {"fluid", IN_FLUID}, {"solid", IN_SOLID}, {"playerclip", 0}, {"none", 0}};
    unsigned named = values->count == 0 ? IN_FLUID : 0;
    for (size_t i = 1; i <= values->count; i++)
        named |= (unsigned)choose(values->reader, i, kinds, COUNT_OF(kinds), 0);
    block->layer.script.barred =
        text_equal_fold(values->reader->lines.words[0], "underwater") ? IN_ANYTHING & ~named : named;
}

static void set_image(const Values *values, ParticleBlock *block)
{
    const ScriptLines *lines = &values->reader->lines;
    text_copy(block->image, sizeof block->image, lines->words[1]);
    block->image_line = lines->line;
    block->sharp = text_starts_fold(lines->words[0], "nearest");
}

/* Its options are either named, as in vol=1, or numbers in this order. */
static void add_sound(const Values *values, ParticleBlock *block)
{
    enum { VOLUME, ATTENUATION, PITCH, DELAY, WEIGHT, OPTIONS };
    static const char *const names[OPTIONS] = {"vol", "att", "pitch", "delay", "weight"};
    ScriptLines *lines = &values->reader->lines;
    float options[OPTIONS] = {1, 1, 100, 0, 1};
    for (size_t i = 2; i < lines->count; i++) {
        const char *equals = strchr(lines->words[i], '=');
        size_t option = equals ? 0 : i - 2;
        while (equals && option < OPTIONS && !text_starts_fold(lines->words[i], names[option]))
            option++;
        if (option >= OPTIONS)
            script_lines_complain(lines, "a sound has no option \"%s\"", lines->words[i]);
        else if (equals || word_number(lines->words[i]) != 0)
            options[option] = word_number(equals ? equals + 1 : lines->words[i]);
    }
    if (options[PITCH] != 100)
        tell_lack(values->reader, "pitch=");
    if (options[DELAY] != 0)
        tell_lack(values->reader, "delay=");
    if (block->sound_count == BLOCK_MOST_SOUNDS) {
        script_lines_complain(lines, "a block has at most %d sounds", BLOCK_MOST_SOUNDS);
        return;
    }
    BlockSound *sound = &block->sounds[block->sound_count++];
    *sound = (BlockSound){"", float_clamp(options[VOLUME], 0, 1), float_clamp(options[ATTENUATION], 0, 4),
                          float_max(options[WEIGHT], 0)};
    text_copy(sound->name, sizeof sound->name, lines->words[1]);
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
    {"type", OWN_WORDS, 1, .set = set_type},
    {"isbeam", OWN_WORDS, .set = set_type},
    {"clippeddecal", OWN_WORDS, .set = set_type},
    {"blend", OWN_WORDS, 1, .set = set_blend},
    {"texture", OWN_WORDS, 1, .set = set_image},
    {"linear_texture", OWN_WORDS, 1, .set = set_image},
    {"nearest_texture", OWN_WORDS, 1, .set = set_image},
    {"nearesttexture", OWN_WORDS, 1, .set = set_image},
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
    {"rampmode", OWN_WORDS, 1, .set = set_ramp_mode},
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
    {"underwater", OWN_WORDS, .set = set_contents},
    {"notunderwater", OWN_WORDS, .set = set_contents},

    {"spawnmode", OWN_WORDS, 1, .set = set_spawn},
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

    {"sound", OWN_WORDS, 1, .set = add_sound},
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
    } else if (key->kind == OWN_WORDS) {
        key->set(values, block);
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
        if (!tell_lack(reader, lines->words[0]))
            script_lines_complain(lines, "there is no setting \"%s\"", lines->words[0]);
    } else if (lines->count == 1 && (key->size > 0 || key->kind == OWN_NUMBERS)) {
        script_lines_complain(lines, "%s takes a value", key->name);
    } else {
        apply(key, &(Values){reader, lines->count - 1}, block);
    }
}
