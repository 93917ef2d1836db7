/* Entity deltas between a real server and a real client, over a slow line that loses packets. */
#include "tests/client/predict/latency_fixture.h"

#include "engine/server/precache.h"

typedef struct {
    LatencyFixture *game;
    QcEntity first, end;
    Random random;
} Herd;

static Level *level_of(const LatencyFixture *game)
{
    return game->fixture->server->level;
}

static Herd join_herd(LatencyFixture *game, uint32_t count)
{
    game->frame_seconds = game->tick_seconds;
    latency_join(game, "");
    Level *level = level_of(game);
    const uint32_t model = precache_model(level, "progs/flame.mdl");
    const QcString name = qc_string_keep(level->qc, "progs/flame.mdl");
    Herd herd = {game, level->qc->entity_count, level->qc->entity_count + count, {7}};
    assert_true(qc_set_entity_count(level->qc, herd.end));
    for (QcEntity entity = herd.first; entity < herd.end; entity++) {
        Fields *fields = entity_fields(level, entity);
        fields->model = name;
        fields->modelindex = (float)model;
        server_fixture_place(game->fixture, entity, vec3(0, -480 + 1400.0f * (entity - herd.first) / count, 24));
    }
    return herd;
}

static const Entity *shown(const Herd *herd, QcEntity entity)
{
    const Game *game = &herd->game->client->game;
    return delta_entities_find(&game->deltas, entity) ? &game->entities.all.items[entity] : NULL;
}

static void expect_all_in_step(const Herd *herd)
{
    size_t in_view = 0;
    for (QcEntity entity = herd->first; entity < herd->end; entity++) {
        const Fields *fields = entity_fields(level_of(herd->game), entity);
        const Entity *seen = shown(herd, entity);
        assert_int_equal(seen != NULL, fields->modelindex != 0);
        if (!seen)
            continue;
        in_view++;
        assert_vec3_near(seen->origin, fields->origin, 0.07);
        assert_true(seen->state.frame == fields->frame && seen->state.skin == fields->skin &&
                    seen->state.model == fields->modelindex);
    }
    assert_int_equal(herd->game->client->game.entities.present.count, in_view + 1);
}

/* Each changes its frame ten times a second. */
static void animate(Herd *herd, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        for (QcEntity entity = herd->first + (QcEntity)tick % 7; entity < herd->end; entity += 7)
            entity_fields(level_of(herd->game), entity)->frame++;
        latency_run_frame(herd->game);
    }
}

/* Entities move, change, leave and come back at random. */
static void churn(Herd *herd, int ticks)
{
    Level *level = level_of(herd->game);
    const float model = (float)precache_find(&level->precache.models, "progs/flame.mdl");
    for (int change = 0; change < 8 * ticks; change++) {
        const QcEntity entity = herd->first + (QcEntity)(random_unit(&herd->random) * (herd->end - herd->first - 1));
        Fields *fields = entity_fields(level, entity);
        const float value = floorf(random_unit(&herd->random) * 200);
        if (change % 4 == 0)
            fields->modelindex = model - fields->modelindex;
        else if (change % 4 == 1)
            fields->origin.v[change % 3] = value;
        else
            *(change % 4 == 2 ? &fields->frame : &fields->skin) = value;
        if (change % 8 == 7)
            latency_run_frame(herd->game);
    }
}

static void a_thousand_entities_fit_a_thin_line_with_the_nearest_freshest(void **state)
{
    LatencyFixture *game = *state;
    game->network.loss = 0.05f;
    Herd herd = join_herd(game, 1000);
    animate(&herd, 7 * 30);
    const size_t before = game->network.bytes_sent[0] + game->network.bytes_sent[1];
    animate(&herd, 7 * 30);
    const double rate = (game->network.bytes_sent[0] + game->network.bytes_sent[1] - before) / (7 * 30 / 72.0);
    float behind[10] = {0};
    for (QcEntity entity = herd.first; entity < herd.end; entity++) {
        const float frames = entity_fields(level_of(game), entity)->frame - shown(&herd, entity)->state.frame;
        assert_true(frames <= 15);
        behind[(entity - herd.first) / 100] += frames / 100;
    }
    print_message("%.0f bytes a second; frames behind: %.2f near, %.2f far\n", rate, behind[0], behind[9]);
    assert_true(rate < 30000 && behind[0] < 1.6 && behind[9] > behind[0] + 1);
    latency_play(game, "", 2);
    expect_all_in_step(&herd);
}

static void a_clean_line_is_given_all_that_changes(void **state)
{
    LatencyFixture *game = *state;
    game->network.delay = 0.001;
    Herd herd = join_herd(game, 1000);
    animate(&herd, 7 * 45);
    latency_play(game, "", 3 * game->tick_seconds);
    expect_all_in_step(&herd);
}

/* The host's own player has deltas in a game that attaches entities. */
static void a_local_client_gets_everything_at_once_and_predicts_nothing(void **state)
{
    LatencyFixture *game = *state;
    game->network.delay = 0;
    Herd herd = join_herd(game, 5000);
    game->client->server.link->local = game->fixture->server->clients[0].link->local = true;
    latency_play(game, "", 2 * game->tick_seconds);
    expect_all_in_step(&herd);
    latency_play(game, "+forward", 0.1);
    assert_true(latency_player(game)->velocity.x > 100);
    assert_int_equal(game->fixture->server->clients[0].prediction.moves.count, 0);
    assert_int_equal(game->fixture->server->clients[0].prediction.move_type, 0);
}

static void whatever_is_lost_the_client_ends_in_step(void **state)
{
    LatencyFixture *game = *state;
    game->network.jitter = 0.03;
    Herd herd = join_herd(game, 40);
    static const float losses[] = {0.05f, 0.5f, 1, 0.3f};
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        game->network.loss = losses[i];
        latency_player(game)->health = 50 + (float)i;
        churn(&herd, losses[i] < 1 ? 100 : 300); /* longer than the server remembers its packets */
        game->network.loss = 0.05f;
        latency_play(game, "", 2);
        expect_all_in_step(&herd);
        assert_int_equal(client_state(game->client)->stats[STAT_HEALTH], 50 + i);
    }
}

static void a_demo_begun_in_mid_level_plays_and_seeks(void **state)
{
    LatencyFixture *game = *state;
    Herd herd = join_herd(game, 40);
    churn(&herd, 30);
    latency_player(game)->health = 77;
    latency_play(game, "", 0.5);
    Fields *marker = entity_fields(level_of(game), herd.end - 1);
    const Vec3 start = marker->origin;
    latency_play(game, "record middle", 22); /* past the second bookmark */
    marker->origin.z = 99;
    latency_play(game, "", 1);
    marker->modelindex = 0;
    churn(&herd, 5);
    latency_play(game, "", 1);

    latency_play(game, "stop; playdemo middle; wait 2; pause", 0.1);
    assert_vec3_near(shown(&herd, herd.end - 1)->origin, start, 0.07);
    assert_int_equal(client_state(game->client)->stats[STAT_HEALTH], 77);
    assert_near(client_demo_progress(game->client).length, 24, 0.2);
    for (int round = 0; round < 2; round++) {
        latency_play(game, "demoseek 23.8", 0.1);
        expect_all_in_step(&herd);
        latency_play(game, "demoseek 22.5", 0.1);
        assert_near(shown(&herd, herd.end - 1)->origin.z, 99, 0);
        latency_play(game, "demoseek 1", 0.1);
        assert_vec3_near(shown(&herd, herd.end - 1)->origin, start, 0.07);
    }
}

/* What vkQuake and QuakeSpasm-Spiked do when they begin to record. */
static void a_client_may_ask_for_every_entity_afresh(void **state)
{
    static const uint8_t restart[] = {CLC_ACK_UPDATE, 0xFF, 0xFF, 0xFF, 0xFF};
    LatencyFixture *game = *state;
    Herd herd = join_herd(game, 40);
    latency_play(game, "", 1);
    delta_entities_remove_all(&game->client->game.deltas, &game->client->game.entities);
    Link *link = game->client->server.link;
    assert_true(link->send(link, LINK_RELIABLE, (Bytes){restart, sizeof restart}));
    latency_play(game, "", 0.5);
    expect_all_in_step(&herd);
}

static void a_client_that_declines_the_extensions_gets_the_plain_protocol(void **state)
{
    LatencyFixture *game = *state;
    latency_play(game, "cl_nopext 1", game->frame_seconds);
    latency_join(game, "");
    latency_play(game, "+forward", 0.5);
    assert_int_equal(game->client->game.protocol.extensions, 0);
    assert_true(latency_shown(game).x > 50 && !game->client->game.prediction.shown);
}

static int set_up(void **state)
{
    return latency_set_up(state, SERVER_FIXTURE_BUILT_MAPS);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, latency_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_thousand_entities_fit_a_thin_line_with_the_nearest_freshest),
        TEST(a_clean_line_is_given_all_that_changes),
        TEST(a_local_client_gets_everything_at_once_and_predicts_nothing),
        TEST(whatever_is_lost_the_client_ends_in_step),
        TEST(a_demo_begun_in_mid_level_plays_and_seeks),
        TEST(a_client_may_ask_for_every_entity_afresh),
        TEST(a_client_that_declines_the_extensions_gets_the_plain_protocol),
    };
    return RUN_TESTS(tests);
}
