/* The settings of an r_part block that choose among words or name a file, and those that cannot be shown. */
#include "engine/base/text.h"
#include "engine/formats/particle_block.h"

#include <string.h>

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

static void set_type(BlockReader *reader, ParticleBlock *block)
{
    static const Choice types[] = {
        {"normal", BLOCK_NORMAL}, {"beam", BLOCK_BEAM},       {"spark", BLOCK_LINE},          {"linespark", BLOCK_LINE},
        {"sparkfan", BLOCK_FAN},  {"trianglefan", BLOCK_FAN}, {"texturedspark", BLOCK_SPARK}, {"decal", BLOCK_DECAL},
        {"cdecal", BLOCK_DECAL},  {"udecal", BLOCK_FLAT},
    };
    const char *key = reader->lines.words[0];
    block->has_type = true;
    if (text_equal_fold(key, "isbeam"))
        block->type = BLOCK_BEAM;
    else if (tell_lack(reader, key))
        block->type = BLOCK_DECAL;
    else
        block->type = (BlockType)choose(reader, 1, types, COUNT_OF(types), BLOCK_NORMAL);
}

static void set_blend(BlockReader *reader, ParticleBlock *block)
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
    const int blend = choose(reader, 1, blends, COUNT_OF(blends), LAYER_COVERS);
    tell_lack(reader, reader->lines.words[1]);
    block->blackens = blend & BLACKENS;
    block->ignores_alpha = blend & IGNORES_ALPHA;
    block->layer.blend = (LayerBlend)(blend & BLEND_BITS);
}

static void set_spawn(BlockReader *reader, ParticleBlock *block)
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
    script->spawn = (LayerSpawn)choose(reader, 1, modes, COUNT_OF(modes), SPAWN_BOX);
    if (script->spawn == SPAWN_FIELD)
        memcpy(script->spawn_values, (float[]){16, 0}, sizeof script->spawn_values);
    for (size_t i = 0; i < 2 && i + 2 < reader->lines.count; i++)
        script->spawn_values[i] = word_number(reader->lines.words[i + 2]);
}

static void set_ramp_mode(BlockReader *reader, ParticleBlock *block)
{
    static const Choice modes[] = {
        {"none", RAMP_NONE},   {"nearest", RAMP_STEPS}, {"absolute", RAMP_STEPS},
        {"lerp", RAMP_BLENDS}, {"delta", RAMP_ADDS},
    };
    block->layer.script.ramp = (LayerRamp)choose(reader, 1, modes, COUNT_OF(modes), RAMP_ADDS);
}

static void set_contents(BlockReader *reader, ParticleBlock *block)
{
    static const Choice kinds[] = {{"water", IN_WATER}, {"slime", IN_SLIME}, {"lava", IN_LAVA}, {"sky", IN_SKY},
                                   {"fluid", IN_FLUID}, {"solid", IN_SOLID}, {"playerclip", 0}, {"none", 0}};
    unsigned named = reader->lines.count == 1 ? IN_FLUID : 0;
    for (size_t i = 1; i < reader->lines.count; i++)
        named |= (unsigned)choose(reader, i, kinds, COUNT_OF(kinds), 0);
    block->layer.script.barred = text_equal_fold(reader->lines.words[0], "underwater") ? IN_ANYTHING & ~named : named;
}

static void set_image(BlockReader *reader, ParticleBlock *block)
{
    const ScriptLines *lines = &reader->lines;
    text_copy(block->image, sizeof block->image, lines->words[1]);
    block->image_line = lines->line;
    block->sharp = text_starts_fold(lines->words[0], "nearest");
}

/* Its options are either named, as in vol=1, or numbers in this order. */
static void add_sound(BlockReader *reader, ParticleBlock *block)
{
    enum { VOLUME, ATTENUATION, PITCH, DELAY, WEIGHT, OPTIONS };
    static const char *const names[OPTIONS] = {"vol", "att", "pitch", "delay", "weight"};
    ScriptLines *lines = &reader->lines;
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
        tell_lack(reader, "pitch=");
    if (options[DELAY] != 0)
        tell_lack(reader, "delay=");
    if (block->sound_count == BLOCK_MOST_SOUNDS) {
        script_lines_complain(lines, "a block has at most %d sounds", BLOCK_MOST_SOUNDS);
        return;
    }
    BlockSound *sound = &block->sounds[block->sound_count++];
    *sound = (BlockSound){"", float_clamp(options[VOLUME], 0, 1), float_clamp(options[ATTENUATION], 0, 4),
                          float_max(options[WEIGHT], 0)};
    text_copy(sound->name, sizeof sound->name, lines->words[1]);
}

bool particle_block_read_choice(BlockReader *reader, ParticleBlock *block)
{
    static const struct {
        const char *name;
        void (*set)(BlockReader *reader, ParticleBlock *block);
        bool may_stand_alone;
    } keys[] = {
        {"type", set_type},
        {"isbeam", set_type, true},
        {"clippeddecal", set_type, true},
        {"blend", set_blend},
        {"texture", set_image},
        {"linear_texture", set_image},
        {"nearest_texture", set_image},
        {"nearesttexture", set_image},
        {"rampmode", set_ramp_mode},
        {"underwater", set_contents, true},
        {"notunderwater", set_contents, true},
        {"spawnmode", set_spawn},
        {"sound", add_sound},
    };
    ScriptLines *lines = &reader->lines;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!text_equal_fold(keys[i].name, lines->words[0]))
            continue;
        if (lines->count > 1 || keys[i].may_stand_alone)
            keys[i].set(reader, block);
        else
            script_lines_complain(lines, "%s takes a value", keys[i].name);
        return true;
    }
    return tell_lack(reader, lines->words[0]);
}
