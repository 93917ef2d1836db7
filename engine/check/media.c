/* Checks models, sounds and pictures, and the files that go with a map or a model. */
#include "engine/base/encoding.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/formats/effectinfo.h"
#include "engine/formats/entity_text.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/images/wad.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/particle_script.h"
#include "engine/formats/wav.h"
#include "engine/sound/music.h"
#include "engine/sound/packed_sample.h"

#include <string.h>

static void check_mdl(Check *check, const Mdl *mdl)
{
    check_limit(check, mdl->point_count, "vertices", 1024);
    check_limit(check, mdl->triangle_count, "triangles", 2048);
    check_limit(check, mdl->pose_count, "poses", 256);
    check_limit(check, mdl->skin_count, "skins", 32);
    check_limit(check, (size_t)mdl->images[0].height, "rows in a skin", 480);
}

void check_model(Check *check)
{
    Error error;
    const Model *model = assets_acquire_model(check->assets, check->file, &error);
    if (!model)
        check_fail(check, &error);
    else if (model->kind == MODEL_BRUSH)
        check_map(check, model);
    else if (model->kind == MODEL_MDL)
        check_mdl(check, model->mdl);
    assets_release_model(check->assets, model);
}

/* "maps/e1m1@c49d.ent" belongs to "maps/e1m1.bsp", and "progs/ogre.md3_1.skin" to "progs/ogre.md3". */
static bool find_owner(const Check *check, char owner[NAME_SIZE])
{
    const bool is_skin = text_ends_fold(check->file, ".skin");
    path_with_extension(owner, NAME_SIZE, check->file, "");
    char *mark = strrchr(path_leaf(owner), is_skin ? '_' : '@');
    if (mark)
        *mark = '\0';
    return text_append(owner, NAME_SIZE,
                       is_skin                                   ? ""
                       : text_ends_fold(check->file, ".md5anim") ? ".md5mesh"
                                                                 : ".bsp") &&
           files_find(check->files, owner, NULL);
}

static void check_entity_text(Check *check, Bytes file)
{
    Error error;
    const char *entities = encoding_file_text(file, &check->scratch, &error);
    EntityText text = entity_text_over(entities ? entities : "");
    while (entity_text_next_block(&text))
        continue;
    if (!entities || !entity_text_finish(&text, &error))
        check_fail(check, &error);
}

void check_companion(Check *check)
{
    char owner[NAME_SIZE];
    Bytes file;
    Error error;
    if (!check_read(check, &file))
        return;
    if (!find_owner(check, owner)) {
        if (text_ends_fold(check->file, ".ent"))
            check_entity_text(check, file);
        if (!text_ends_fold(check->file, ".vis"))
            report_add(check->report, FINDING_MISSING, check->file, "%s", owner);
        return;
    }
    /* A faulty map is reported when it is checked itself. A fault in an animation shows when its mesh is loaded. */
    const Model *model = assets_acquire_model(check->assets, owner, &error);
    if (!model && strstr(error.text, check->file))
        report_add(check->report, FINDING_ERROR, check->file, "%s",
                   strstr(error.text, check->file) + strlen(check->file) + 2);
    assets_release_model(check->assets, model);
}

void check_sound(Check *check)
{
    Bytes file;
    Sample sample;
    Error error;
    if (check_read(check, &file) &&
        !(wav_recognise(file, check->file)
              ? wav_parse(file, &check->scratch, &sample, &error)
              : packed_sample_load(check->files, check->file, &check->scratch, &sample, &error)))
        check_fail(check, &error);
}

void check_music(Check *check)
{
    Error error;
    if (!music_try_file(check->files, check->file, &error))
        check_fail(check, &error);
}

/* Other kinds of file have these extensions too. */
void check_module(Check *check)
{
    if (text_starts_fold(check->file, "music/"))
        check_music(check);
}

void check_image(Check *check)
{
    /* These have no header. */
    static const struct {
        const char *name;
        size_t size;
    } tables[] = {{"palette.lmp", 3 * PALETTE_COLOURS},
                  {"colormap.lmp", COLORMAP_SHADES * PALETTE_COLOURS},
                  {"pop.lmp", 0},
                  {"conchars.lmp", 0}};
    Bytes file;
    if (!check_read(check, &file))
        return;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (!text_equal_fold(path_leaf(check->file), tables[i].name))
            continue;
        if (file.size < tables[i].size)
            report_add(check->report, FINDING_ERROR, check->file, "has %zu bytes, and needs %zu", file.size,
                       tables[i].size);
        return;
    }
    Image image;
    Error error;
    if (image_read(file, assets_palette(check->assets), &check->scratch, &image, &error))
        return;
    /* An LMP need not be a picture: it may be a spare palette or a colour map. */
    const bool is_lmp = text_ends_fold(check->file, ".lmp");
    if (is_lmp && (file.size == tables[0].size || file.size - tables[1].size <= 1))
        return;
    Reader header = reader_over(file);
    const uint32_t width = reader_u32(&header), height = reader_u32(&header);
    const bool is_no_picture = is_lmp && !header.failed && (width - 1 > UINT16_MAX || height - 1 > UINT16_MAX);
    const bool shows_in_part = (is_lmp || text_ends_fold(check->file, ".tga")) && !header.failed &&
                               !image_count_pixels(file) && image_count_pixels(assets_pad_file(file, &check->scratch));
    if (is_no_picture || shows_in_part)
        report_add(check->report, FINDING_WARNING, check->file, "%s", error.text);
    else
        check_fail(check, &error);
}

void check_wad(Check *check)
{
    Bytes file;
    Wad wad;
    Error error;
    if (!check_read(check, &file))
        return;
    if (!wad_parse(file, &check->scratch, &wad, &error)) {
        check_fail(check, &error);
        return;
    }
    /* The game opens no other WAD. A mapper's holds textures, not pictures. */
    for (uint32_t i = 0; text_equal_fold(check->file, "gfx.wad") && i < wad.lump_count; i++) {
        const WadLump *lump = &wad.lumps[i];
        Image image;
        const bool has_header = !text_equal_fold(lump->name, "conchars") && !text_equal_fold(lump->name, "palette");
        if (has_header && !image_read_lmp(lump->bytes, &image, &error))
            report_add(check->report, FINDING_WARNING, check->file, "%s: %s", lump->name, error.text);
    }
}

void check_particle_script(Check *check)
{
    char space[NAME_SIZE];
    path_with_extension(space, sizeof space, path_leaf(check->file), "");
    static const Palette palette;
    ScriptFile file = {check->file, .space = space, .palette = &palette, .log = &check->log};
    ParticleScripts scripts = {0};
    EffectInfo info = {0};
    Error error;
    if (check_read(check, &file.bytes) && !(particle_scripts_parse(&file, &scripts, &info, &error) &&
                                            particle_scripts_link(&info, 0, &check->log, &error)))
        check_fail(check, &error);
    particle_scripts_free(&scripts);
    effectinfo_free(&info);
}

void check_effects(Check *check)
{
    Bytes file;
    EffectInfo info = {0};
    EffectCell cells[EFFECT_CELLS];
    Error error;
    if (!check_read(check, &file))
        return;
    if (!(text_ends_fold(check->file, "particlefont.txt")
              ? effectinfo_parse_cells(file, check->file, &check->log, cells, &error)
              : effectinfo_parse(file, check->file, &check->log, &info, &error)))
        check_fail(check, &error);
    effectinfo_free(&info);
}
