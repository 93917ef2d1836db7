/* What stands on a brush entity, as the server moves it and as it is drawn. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

enum { PLAYER = 1, LIFT = 3, RIDER = 4 };

/* A dark shaft with a bright deck in it, model *1, whose top is at `height`. */
static void start_shaft(Headless *game, int height, const char *rider)
{
    char entities[512];
    text_format(entities, sizeof entities,
                "{ classname worldspawn } { classname info_player_start origin \"-100 0 %d\" }"
                "{ classname probe movetype 7 solid 4 model *1 origin \"0 0 %d\" } { %s origin \"60 0 %d\" }",
                height + 24, height, rider, height + 25);
    BspBuilder map = {.entities = entities};
    const uint32_t texture = bsp_builder_flat_texture(&map, "plain", 30);
    bsp_builder_box(&map, (Box){vec3(-256, -256, -512), vec3(256, 256, 8000)}, CONTENTS_EMPTY,
                    (BuiltSurface){texture, {{.colour = {0, 0, 0}}}, 1});
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-200, -200, -16), vec3(200, 200, 0)}, CONTENTS_SOLID,
                    (BuiltSurface){texture, {{.colour = {102, 102, 102}}}, 1});
    temp_write(&game->user, "user/id1/maps/shaft.bsp", bsp_builder_bytes(&map));
    bsp_builder_free(&map);
    game->frame_seconds = 1.0 / 250;
    tiny_game_start(game, (const char *[]){"+cl_bob", "0", "+map", "shaft", NULL});
    headless_run(game, 0.5);
}

static Fields *fields_of(const Headless *game, QcEntity entity)
{
    return entity_fields(game->host->server->level, entity);
}

static const SceneEntity *drawn(const Headless *game, uint32_t number)
{
    const Scene *scene = &game->host->screen.scene;
    for (size_t i = 0; i < scene->entities.count; i++)
        if (scene->entities.items[i].key == number)
            return &scene->entities.items[i];
    fail_msg("entity %u is not drawn", (unsigned)number);
    abort();
}

#define STANDING_MONSTER "classname monster_army"

static void the_eye_and_a_monster_are_drawn_moving_with_their_lift(void **state)
{
    Headless *game = *state;
    start_shaft(game, 0, STANDING_MONSTER);
    fields_of(game, RIDER)->nextthink = 0;
    static const float speeds[] = {150, 0, -100, 400};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        fields_of(game, LIFT)->velocity.z = speeds[i];
        for (int frame = 0; frame < 100; frame++) {
            headless_run(game, game->frame_seconds);
            const float deck = drawn(game, LIFT)->origin.z;
            assert_near(game->host->screen.scene.views.items[0].origin.z - deck, 24 + 22, 0.5);
            assert_near(drawn(game, RIDER)->origin.z - deck, 24, 0.5);
        }
    }
}

static void a_monster_that_walks_on_a_lift_glides_from_step_to_step(void **state)
{
    Headless *game = *state;
    start_shaft(game, 0, STANDING_MONSTER);
    fields_of(game, RIDER)->nextthink = 0;
    fields_of(game, LIFT)->velocity.z = 150;
    float last_y = 0;
    for (int frame = 0; frame < 100; frame++) {
        if (frame % 28 == 20)
            fields_of(game, RIDER)->origin.y += 10;
        headless_run(game, game->frame_seconds);
        assert_near(drawn(game, RIDER)->origin.y, last_y, 0.6);
        last_y = drawn(game, RIDER)->origin.y;
    }
    assert_true(last_y > 20);
}

static void an_item_arrives_whole_at_any_speed_high_in_a_shaft(void **state)
{
    Headless *game = *state;
    start_shaft(game, 4400, "classname probe movetype 6 solid 1 mins \"-16 -16 -24\" maxs \"16 16 32\"");
    game->frame_seconds = 1.0 / 72;
    for (int speed = 150; speed < 1000; speed += 7) {
        /* Where floats are coarse, a long trip's rounding leaves the item this far inside the deck. */
        fields_of(game, LIFT)->velocity.z = (float)speed;
        fields_of(game, RIDER)->origin.z = fields_of(game, LIFT)->origin.z + 24 - 1.0f / 512;
        headless_run(game, 2 * game->frame_seconds);
        assert_near(fields_of(game, RIDER)->box.maxs.x, 16, 0);
        assert_near(fields_of(game, RIDER)->origin.z - fields_of(game, LIFT)->origin.z, 24, 0.1);
    }
}

static void a_model_on_a_grate_over_a_dark_pit_takes_the_grates_light(void **state)
{
    Headless *game = *state;
    start_shaft(game, 0, STANDING_MONSTER);
    assert_vec3_near(drawn(game, RIDER)->light, vec3(0.4f, 0.4f, 0.4f), 0.02);
    assert_near(drawn(game, RIDER)->floor_z, 0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(the_eye_and_a_monster_are_drawn_moving_with_their_lift),
        TINY_GAME_TEST(a_monster_that_walks_on_a_lift_glides_from_step_to_step),
        TINY_GAME_TEST(an_item_arrives_whole_at_any_speed_high_in_a_shaft),
        TINY_GAME_TEST(a_model_on_a_grate_over_a_dark_pit_takes_the_grates_light),
    };
    return RUN_TESTS(tests);
}
