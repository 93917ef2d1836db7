/* Brushes that turn, and brushes that are liquids or ladders, in the yard. */
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "tests/server/server_fixture.h"

#define TURNING "DP_SV_ROTATINGBMODEL"
#define CONTENTS "FTE_ENT_SKIN_CONTENTS"

enum { SECOND = 72 };

static void ask_for(ServerFixture *fixture, const char *extension)
{
    server_fixture_pass_text(fixture, 0, extension);
    assert_true(server_fixture_call(fixture, 0, "call_checkextension")->number == 1);
}

static const Globals *shoot(ServerFixture *fixture, Vec3 from, Vec3 to)
{
    return server_fixture_traceline(fixture, from, to, 0, server_fixture_find(fixture, "info_player_start"));
}

static void brushes_neither_turn_nor_melt_until_game_code_asks(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("block", PUSHER(2) "'angles' '0 45 0' 'avelocity' '0 90 0' 'skin' '-3'"));
    server_fixture_tick(fixture, 10);
    assert_vec3_near(server_fixture_fields(fixture, "block")->angles, vec3(0, 45, 0), 0);
    assert_near(shoot(fixture, vec3(100, 0, 64), vec3(0, 0, 64))->trace_endpos.x, 32 + SERVER_FIXTURE_CLEARANCE, 1e-3);
}

static void a_turned_brush_is_hit_where_it_is_drawn(void **state)
{
    const struct {
        Vec3 angles, from, to, end, normal;
    } cases[] = {
        {{{0, 45, 0}}, {{100, 4, 264}}, {{0, 4, 264}}, {{41.255f, 4, 264}}, {{0.7071f, 0.7071f, 0}}},
        /* Positive pitch tips the top towards +X, and positive roll towards -Y. */
        {{{90, 0, 0}}, {{200, 0, 200}}, {{0, 0, 200}}, {{128, 0, 200}}, {{1, 0, 0}}},
        {{{0, 0, 90}}, {{0, -200, 200}}, {{0, 0, 200}}, {{0, -128, 200}}, {{0, -1, 0}}},
    };
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("block", PUSHER(2)));
    ask_for(fixture, TURNING);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_fields(fixture, "block")->angles = cases[i].angles;
        server_fixture_place(fixture, server_fixture_find(fixture, "block"), vec3(0, 0, 200));
        const Globals *trace = shoot(fixture, cases[i].from, cases[i].to);
        assert_vec3_near(trace->trace_endpos, cases[i].end, 0.05);
        assert_vec3_near(trace->trace_plane_normal, cases[i].normal, 1e-3);
    }
}

/* The broad phase must never hide a brush from a sweep that would hit it. */
static void sweeps_past_turned_brushes_match_a_trace_of_the_brush_alone(void **state)
{
    static const Box boxes[] = {{{{0}}}, {{{-16, -16, -24}}, {{16, 16, 32}}}, {{{-32, -32, -24}}, {{32, 32, 64}}}};
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("block", PUSHER(2)));
    ask_for(fixture, TURNING);
    Level *level = fixture->server->level;
    const QcEntity block = server_fixture_find(fixture, "block");
    Fields *fields = server_fixture_fields(fixture, "block");
    Random random = {5};
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
        Sweep sweep = {.box = boxes[i % 3]};
        for (int axis = 0; axis < 3; axis++) {
            fields->angles.v[axis] = 360 * random_unit(&random);
            sweep.start.v[axis] = 340 * random_unit(&random) - 170 + (axis == 2 ? 240.0f : 0);
            sweep.end.v[axis] = sweep.start.v[axis] + 20 * random_unit(&random) - 10;
        }
        server_fixture_place(fixture, block, vec3(0, 0, 240));
        const Trace alone = hull_trace_turned(level->info.bsp, 2, fields->origin, fields->angles, &sweep);
        const Trace found =
            collide_sweep(&level->world, &sweep, COLLIDE_ALL, server_fixture_find(fixture, "info_player_start"));
        assert_true(found.fraction == alone.fraction && found.start_solid == alone.start_solid);
        hits += alone.entity != TRACE_NO_ENTITY;
    }
    assert_between(hits, 1000, 10000);
}

static void a_turntable_carries_a_player_and_turns_a_monster(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("table", PUSHER(1))
                                    PROBE("monster", CUBE "'movetype' '4' 'solid' '3' 'origin' '-48 0 41'"));
    ask_for(fixture, TURNING);
    server_fixture_join(fixture);
    server_fixture_place(fixture, 1, vec3(48, 0, 41));
    server_fixture_tick(fixture, 20);
    server_fixture_fields(fixture, "table")->avelocity = vec3(0, 90, 0);
    server_fixture_tick(fixture, 21 * SECOND);
    assert_near(server_fixture_fields(fixture, "table")->angles.y, 90, 0.1);
    assert_vec3_near(server_fixture_fields(fixture, "player")->origin, vec3(0, 48, 40), 0.2);
    assert_vec3_near(server_fixture_fields(fixture, "monster")->origin, vec3(0, -48, 40), 0.2);
    assert_near(fmodf(server_fixture_fields(fixture, "monster")->angles.y, 360), 90, 0.1);
    assert_near(server_fixture_number(fixture, "table", "blocks"), 0, 0);
}

static void a_swinging_brush_shoves_what_can_go_and_is_blocked_by_what_cannot(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("arm", PUSHER(2) "'origin' '0 0 160'")
                                    PROBE("crate", CUBE "'movetype' '5' 'solid' '2' 'origin' '100 0 170'"));
    ask_for(fixture, TURNING);
    Fields *arm = server_fixture_fields(fixture, "arm");
    arm->avelocity = vec3(90, 0, 0);
    server_fixture_tick(fixture, SECOND);
    assert_near(arm->angles.x, 90, 0.1);
    assert_true(server_fixture_fields(fixture, "crate")->origin.z < 160 - 32);
    assert_false(collide_is_stuck(&fixture->server->level->world, server_fixture_find(fixture, "crate")));

    /* Its end comes down to 32 above the floor, where the crate has no room. */
    server_fixture_place(fixture, server_fixture_find(fixture, "arm"), vec3(0, 0, 64));
    server_fixture_place(fixture, server_fixture_find(fixture, "crate"), vec3(100, 0, 25));
    arm->angles = vec3(0, 0, 0);
    server_fixture_tick(fixture, SECOND);
    assert_true(server_fixture_number(fixture, "arm", "blocks") > 0);
    assert_between(arm->angles.x, 45, 85);
    assert_false(collide_is_stuck(&fixture->server->level->world, server_fixture_find(fixture, "crate")));
}

static void a_liquid_brush_is_swum_in_wherever_it_moves(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("pool", PUSHER(2) "'skin' '-4' 'origin' '100 -512 0'")
                                    PROBE("stone", "'movetype' '10' 'origin' '0 -512 500'"));
    ask_for(fixture, CONTENTS);
    server_fixture_join(fixture);
    const Fields *player = server_fixture_fields(fixture, "player");
    assert_near(player->waterlevel, 0, 0);
    server_fixture_fields(fixture, "pool")->velocity = vec3(-100, 0, 0);
    server_fixture_tick(fixture, SECOND);
    server_fixture_fields(fixture, "pool")->velocity = vec3(0, 0, 0);
    server_fixture_tick(fixture, SECOND / 4);
    assert_vec3_near(player->origin, vec3(0, -512, 24), 1.1);
    assert_near(player->waterlevel, 3, 0);
    assert_near(player->watertype, CONTENTS_SLIME, 0);
    assert_near(server_fixture_fields(fixture, "stone")->watertype, CONTENTS_SLIME, 0);
    assert_int_equal(volumes_contents(&fixture->server->level->world, vec3(0, -512, 130)), CONTENTS_EMPTY);
    assert_int_equal(volumes_contents(&fixture->server->level->world, vec3(100, -512, 20)), CONTENTS_EMPTY);
}

/* Arcane Dimensions' ladders are triggers with no model. */
static void a_ladder_is_climbed_held_and_left_at_its_top(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("ladder", "'solid' '1' 'skin' '-16' 'mins' '508 300 0' 'maxs' '512 400 64'"));
    ask_for(fixture, CONTENTS);
    FixtureClient *client = server_fixture_join(fixture);
    const Fields *player = server_fixture_fields(fixture, "player");
    server_fixture_place(fixture, 1, vec3(495, 350, 25));
    client->move = (MoveCommand){.buttons = BUTTON_JUMP};
    server_fixture_tick(fixture, 6);
    client->move = (MoveCommand){0};
    server_fixture_tick(fixture, 2 * SECOND);
    const float held = player->origin.z;
    assert_between(held, 40, 88);
    server_fixture_tick(fixture, SECOND);
    assert_near(player->origin.z, held, 0.2);

    client->move = (MoveCommand){.angles = vec3(30, 0, 0), .forward = 200};
    server_fixture_tick(fixture, SECOND);
    assert_near(player->origin.z, 24, 0.1);
    client->move.angles.x = -30;
    server_fixture_tick(fixture, 2 * SECOND);
    assert_near(player->origin.z, 64 + 24, 0.1);
    assert_true(player->origin.x > 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(brushes_neither_turn_nor_melt_until_game_code_asks),
        SERVER_FIXTURE_TEST(a_turned_brush_is_hit_where_it_is_drawn),
        SERVER_FIXTURE_TEST(sweeps_past_turned_brushes_match_a_trace_of_the_brush_alone),
        SERVER_FIXTURE_TEST(a_turntable_carries_a_player_and_turns_a_monster),
        SERVER_FIXTURE_TEST(a_swinging_brush_shoves_what_can_go_and_is_blocked_by_what_cannot),
        SERVER_FIXTURE_TEST(a_liquid_brush_is_swum_in_wherever_it_moves),
        SERVER_FIXTURE_TEST(a_ladder_is_climbed_held_and_left_at_its_top),
    };
    return RUN_TESTS(tests);
}
