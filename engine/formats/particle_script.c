/* The blocks of a particle script, their names, and the rules between them. */
#include "engine/formats/particle_script.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/formats/particle_block.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_NAME_SIZE = 2 * (SCRIPT_WORD_SIZE + 1) };

typedef struct {
    BlockReader reader;
    ParticleBlock block;
    char space[SCRIPT_WORD_SIZE + 1];
    bool yields;
    ParticleScripts *scripts;
    EffectInfo *info;
    Error *error;
} Parser;

/* Some effects have an older name too. */
static void full_name(const char *space, const char *name, char out[FULL_NAME_SIZE])
{
    static const char *const renamed[][2] = {{"t_rocket", "TR_ROCKET"},
                                             {"t_grenade", "TR_GRENADE"},
                                             {"t_gib", "TR_BLOOD"},
                                             {"te_plasma", "TE_TEI_PLASMAHIT"},
                                             {"te_smoke", "TE_TEI_SMOKE"}};
    const char *dot = strchr(name, '.'), *own = dot ? dot + 1 : name;
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        own = text_equal(own, renamed[i][0]) ? renamed[i][1] : own;
    text_format(out, FULL_NAME_SIZE, "%.*s%s%s", dot ? (int)(dot - name) : (int)strlen(space), dot ? name : space,
                dot || *space ? "." : "", own);
}

uint32_t particle_scripts_find(const ParticleScripts *scripts, const EffectInfo *info, const char *name)
{
    char full[FULL_NAME_SIZE];
    uint32_t layer;
    if (scripts->first_layers.count == 0)
        return 0;
    if (!name_map_find(&scripts->first_layers, name, &layer)) {
        full_name("", name, full);
        if (!name_map_find(&scripts->first_layers, full, &layer))
            return 0;
    }
    return info->layers.items[layer].script.file ? layer : 0;
}

static bool over_limit(const Parser *parser, int limit, const char *what)
{
    const ScriptLines *lines = &parser->reader.lines;
    return error_set(parser->error, ERROR_LIMIT, "%s:%d: there are more than %d %s", lines->name, lines->line, limit,
                     what);
}

static bool add_layer(Parser *parser, uint32_t *index)
{
    *index = (uint32_t)parser->info->layers.count;
    if (*index >= EFFECT_MAX_LAYERS)
        return over_limit(parser, EFFECT_MAX_LAYERS, "effect blocks");
    return array_push(&parser->info->layers, (EffectLayer){.is_script = true}) || error_out_of_memory(parser->error);
}

/* A block may name an effect before it is defined, so a name gets its layer when it is first met. */
static bool layer_named(Parser *parser, const char *name, uint32_t *index)
{
    char full[FULL_NAME_SIZE];
    full_name(parser->space, name, full);
    *index = 0;
    if (!*name || name_map_find(&parser->scripts->first_layers, full, index))
        return true;
    if (!add_layer(parser, index))
        return false;
    const char *kept = arena_copy_text(&parser->info->names, full);
    parser->info->layers.items[*index].script.name = kept;
    return (kept && name_map_set(&parser->scripts->first_layers, kept, *index)) || error_out_of_memory(parser->error);
}

static bool keep_image(Parser *parser)
{
    ParticleBlock *block = &parser->block;
    ParticleScripts *scripts = parser->scripts;
    size_t i = 0;
    while (i < scripts->images.count && !(text_equal_fold(scripts->images.items[i].name, block->image) &&
                                          scripts->images.items[i].sharp == block->sharp))
        i++;
    block->layer.script.texture = (uint32_t)i;
    if (i < scripts->images.count)
        return true;
    if (i == SCRIPT_MOST_IMAGES)
        return over_limit(parser, SCRIPT_MOST_IMAGES, "textures");
    const ScriptImage image = {arena_copy_text(&parser->info->names, block->image), block->sharp,
                               parser->reader.lines.name, block->image_line};
    return (image.name && array_push(&scripts->images, image)) || error_out_of_memory(parser->error);
}

static bool keep_lists(Parser *parser)
{
    ParticleBlock *block = &parser->block;
    LayerScript *script = &block->layer.script;
    script->first_stop = (uint32_t)parser->info->ramp_stops.count;
    script->stop_count = (uint32_t)block->stop_count;
    script->first_sound = (uint32_t)parser->scripts->sounds.count;
    script->sound_count = (uint32_t)block->sound_count;
    if (script->first_stop + script->stop_count > SCRIPT_MOST_STOPS)
        return over_limit(parser, SCRIPT_MOST_STOPS, "stops of ramps");
    if (script->first_sound + script->sound_count > SCRIPT_MOST_SOUNDS)
        return over_limit(parser, SCRIPT_MOST_SOUNDS, "sounds");
    bool ok = true;
    for (size_t i = 0; ok && i < block->stop_count; i++)
        ok = array_push(&parser->info->ramp_stops, block->stops[i]);
    for (size_t i = 0; ok && i < block->sound_count; i++) {
        const BlockSound *from = &block->sounds[i];
        const ScriptSound sound = {arena_copy_text(&parser->info->names, from->name), from->volume, from->attenuation,
                                   from->weight};
        ok = sound.name && array_push(&parser->scripts->sounds, sound);
    }
    return ok || error_out_of_memory(parser->error);
}

/* At a wall, a particle bounces if it names itself, ends if its bounce is negative, and otherwise turns into another
 * effect. */
static bool keep_collision(Parser *parser, uint32_t own)
{
    static const float splats = -2, rests = 1e-3f;
    ParticleBlock *block = &parser->block;
    EffectLayer *layer = &block->layer;
    uint32_t hit;
    if (!layer_named(parser, block->hit, &hit))
        return false;
    if (!hit && !block->bounces)
        return true;
    const bool rebounds = block->bounce >= 0 && (!hit || hit == own);
    layer->bounce = rebounds ? float_max(block->bounce, rests) : -1;
    layer->script.hit.layer = rebounds || block->bounce < 0 ? 0 : hit;
    if (block->bounce != splats)
        return true;
    layer->script.hit.count = layer->script.hit.speed = 1;
    if (!add_layer(parser, &layer->script.hit.layer))
        return false;
    parser->info->layers.items[layer->script.hit.layer] = particle_block_splat(block);
    return true;
}

/* "+NAME" joins the end of the effect's own chain, and takes the place of an assoc there. */
static bool place_block(Parser *parser, const char *name, uint32_t first, uint32_t *own, uint32_t *before)
{
    *own = first;
    *before = 0;
    const EffectLayer *layers = parser->info->layers.items;
    if (name[0] != '+' || !layers[first].script.file)
        return true;
    *before = first;
    for (int length = 1; layers[*before].next && !layers[layers[*before].next].script.name; length++) {
        *before = layers[*before].next;
        if (length + 1 == LAYER_LONGEST_CHAIN)
            return over_limit(parser, LAYER_LONGEST_CHAIN, "blocks in one effect");
    }
    return add_layer(parser, own);
}

static bool keep_block(Parser *parser, const char *name, int line)
{
    ParticleBlock *block = &parser->block;
    EffectInfo *info = parser->info;
    uint32_t first, own, before;
    if (!layer_named(parser, name + (name[0] == '+'), &first))
        return false;
    const LayerScript earlier = info->layers.items[first].script;
    if (parser->yields && earlier.file && !earlier.yields)
        return true;
    particle_block_finish(block);
    LayerScript *script = &block->layer.script;
    script->file = parser->reader.lines.name;
    script->line = line;
    script->yields = parser->yields;
    if (!place_block(parser, name, first, &own, &before) || !keep_image(parser) || !keep_lists(parser) ||
        !keep_collision(parser, own) || !layer_named(parser, block->assoc, &block->layer.next) ||
        !layer_named(parser, block->in_water, &script->in_water) ||
        !layer_named(parser, block->emit, &script->emit.layer))
        return false;
    script->name = before ? NULL : earlier.name;
    info->layers.items[own] = block->layer;
    if (before)
        info->layers.items[before].next = own;
    const char *bare = strchr(earlier.name, '.') + 1;
    return name_map_find(&parser->scripts->first_layers, bare, NULL) ||
           name_map_set(&parser->scripts->first_layers, bare, first) || error_out_of_memory(parser->error);
}

/* Reads up to the block's closing brace. A block within it is a shader's text. */
static bool read_settings(Parser *parser)
{
    ScriptLines *lines = &parser->reader.lines;
    particle_block_begin(&parser->block);
    for (size_t depth = 1; script_lines_next(lines);) {
        if (lines->words[0][0] == '{')
            depth++;
        else if (lines->words[0][0] == '}' && --depth == 0)
            return true;
        else if (depth == 1 && lines->words[0][0] != '}')
            particle_block_read_setting(&parser->reader, &parser->block);
    }
    return false;
}

static bool read_block(Parser *parser)
{
    ScriptLines *lines = &parser->reader.lines;
    const int line = lines->line;
    char name[SCRIPT_WORD_SIZE + 1];
    text_copy(name, sizeof name, lines->count > 1 ? lines->words[1] : "");
    const bool opened = lines->count == 3 && lines->words[2][0] == '{';
    const bool named = (lines->count == 2 || opened) && name[name[0] == '+'] && strlen(name) < EFFECT_NAME_SIZE;
    if (!named)
        script_lines_complain(lines, "r_part takes one name, of up to %d characters", EFFECT_NAME_SIZE - 1);
    if (!opened) {
        const char *at = lines->at;
        const int next_line = lines->next_line;
        if (!script_lines_next(lines) || lines->words[0][0] != '{') {
            lines->at = at;
            lines->next_line = next_line;
            lines->line = line;
            script_lines_complain(lines, "a block in braces must follow r_part");
            return true;
        }
    }
    if (read_settings(parser))
        return !named || keep_block(parser, name, line);
    lines->line = line;
    script_lines_complain(lines, "the block has no closing brace");
    return true;
}

/* A large effect on one of these would show where another player is hiding. */
static bool gives_players_away(const char *model)
{
    static const char *const parts[] = {"player", "eyes", "flag", "tf_stan", ".bsp", "turr"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_find_fold(model, parts[i]))
            return true;
    return false;
}

bool script_rule_read(const char *const *words, size_t count, ScriptRule *rule, Error *error)
{
    *rule = (ScriptRule){text_equal_fold(words[0], "r_trail")    ? RULE_TRAIL
                         : text_equal_fold(words[0], "r_effect") ? RULE_EMIT
                                                                 : RULE_REDIRECT};
    if (count < 3 || !text_copy(rule->from, sizeof rule->from, words[1]) ||
        !text_copy(rule->to, sizeof rule->to, words[2]))
        return error_set(error, ERROR_FORMAT, "%s takes two names, of up to %d characters", words[0],
                         EFFECT_NAME_SIZE - 1);
    if (rule->kind != RULE_REDIRECT && gives_players_away(rule->from))
        return error_set(error, ERROR_FORMAT, "%s may not be given an effect, which could show a hidden player",
                         rule->from);
    for (size_t i = 3; i < count; i++) {
        if (text_equal_fold(words[i], "replace") || text_equal(words[i], "1"))
            rule->hides_model = true;
        else if (text_starts_fold(words[i], "forward"))
            rule->forwards = true;
        else if (!text_equal(words[i], "0"))
            return error_set(error, ERROR_FORMAT, "%s has no option \"%s\"", words[0], words[i]);
    }
    return true;
}

const ScriptRule *particle_scripts_rule(const ParticleScripts *scripts, ScriptRuleKind kind, const char *from)
{
    uint32_t index;
    return scripts->rules_from[kind].count > 0 && from && name_map_find(&scripts->rules_from[kind], from, &index)
               ? &scripts->rules.items[index]
               : NULL;
}

bool particle_scripts_add_rule(ParticleScripts *scripts, EffectInfo *info, const ScriptRule *rule, Error *error)
{
    uint32_t index = (uint32_t)scripts->rules.count;
    if (name_map_find(&scripts->rules_from[rule->kind], rule->from, &index)) {
        scripts->rules.items[index] = *rule;
        return true;
    }
    if (scripts->rules.count == SCRIPT_MOST_RULES)
        return error_set(error, ERROR_LIMIT, "there are more than %d effects for models and redirections",
                         SCRIPT_MOST_RULES);
    const char *from = arena_copy_text(&info->names, rule->from);
    return (from && array_push(&scripts->rules, *rule) &&
            name_map_set(&scripts->rules_from[rule->kind], from, (uint32_t)scripts->rules.count - 1)) ||
           error_out_of_memory(error);
}

static void read_rule(Parser *parser)
{
    ScriptLines *lines = &parser->reader.lines;
    const char *words[SCRIPT_LINE_WORDS];
    for (size_t i = 0; i < SCRIPT_LINE_WORDS; i++)
        words[i] = lines->words[i];
    ScriptRule rule;
    Error error;
    if (!script_rule_read(words, lines->count, &rule, &error) ||
        !particle_scripts_add_rule(parser->scripts, parser->info, &rule, &error))
        script_lines_complain(lines, "%s", error.text);
}

static void set_space(Parser *parser, const char *space)
{
    /* A dot ends the name of a space. */
    text_format(parser->space, sizeof parser->space, "%.*s", (int)strcspn(space, "."), space);
    if (!parser->space[0])
        text_copy(parser->space, sizeof parser->space, "_");
}

static bool read_command(Parser *parser)
{
    ScriptLines *lines = &parser->reader.lines;
    const char *command = lines->words[0];
    if (text_equal_fold(command, "r_part")) {
        if (lines->count < 3 || !text_equal_fold(lines->words[1], "namespace"))
            return read_block(parser);
        set_space(parser, lines->words[2]);
        if (lines->count > 3)
            parser->yields = text_to_int(lines->words[3]) != 0;
    } else if (text_equal_fold(command, "r_trail") || text_equal_fold(command, "r_effect") ||
               text_equal_fold(command, "r_partredirect")) {
        read_rule(parser);
    } else {
        script_lines_complain(lines, "a particle script cannot run \"%s\"", command);
    }
    return true;
}

bool particle_scripts_parse(const ScriptFile *file, ParticleScripts *scripts, EffectInfo *info, Error *error)
{
    Arena scratch = {0};
    Parser *parser = ARENA_NEW(&scratch, Parser, 1);
    const char *name = arena_copy_text(&info->names, file->name);
    /* Layer 0 stands for none. */
    bool ok = (parser && name && (info->layers.count > 0 || array_push(&info->layers, effectinfo_default_layer()))) ||
              error_out_of_memory(error);
    if (ok) {
        *parser = (Parser){
            .reader = {{name, file->log, encoding_file_text(file->bytes, &scratch, error), true, .next_line = 1},
                       file->palette},
            .yields = file->yields,
            .scripts = scripts,
            .info = info,
            .error = error};
        set_space(parser, file->space);
        ok = parser->reader.lines.at != NULL;
    }
    while (ok && script_lines_next(&parser->reader.lines))
        ok = read_command(parser);
    arena_free(&scratch);
    return ok;
}

void particle_scripts_free(ParticleScripts *scripts)
{
    name_map_free(&scripts->first_layers);
    array_free(&scripts->images);
    array_free(&scripts->sounds);
    array_free(&scripts->rules);
    for (size_t i = 0; i < RULE_KINDS; i++)
        name_map_free(&scripts->rules_from[i]);
}
