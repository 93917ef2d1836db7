#include "engine/client/effects/surface_effects.h"

#include "engine/base/text.h"
#include "engine/client/effects/layer_calls.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"
#include "engine/world/hull.h"

#include <stdlib.h>

enum { LONGEST_EDGE = 512, DEEPEST_CUT = 16, MOST_PATCHES = 1 << 16, MOST_WORK = 1 << 18 };
/* An effect plays once a second for this much area, and thins out to nothing at this distance from the eye. */
enum { AREA_FOR_EACH = 5000, FARTHEST = 1536 };

static const char key_start[] = "texpart_";

/* The texture that a key of worldspawn is for, or NULL. */
static const char *texture_of_key(const char *key)
{
    key += *key == '_';
    return text_starts_fold(key, key_start) ? key + strlen(key_start) : NULL;
}

void surface_effects_read_scripts(EffectinfoSystem *effectinfo)
{
    EntityText text = entity_text_over(effectinfo->world->bsp->entities);
    for (const bool opened = entity_text_next_block(&text); opened && entity_text_next_pair(&text);)
        if (texture_of_key(text.key))
            script_library_read_for(&effectinfo->library, text.value);
    Error ignored;
    entity_text_finish(&text, &ignored);
}

static void tell_lacks(const EffectinfoSystem *effectinfo, uint32_t effect)
{
    for (LayerWalk walk = layer_walk_begin(&effectinfo->info, effect, IN_AIR); layer_walk_next(&walk);)
        if (walk.layer->is_script && (walk.layer->script.sound_count > 0 || walk.layer->light.radius > 0))
            log_warning(&effectinfo->services->log, "%s:%d: what a texture gives off makes no sound and no light",
                        walk.layer->script.file, walk.layer->script.line);
}

/* Each texture's first layer, or 0. NULL if none has one, or memory runs out. */
static const uint32_t *find_effects(const EffectinfoSystem *effectinfo, Arena *arena)
{
    const Bsp *bsp = effectinfo->world->bsp;
    NameMap chosen = {0};
    EntityText text = entity_text_over(bsp->entities);
    for (const bool opened = entity_text_next_block(&text); opened && entity_text_next_pair(&text);) {
        const char *texture = texture_of_key(text.key) ? arena_copy_text(arena, texture_of_key(text.key)) : NULL;
        const uint32_t effect = texture ? effectinfo_system_find(effectinfo, text.value) : 0;
        if (effect)
            name_map_set(&chosen, texture, effect);
        else if (texture && chosen.count < SCRIPT_MOST_IMAGES && name_map_set(&chosen, texture, 0))
            log_warning(&effectinfo->services->log, "%s: %s: there is no effect \"%s\"", effectinfo->world->name,
                        text.key, text.value);
    }
    Error ignored;
    entity_text_finish(&text, &ignored);
    uint32_t *effects = ARENA_NEW(arena, uint32_t, bsp->texture_count);
    bool any = false;
    for (size_t i = 0; effects && i < bsp->texture_count; i++) {
        char name[EFFECT_NAME_SIZE];
        text_format(name, sizeof name, "tex_%s", bsp->textures[i].name);
        if (!name_map_find(&chosen, bsp->textures[i].name, &effects[i]) || !effects[i])
            effects[i] = effectinfo_system_find(effectinfo, name);
        any |= effects[i] != 0;
    }
    name_map_free(&chosen);
    return any ? effects : NULL;
}

static bool is_full(const SurfaceEffects *surfaces)
{
    return surfaces->patches.count == MOST_PATCHES || surfaces->work >= MOST_WORK;
}

/* A sky's faces can be huge, so each triangle is halved until its parts are all at about one distance from an eye. */
static bool add_triangle(SurfaceEffects *surfaces, const Bsp *bsp, SurfacePatch patch, const Vec3 corners[3], int depth)
{
    int longest = 0;
    float length = 0;
    for (int i = 0; i < 3; i++) {
        const float side = vec3_length(vec3_sub(corners[i], corners[(i + 1) % 3]));
        longest = side > length ? i : longest;
        length = float_max(length, side);
    }
    patch.edges[0] = vec3_sub(corners[1], corners[0]);
    patch.edges[1] = vec3_sub(corners[2], corners[0]);
    patch.area = vec3_length(vec3_cross(patch.edges[0], patch.edges[1])) / 2;
    surfaces->work++;
    if (is_full(surfaces) || !(patch.area >= 1 && isfinite(patch.area)))
        return true;
    if (length > LONGEST_EDGE && depth < DEEPEST_CUT && patch.area >= LONGEST_EDGE) {
        const Vec3 from = corners[longest], to = corners[(longest + 1) % 3], apex = corners[(longest + 2) % 3];
        const Vec3 middle = vec3_lerp(from, to, 0.5f);
        return add_triangle(surfaces, bsp, patch, (Vec3[]){from, middle, apex}, depth + 1) &&
               add_triangle(surfaces, bsp, patch, (Vec3[]){middle, to, apex}, depth + 1);
    }
    patch.order = (uint32_t)surfaces->patches.count;
    patch.corner = vec3_add_scaled(corners[0], patch.normal, 0.5f);
    patch.centre = vec3_add_scaled(patch.corner, vec3_add(patch.edges[0], patch.edges[1]), 1.0f / 3);
    patch.leaf = visibility_leaf_at(bsp, patch.centre);
    patch.contents = patch.submodel == 0 ? contents_bit(hull_point_contents(bsp, patch.centre)) : IN_AIR;
    return patch.contents == IN_SOLID || array_push(&surfaces->patches, patch);
}

static int compare_patches(const void *first, const void *second)
{
    const SurfacePatch *a = first, *b = second;
    const uint32_t keys[][2] = {
        {a->submodel, b->submodel}, {a->effect, b->effect}, {a->contents, b->contents}, {a->order, b->order}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool add_faces(SurfaceEffects *surfaces, const Bsp *bsp, uint32_t submodel, const uint32_t *effects)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < bsp->models[submodel].face_count && !is_full(surfaces); i++) {
        const BspFace *face = &bsp->faces[bsp->models[submodel].first_face + i];
        const SurfacePatch patch = {submodel, effects[face->texture], .normal = bsp_face_normal(bsp, face)};
        const uint32_t *corners = &bsp->corners[face->first_corner];
        for (uint32_t k = 2; ok && patch.effect && k < face->corner_count; k++)
            ok = add_triangle(
                surfaces, bsp, patch,
                (Vec3[]){bsp->vertices[corners[0]], bsp->vertices[corners[k - 1]], bsp->vertices[corners[k]]}, 0);
    }
    return ok;
}

bool surface_effects_build(EffectinfoSystem *effectinfo)
{
    enum { MOST_TOLD = 8 };
    SurfaceEffects *surfaces = &effectinfo->surfaces;
    const Bsp *bsp = effectinfo->world->bsp;
    surfaces->patches.count = surfaces->seen.row.count = surfaces->work = 0;
    Arena arena = {0};
    const uint32_t *effects = find_effects(effectinfo, &arena);
    bool ok = true;
    for (uint32_t i = 0; ok && effects && i < bsp->model_count; i++)
        ok = add_faces(surfaces, bsp, i, effects);
    arena_free(&arena);
    if (is_full(surfaces))
        log_warning(&effectinfo->services->log, "%s: at most %d triangles of its faces give off particles",
                    effectinfo->world->name, MOST_PATCHES);
    const SurfacePatch *patches = surfaces->patches.items;
    if (surfaces->patches.count > 0)
        qsort(surfaces->patches.items, surfaces->patches.count, sizeof *patches, compare_patches);
    for (size_t i = 0, told = 0; i < surfaces->patches.count && told < MOST_TOLD; i++) {
        if (i == 0 || patches[i].effect != patches[i - 1].effect) {
            tell_lacks(effectinfo, patches[i].effect);
            told++;
        }
    }
    if (ok && array_extend(&surfaces->shares, surfaces->patches.count))
        return true;
    surfaces->patches.count = 0;
    return false;
}

void surface_effects_free(SurfaceEffects *surfaces)
{
    array_free(&surfaces->patches);
    array_free(&surfaces->seen.row);
    array_free(&surfaces->shares);
}

/* Plays patches that share an effect. Each layer's bursts join up, so that the renderer has one batch for them all. */
static void play_run(EffectinfoSystem *effectinfo, const SurfacePatch *patches, size_t count, Vec3 origin, double time)
{
    const float *shares = effectinfo->surfaces.shares.items;
    const EffectLayer *first = &effectinfo->info.layers.items[patches->effect];
    float calls = (float)SURFACE_EFFECT_SECONDS / AREA_FOR_EACH * effectinfo->rain_quantity * effectinfo->quality *
                  (first->is_script ? first->script.rain_frequency : 1);
    for (LayerWalk walk = layer_walk_begin(&effectinfo->info, patches->effect, patches->contents);
         layer_walk_next(&walk);) {
        const EffectLayer *layer = walk.layer;
        const float each = layer->absolute_count + layer->count + layer->script.count_spread / 2;
        calls *= layer->is_script ? float_clamp(layer->script.chance, 0, 1) : 1;
        bool joins = false;
        for (size_t i = 0; i < count && effectinfo->surfaces.work++ < MOST_WORK; i++) {
            const SurfacePatch *patch = &patches[i];
            if (shares[i] > 0)
                joins |= layer_calls_add_burst(
                    effectinfo,
                    (EffectinfoBurst){time, walk.index, .origin = vec3_add(patch->corner, origin),
                                      .span = patch->edges[0], .velocity = patch->normal, .form = FORM_TRIANGLE,
                                      .joins = joins, .side = patch->edges[1],
                                      .seconds = (float)SURFACE_EFFECT_SECONDS},
                    calls * shares[i] * patch->area * (layer->is_script ? ceilf(each) : each));
        }
    }
}

static size_t first_patch_of(const SurfaceEffects *surfaces, uint32_t submodel)
{
    size_t low = 0, high = surfaces->patches.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (surfaces->patches.items[middle].submodel < submodel)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void surface_effects_play(EffectinfoSystem *effectinfo, uint32_t submodel, Vec3 origin, Vec3 eye, double time)
{
    SurfaceEffects *surfaces = &effectinfo->surfaces;
    const SurfacePatch *patches = surfaces->patches.items;
    const size_t last = first_patch_of(surfaces, submodel + 1);
    const uint8_t *row = submodel == 0 ? visibility_cached_row(&surfaces->seen, effectinfo->world->bsp, eye) : NULL;
    const Vec3 own_eye = vec3_sub(eye, origin);
    for (size_t first = first_patch_of(surfaces, submodel), end = first; first < last && surfaces->work < MOST_WORK;
         first = end) {
        for (; end < last && patches[end].effect == patches[first].effect &&
               patches[end].contents == patches[first].contents;
             end++)
            surfaces->shares.items[end - first] =
                !row || visibility_row_has(row, patches[end].leaf)
                    ? 1 - vec3_length(vec3_sub(patches[end].centre, own_eye)) / FARTHEST
                    : 0;
        surfaces->work += end - first;
        play_run(effectinfo, &patches[first], end - first, origin, time);
    }
}
