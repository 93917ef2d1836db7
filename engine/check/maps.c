/* Checks what a loaded map names, and how it stands to the classic limits. */
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"

#include <string.h>

enum { CLASSIC_LUXELS_A_SIDE = 17, CLASSIC_LIGHTMAP_LUXELS = 64 * 128 * 128, CLASSIC_REACH = 4096 };

static void check_counts(Check *check, const Bsp *bsp)
{
    check_limit(check, bsp->vertex_count, "vertices", 65535);
    check_limit(check, bsp->face_count, "faces", 32767);
    check_limit(check, bsp->mark_count, "marksurfaces", 32767);
    check_limit(check, bsp->hulls[0].node_count, "nodes", 32767);
    check_limit(check, bsp->hulls[1].node_count, "clipnodes", 32767);
    check_limit(check, bsp->vis_leaf_count, "leafs", 8192);
    check_limit(check, bsp->model_count, "brush models", 256);

    size_t longest = 0, luxels = 0;
    for (const BspFace *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        if (!(face->flags & SURFACE_LIT) || face->flags & SURFACE_LIQUID)
            continue;
        longest = size_max(longest, size_max(face->light_size[0], face->light_size[1]));
        luxels += (size_t)face->light_size[0] * face->light_size[1];
    }
    check_limit(check, longest, "luxels along a face", CLASSIC_LUXELS_A_SIDE);
    check_limit(check, luxels, "luxels of lightmaps", CLASSIC_LIGHTMAP_LUXELS);

    const Box bounds = box_grow(bsp->models[0].bounds, -1);
    const Vec3 reach = box_reach(bounds);
    check_limit(check, (size_t)float_max(float_max(reach.x, reach.y), float_max(reach.z, 0)),
                "units from its origin to its edge", CLASSIC_REACH);
}

static void check_format(Check *check)
{
    Bytes mark;
    Error ignored;
    if (files_read_part(check->files, check->file, 0, 4, &check->scratch, &mark, &ignored) && mark.data[0] != 29)
        report_add(check->report, FINDING_LIMIT, check->file, "is in the %s format; the classic one is BSP29",
                   mark.data[0] == ' ' ? "Quake 64" : (const char *)mark.data);
}

/* The search for replacement images warns of each visible texture that is missing and has no replacement. */
static void check_textures(Check *check, const Model *map)
{
    bool lacks_any = false;
    for (uint32_t i = 0; i < map->bsp->texture_count; i++)
        lacks_any |= map->bsp->textures[i].missing;
    const Replacement *replacements;
    if (lacks_any)
        assets_load_replacements(check->assets, &map, 1, &check->scratch, &replacements);
}

static void check_sky(Check *check, const char *entities)
{
    static const char *const keys[] = {"sky", "skyname", "qlsky"};
    char name[NAME_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(keys) && !*name; i++)
        entity_text_world_value(entities, keys[i], name, sizeof name);
    Error error;
    const Skybox *sky = *name ? assets_acquire_skybox(check->assets, name, &error) : NULL;
    if (*name && !sky)
        check_fail(check, &error);
    assets_release_skybox(check->assets, sky);
}

typedef struct {
    bool single_player, deathmatch;
} Starts;

static void check_entity(Check *check, EntityText *text, Starts *starts)
{
    char next_map[NAME_SIZE] = "";
    bool is_exit = false;
    while (entity_text_next_pair(text)) {
        if (text_equal(text->key, "classname")) {
            starts->single_player |= text_equal(text->value, "info_player_start");
            starts->deathmatch |= text_equal(text->value, "info_player_deathmatch");
            is_exit = text_ends_fold(text->value, "_changelevel");
        } else if (text_equal(text->key, "map") && *text->value) {
            text_format(next_map, sizeof next_map, "maps/%.*s.bsp", (int)strcspn(text->value, " "), text->value);
        } else if (text->key[0] != '_' && strchr(text->value, '/')) {
            check_name(check, text->value);
        }
    }
    if (is_exit)
        check_name(check, next_map);
}

void check_map(Check *check, const Model *map)
{
    check_format(check);
    check_counts(check, map->bsp);
    check_textures(check, map);
    check_sky(check, map->bsp->entities);

    Starts starts = {0};
    EntityText text = entity_text_over(map->bsp->entities);
    while (entity_text_next_block(&text))
        check_entity(check, &text, &starts);
    Error error;
    if (!entity_text_finish(&text, &error))
        report_add(check->report, FINDING_ERROR, check->file, "its entities: %s", error.text);
    else if (text_starts_fold(check->file, "maps/") && text_ends_fold(check->file, ".bsp"))
        check_level(check, starts.single_player, starts.deathmatch);
}
