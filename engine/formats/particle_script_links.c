/* Works out which particles each layer's own may give off. The GPU cannot add particles, so all of these are born with
 * their parent, and wait unseen for their moment. */
#include "engine/base/text.h"
#include "engine/formats/particle_script.h"

enum { MOST_EVENTS = 512, MOST_LAYERS_LOOKED_AT = 2 * LAYER_LONGEST_CHAIN, MOST_WARNINGS = 20 };

static const float shortest_interval = 1.0f / 60;

typedef struct {
    const EffectLayer *layers;
    LayerChild children[LAYER_MOST_CHILDREN];
    uint32_t per_root[LAYER_MOST_CHILDREN + 1]; /* the root first */
    uint32_t count, descendants, looked_at;
    bool cut, thinned, mute;
} Family;

static float usual_count(const EffectLayer *layer, float calls)
{
    return layer->kind == LAYER_DECAL
               ? 1
               : ceilf(layer->absolute_count + calls * (layer->count + layer->script.count_spread / 2));
}

static float usual_speed(const EffectLayer *layer)
{
    const LayerScript *script = &layer->script;
    return vec3_length(layer->velocity_offset) +
           (vec3_length(layer->velocity_jitter) + fabsf(script->push.across) + fabsf(script->push.along)) / 2 +
           fabsf(script->share.from) + fabsf(script->fall) * layer->life.to / 4;
}

/* Sets how many times a parent gives this layer off, and how many particles each time. */
static void schedule(Family *family, const EffectLayer *parent, const EffectLayer *layer, float calls,
                     LayerChild *child)
{
    const LayerScript *script = &parent->script;
    const float seconds = parent->life.to - float_max(script->emit.start, 0);
    float events = 1, each = usual_count(layer, calls);
    if (child->trigger == CHILD_AT_TIMES) {
        events = ceilf(seconds / float_max(script->emit.interval + script->emit.jitter / 2, shortest_interval));
    } else if (child->trigger == CHILD_AS_TRAIL) {
        events = ceilf(seconds * (layer->trail_spacing > 0 ? usual_speed(parent) * layer->count : layer->count));
        each = 1;
    }
    family->thinned |= events > MOST_EVENTS;
    child->events = (uint32_t)float_clamp(events, 0, MOST_EVENTS);
    child->each = (uint32_t)float_clamp(each, 0, LAYER_MOST_DESCENDANTS + 1);
    child->start = float_max(script->emit.start, 0);
    child->interval = seconds / (float)int_max((int)child->events, 1);
    child->jitter = float_clamp(script->emit.jitter, 0, float_max(child->interval, 0));
}

static void add_chain(Family *family, const EffectLayer *parent, LayerChild link, float calls)
{
    for (int length = 0; link.layer && length < LAYER_LONGEST_CHAIN && !family->cut; length++) {
        const EffectLayer *layer = &family->layers[link.layer];
        if (!layer->script.file)
            return;
        LayerChild child = link;
        link.layer = layer->next;
        child.barred |= layer->script.barred;
        schedule(family, parent, layer, calls, &child);
        family->mute |= layer->script.sound_count > 0 || layer->light.radius > 0;
        const uint32_t per_root = family->per_root[child.parent] * child.events * child.each;
        const bool fits =
            family->count < LAYER_MOST_CHILDREN && family->descendants + per_root <= LAYER_MOST_DESCENDANTS;
        family->cut = (per_root > 0 && !fits) || ++family->looked_at > MOST_LAYERS_LOOKED_AT;
        if (per_root == 0 || family->cut)
            continue;
        family->children[family->count++] = child;
        family->per_root[family->count] = per_root;
        family->descendants += per_root;
    }
}

static void add_effect(Family *family, const EffectLayer *parent, LayerChild link, float calls)
{
    const uint32_t in_water = link.layer ? family->layers[link.layer].script.in_water : 0;
    link.barred = in_water ? IN_FLUID : 0;
    add_chain(family, parent, link, calls);
    link.layer = in_water;
    link.barred = IN_ANYTHING & ~(unsigned)IN_FLUID;
    add_chain(family, parent, link, calls);
}

static void gather(Family *family, const EffectLayer *root)
{
    family->per_root[0] = 1;
    for (uint32_t parent = 0; parent <= family->count; parent++) {
        const EffectLayer *layer = parent ? &family->layers[family->children[parent - 1].layer] : root;
        const LayerScript *script = &layer->script;
        const float struck = script->hit.layer ? family->layers[script->hit.layer].count : 0;
        if (layer->kind == LAYER_DECAL)
            continue;
        add_effect(family, layer, (LayerChild){script->hit.layer, parent, CHILD_ON_HIT},
                   struck > 0 ? script->hit.count / struck : 1);
        add_effect(
            family, layer,
            (LayerChild){script->emit.layer, parent, script->emit.interval < 0 ? CHILD_AS_TRAIL : CHILD_AT_TIMES}, 1);
    }
}

static bool chain_ends(const EffectLayer *layers, const EffectLayer *layer)
{
    for (int length = 1; layer->next && length < LAYER_LONGEST_CHAIN; length++)
        layer = &layers[layer->next];
    return !layer->next;
}

/* The first thing that is amiss with a layer, if any is. */
static bool find_fault(const Family *family, const EffectLayer *layer, char *cause, size_t size)
{
    const uint32_t links[] = {layer->next, layer->script.in_water, layer->script.hit.layer, layer->script.emit.layer};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        if (links[i] && !family->layers[links[i]].script.file) {
            text_format(cause, size, "there is no effect \"%s\"", family->layers[links[i]].script.name);
            return true;
        }
    }
    cause[0] = '\0';
    if (!chain_ends(family->layers, layer))
        text_format(cause, size, "only the first %d blocks of its chain are played", LAYER_LONGEST_CHAIN);
    else if (family->cut)
        text_format(cause, size, "a particle gives off at most %d others, of %d blocks", LAYER_MOST_DESCENDANTS,
                    LAYER_MOST_CHILDREN);
    else if (family->thinned)
        text_format(cause, size, "a particle emits at most %d times, so these are spread out", MOST_EVENTS);
    else if (family->mute)
        text_copy(cause, size, "what a particle gives off makes no sound and no light");
    return cause[0] != '\0';
}

bool particle_scripts_link(EffectInfo *info, size_t first_new, const Log *log, Error *error)
{
    int warnings = 0;
    info->children.count = 0;
    for (size_t i = 0; i < info->layers.count; i++)
        info->layers.items[i].script.child_count = 0;
    for (size_t i = 0; i < info->layers.count; i++) {
        EffectLayer *layer = &info->layers.items[i];
        if (!layer->script.file)
            continue;
        Family family = {info->layers.items};
        gather(&family, layer);
        char cause[ERROR_TEXT_SIZE];
        if (i >= first_new && warnings <= MOST_WARNINGS && find_fault(&family, layer, cause, sizeof cause))
            log_warning(log, "%s:%d: %s", layer->script.file, layer->script.line,
                        warnings++ < MOST_WARNINGS ? cause : "further faults are not listed");
        layer->script.first_child = (uint32_t)info->children.count;
        for (; layer->script.child_count < family.count; layer->script.child_count++)
            if (!array_push(&info->children, family.children[layer->script.child_count]))
                return error_out_of_memory(error);
    }
    return true;
}
