/* Small models whose pictures can be worked out by hand, for the GL fixture's view. */
#pragma once

#include "engine/base/angles.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/sprite.h"
#include "tests/renderer_gl/gl_fixture.h"

/* The light under which a card shows its skin at half brightness. */
#define HALF_LIGHT vec3(50 / 255.0f, 50 / 255.0f, 50 / 255.0f)

/* gl_fixture_begin, with the model cvars' defaults but for square particles, and with hard texels. */
GlFixture *entity_fixture_begin(void **state);

/* One row of palette indices. */
Image entity_strip(GlFixture *gl, const uint8_t *indices, int count);
#define STRIP(gl, ...) entity_strip(gl, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

/* An MDL, not yet uploaded: a square of side 32 that faces the eye, with the skin across it. Its second pose lies 32
 * to the left. Its normal points left, which neither brightens nor darkens it. */
Model *entity_card(GlFixture *gl, uint32_t slot, Image skin);
void entity_card_set_normal(Model *card, Vec3 normal);
/* A sprite of side 32, not yet uploaded. */
Model *entity_sprite(GlFixture *gl, uint32_t slot, Image image, SpriteOrientation orientation);
/* Adds an entity in HALF_LIGHT. It stays in place until the next is added. */
SceneEntity *entity_show(GlFixture *gl, const Model *model, Vec3 origin);
/* Uploads a card of one fullbright colour, and shows it. */
SceneEntity *entity_show_pane(GlFixture *gl, uint8_t index, Vec3 origin);
/* Gives particles a world to meet, which is not drawn: `contents` below the height `z`, and empty above. */
void entity_give_floor(GlFixture *gl, float z, int8_t contents);

/* The pixels that are not black, as x and y. */
Box entity_drawn_area(const GlFixture *gl);
int entity_drawn_pixels(const GlFixture *gl);
#define assert_drawn_area(gl, left, top, right, bottom, tolerance)                                                     \
    (assert_vec3_near(entity_drawn_area(gl).mins, vec3(left, top, 0), tolerance),                                      \
     assert_vec3_near(entity_drawn_area(gl).maxs, vec3(right, bottom, 0), tolerance))
