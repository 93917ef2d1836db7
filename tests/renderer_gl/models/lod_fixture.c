#include "tests/renderer_gl/models/lod_fixture.h"

#include "engine/base/random.h"
#include "renderer_gl/models/lod/lod_queue.h"

#include <stdlib.h>
#include <string.h>

enum { PICTURES = 32, SIDE = GL_FIXTURE_SIZE, STRAY_COLOUR = 32 };

typedef uint8_t Pixels[SIDE][SIDE][4];

void lod_fixture_build(GlFixture *gl, const Model *model)
{
    gl->model_settings.lod_pixels = 1;
    gl->scene.entities.count = 0;
    for (int i = 0; i < LOD_DRAWS_BEFORE_BUILDING; i++)
        entity_show(gl, model, vec3(8 * model->radius, 0, 0));
    gl_fixture_draw(gl);
    gl->scene.entities.count = 0;
    gl_fixture_draw(gl);
}

static size_t count_strays(Pixels picture, Pixels other)
{
    size_t strays = 0;
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            bool is_stray = false;
            for (int channel = 0; channel < 3 && memcmp(picture[y][x], other[y][x], 3) != 0; channel++) {
                int least = 255, most = 0;
                for (int i = 0; i < 9; i++) {
                    least = int_min(least, other[y - 1 + i / 3][x - 1 + i % 3][channel]);
                    most = int_max(most, other[y - 1 + i / 3][x - 1 + i % 3][channel]);
                }
                is_stray |=
                    picture[y][x][channel] < least - STRAY_COLOUR || picture[y][x][channel] > most + STRAY_COLOUR;
            }
            strays += is_stray;
        }
    }
    return strays;
}

static void add_pair(LodTally *tally, Pixels full, Pixels simpler)
{
    int change = 0, step = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 1; x < SIDE; x++) {
            tally->covered += full[y][x][0] || full[y][x][1] || full[y][x][2];
            for (int channel = 0; channel < 3; channel++) {
                change += abs(full[y][x][channel] - simpler[y][x][channel]);
                step += abs(full[y][x][channel] - full[y][x - 1][channel]);
            }
        }
    }
    tally->strays += count_strays(full, simpler) + count_strays(simpler, full);
    tally->change += change;
    tally->change_from_a_step += step;
    tally->pictures_over_a_step += change > step + 3 * 255;
}

/* Four copies, one in each quarter of the view. They are from 64 to 8 pixels across. */
static void pose_copies(GlFixture *gl, const Model *model, int picture, Random *random)
{
    const uint32_t poses = model->kind == MODEL_MDL ? model->mdl->pose_count : model->skeletal->pose_count;
    const float depth = 2 * model->radius * powf(8, (float)picture / PICTURES);
    gl->scene.entities.count = 0;
    for (int i = 0; i < 4; i++) {
        const float left = (i % 2 ? depth : -depth) * (0.3f + 0.4f * random_unit(random));
        SceneEntity *entity = entity_show(gl, model, vec3(depth, left, (i / 2 ? depth : -depth) / 2));
        entity->angles.v[YAW] = 360 * random_unit(random);
        entity->previous_pose = random_below(random, poses);
        entity->pose = i ? (entity->previous_pose + 1) % poses : random_below(random, poses);
        entity->blend = random_unit(random);
        entity->light = vec3(0.4f, 0.4f, 0.4f);
    }
}

LodTally lod_fixture_compare(GlFixture *gl, const Model *model, float pixels)
{
    LodTally tally = {0};
    Random random = {1};
    gl->settings.texture_mode = TEXTURE_LINEAR_MIPMAP_LINEAR;
    for (int picture = 0; picture < PICTURES; picture++) {
        Pixels full;
        pose_copies(gl, model, picture, &random);
        gl->model_settings.lod_pixels = 0;
        tally.full_triangles += gl_fixture_draw(gl).triangles;
        memcpy(full, gl->pixels, sizeof full);
        gl->model_settings.lod_pixels = pixels;
        tally.triangles += gl_fixture_draw(gl).triangles;
        add_pair(&tally, full, gl->pixels);
    }
    print_message(
        "%s at %g: %zu of %zu triangles, %zu strays in %zu pixels, %.2f of a step's change, %d pictures over\n",
        model->name, pixels, tally.triangles, tally.full_triangles, tally.strays, tally.covered,
        tally.change / tally.change_from_a_step, tally.pictures_over_a_step);
    return tally;
}

bool lod_tally_is_within_bound(LodTally tally)
{
    return tally.covered > 0 && tally.pictures_over_a_step == 0 && tally.change < tally.change_from_a_step / 3;
}
