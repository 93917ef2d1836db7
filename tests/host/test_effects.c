/* Scripted particles, from game code (tests/quakec/effects) and effectinfo.txt to the scene. */
#include "engine/client/client.h"
#include "engine/scene/effectinfo_particles.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/host/tiny_game.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

/* A layer's size says which it is. */
enum { PUFF = 11, STREAK, GUNSHOT, DRY, WET, MAPS_OWN, LAYER_SIZES };

static const char script[] = "effect puff\nsize 11 11\ncount 36\n"
                             "effect streak\nsize 12 12\ntrailspacing 2\n"
                             "effect TE_GUNSHOT\nsize 13 13\ncountabsolute 3\n"
                             "effect flash\nsize 14 14\ncount 1\nnotunderwater\nlightradius 200\nlightradiusfade 400\n"
                             "effect flash\nsize 15 15\ncount 1\nunderwater\n";

/* What the scenes of some frames held. */
typedef struct {
    uint32_t particles[LAYER_SIZES], weather, effectinfo, classic_bursts;
    EffectinfoBurst last;
    Box origins;
} Seen;

static void write_scripts(Headless *game)
{
    temp_write(&game->user, "user/id1/progs.dat", test_read_file(TEST_PROGS_DIR "/effects.dat", &game->user.arena));
    temp_write_text(&game->user, "user/id1/effectinfo.txt", script);
}

static Headless *start(void **state, const char *line)
{
    Headless *game = *state;
    write_scripts(game);
    tiny_game_start(game, NULL);
    tiny_game_type(game, line);
    headless_run(game, 0.2);
    if (client_phase(game->host->client) != CLIENT_IN_GAME)
        fail_msg("%s", captured_text(&game->log));
    return game;
}

static void look(const Headless *game, Seen *seen)
{
    const Scene *scene = &game->host->screen.scene;
    seen->classic_bursts += (uint32_t)scene->bursts.count;
    for (size_t i = 0; scene->effectinfo && i < scene->effectinfo->burst_count; i++) {
        const EffectinfoBurst burst = seen->last = scene->effectinfo->bursts[i];
        *(burst.is_weather ? &seen->weather
                           : &seen->particles[(int)scene->effectinfo->layers[burst.layer].size.from]) += burst.count;
        seen->origins = box_add_point(seen->effectinfo ? seen->origins : box_empty(), burst.origin);
        seen->effectinfo += burst.count;
    }
}

static Seen watch(Headless *game, const char *line, int frames)
{
    Seen seen = {0};
    console_queue(game->host->console, SOURCE_PLAYER, line);
    for (int i = 0; i < frames; i++) {
        headless_run(game, game->frame_seconds);
        look(game, &seen);
    }
    return seen;
}

static Seen after(Headless *game, const char *line)
{
    return watch(game, line, 6);
}

static void each_builtin_is_seen_from_its_first_call_in_every_protocol(void **state)
{
    Headless *game = start(state, "map closet");
    const char *const maps[] = {"sv_protocol 15; map closet", "sv_protocol 666; map closet",
                                "sv_protocol 999; map closet"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        after(game, maps[i]);
        Seen seen = after(game, "impulse 1");
        assert_int_equal(seen.particles[PUFF], 2 * 36);
        assert_vec3_near(seen.last.origin, vec3(10, 20.5f, 30), 0);
        assert_vec3_near(seen.last.velocity, vec3(0, 0, 7), 0);

        seen = after(game, "impulse 2");
        assert_int_equal(seen.particles[STREAK], 2 * 40 / 2);
        assert_vec3_near(seen.last.span, vec3(0, 40, 0), 0);

        seen = after(game, "impulse 3");
        assert_int_equal(seen.weather, 4 * 10);
        assert_int_equal(seen.last.colour, 12);
        assert_near(seen.last.life, 200.0 / 400, 1e-6);
        assert_vec3_near(vec3_add(seen.last.origin, seen.last.span), vec3(64, 64, 200), 0);
        assert_int_equal(after(game, "impulse 4").weather, 10);

        seen = after(game, "impulse 5");
        assert_int_equal(seen.particles[STREAK], 20);
        assert_int_equal(seen.particles[PUFF], 3 * 36);
        assert_int_equal(seen.weather, 100);
    }
    assert_int_equal(game->log.warnings, 0);
}

/* The carrier flies 40 units in a second. */
static void assert_carrier_works(Headless *game)
{
    const Seen seen = watch(game, "", 72);
    assert_between(seen.particles[STREAK], 19, 21);
    assert_between(seen.particles[PUFF], 35, 37);
    assert_near(seen.origins.maxs.x - seen.origins.mins.x, 40, 3);
}

static void entities_trail_and_emit_until_told_not_to(void **state)
{
    Headless *game = start(state, "map closet");
    after(game, "impulse 6");
    assert_carrier_works(game);
    after(game, "impulse 7");
    assert_int_equal(watch(game, "", 36).effectinfo, 0);
}

static void numbers_keep_their_meaning_in_saves_and_in_demos_begun_in_mid_level(void **state)
{
    Headless *game = start(state, "map closet");
    after(game, "impulse 12");
    after(game, "impulse 6");
    watch(game, "save trial; record trial", 180);
    after(game, "stop; map closet");
    after(game, "impulse 1");
    watch(game, "load trial", 12);
    assert_carrier_works(game);
    watch(game, "playdemo trial", 12);
    assert_carrier_works(game);
    after(game, "demoseek 0.25");
    assert_carrier_works(game);
    assert_between(watch(game, "demoseek 2.25", 1).effectinfo, 0, 2);
}

static void standard_effects_are_replaced_or_stand_in(void **state)
{
    Headless *game = start(state, "map closet");
    Seen seen = after(game, "impulse 8");
    assert_int_equal(seen.particles[GUNSHOT], 3);
    assert_int_equal(seen.classic_bursts, 0);
    const char *const classic[] = {"impulse 9", "cl_particles_replace 0; impulse 8"};
    for (size_t i = 0; i < COUNT_OF(classic); i++) {
        seen = after(game, classic[i]);
        assert_int_equal(seen.effectinfo, 0);
        assert_int_equal(seen.classic_bursts, 1);
    }
}

static void liquids_choose_the_layers_and_lights_shrink_away(void **state)
{
    Headless *game = start(state, "map hall");
    const Scene *scene = &game->host->screen.scene;
    Seen seen = after(game, "impulse 13");
    assert_true(seen.particles[WET] == 1 && seen.effectinfo == 1 && scene->lights.count == 0);
    seen = watch(game, "impulse 12", 20);
    assert_true(seen.particles[DRY] == 1 && seen.effectinfo == 1 && scene->lights.count == 1);
    assert_near(scene->lights.items[0].radius, 100, 15);
    headless_run(game, 0.3);
    assert_int_equal(scene->lights.count, 0);
}

static void settings_thin_hide_and_withdraw_them(void **state)
{
    Headless *game = start(state, "map closet");
    assert_int_equal(after(game, "cl_particles_quality 0.5; impulse 1").effectinfo, 36);
    assert_int_equal(after(game, "cl_particles_rain 0; impulse 3").weather, 0);
    assert_int_equal(after(game, "impulse 4").weather, 5);
    assert_int_equal(after(game, "r_part_rain 0; impulse 4").weather, 0);
    assert_int_equal(after(game, "r_part_rain 1; cl_particles_snow 0; impulse 4").weather, 0);
    after(game, "impulse 14");
    assert_contains(captured_text(&game->log), "offered 2");
    after(game, "sv_scriptedparticles 0; map closet");
    after(game, "impulse 14");
    assert_contains(captured_text(&game->log), "offered 0");
}

static void a_map_adds_layers_and_the_files_can_be_read_again(void **state)
{
    Headless *game = start(state, "map closet");
    temp_write_text(&game->user, "user/id1/maps/closet_effectinfo.txt", "effect PUFF\ncont 1\ncount 1\nsize 16 16\n");
    after(game, "cl_particles_reloadeffects");
    assert_contains(captured_text(&game->log), "maps/closet_effectinfo.txt:2: ");
    Seen seen = after(game, "impulse 1");
    assert_true(seen.particles[PUFF] == 72 && seen.particles[MAPS_OWN] == 2);
    after(game, "map hall");
    seen = after(game, "showeffect puff 3");
    assert_true(seen.particles[PUFF] == 108 && seen.particles[MAPS_OWN] == 0);
}

static void nonsense_shows_nothing_and_notes_do_not_split_a_stuffed_line(void **state)
{
    Headless *game = start(state, "map closet");
    assert_int_equal(after(game, "impulse 10").effectinfo, 0);
    assert_int_equal(after(game, "impulse 15").effectinfo, 36);
    after(game, "impulse 16");
    assert_contains(captured_text(&game->log), "two halves");
    assert_null(strstr(captured_text(&game->log), "escaped"));
}

static void a_game_without_scripts_gives_the_renderer_none_until_it_rains(void **state)
{
    Headless *game = start(state, "map closet");
    temp_write_text(&game->user, "user/id1/effectinfo.txt", "");
    after(game, "map closet");
    after(game, "impulse 1");
    assert_null(game->host->screen.scene.effectinfo);
    assert_int_equal(after(game, "impulse 3").weather, 40);
}

static void a_chosen_script_comes_before_effectinfo_until_it_is_dropped(void **state)
{
    Headless *game = start(state, "map closet");
    temp_write_text(&game->user, "user/id1/particles/mine.cfg",
                    "r_part te_gunshot\n{\ntype beam\nscale 16\ncount 2\n}\nr_part te_rain\n{\ncount 3\n}\n"
                    "r_part streak\n{\ntype beam\nscale 16\nstep 10\ndie 1\n}\n");
    after(game, "cl_particles_reloadeffects; r_particledesc \"classic mine missing\"");
    assert_contains(captured_text(&game->log), "particles/missing.cfg: there is no such");
    assert_int_equal(after(game, "impulse 8").particles[MAPS_OWN], 20 * 2);
    assert_int_equal(after(game, "impulse 2").particles[MAPS_OWN], 40 / 10 + 1); /* its other is effectinfo.streak */
    const Seen seen = after(game, "impulse 3");
    assert_true(seen.weather == 10 * 3 && seen.last.colour == 12 && seen.last.colour_count == 1);
    after(game, "r_partredirect te_gunshot puff");
    assert_int_equal(after(game, "impulse 8").particles[PUFF], 36);
    after(game, "r_partredirect te_gunshot \"\"; r_particledesc classic");
    assert_int_equal(after(game, "impulse 8").particles[GUNSHOT], 3);
}

static void a_script_keeps_the_light_of_explosions_and_rockets_and_effectinfo_does_not(void **state)
{
    Headless *game = start(state, "map closet");
    MdlBuilder rocket = mdl_builder_boxes(&(Box){vec3(-4, -4, 0), vec3(4, 4, 8)}, 1, 1, &game->user.arena);
    rocket.flags = MODEL_TRAIL_ROCKET;
    temp_write(&game->user, "user/id1/progs/rocket.mdl", mdl_builder_bytes(&rocket, &game->user.arena));
    temp_write_text(&game->user, "user/id1/effectinfo.txt",
                    "effect TE_EXPLOSION\ncount 1\neffect TR_ROCKET\ncount 1\n");
    temp_write_text(&game->user, "user/id1/particles/mine.cfg",
                    "r_part te_explosion\n{\ncount 1\n}\nr_part tr_rocket\n{\ncount 1\n}\n");
    const Scene *scene = &game->host->screen.scene;
    for (size_t is_script = 0; is_script < 2; is_script++) {
        after(game, is_script ? "r_particledesc mine; map closet" : "map closet");
        assert_int_equal(after(game, "impulse 20").classic_bursts, 0);
        assert_int_equal(scene->lights.count, is_script);
        after(game, "impulse 21");
        assert_int_equal(scene->lights.count, 2 * is_script);
    }
}

static Seen run_both(FakeNetwork *network, Headless *host, Headless *guest, const char *line, int frames)
{
    Seen seen = {0};
    console_queue(guest->host->console, SOURCE_PLAYER, line);
    for (int i = 0; i < frames; i++) {
        network->now += host->frame_seconds;
        headless_run(host, host->frame_seconds);
        headless_run(guest, guest->frame_seconds);
        look(guest, &seen);
    }
    return seen;
}

static void a_late_joiner_knows_the_names_and_a_full_packet_holds_the_nearest(void **state)
{
    FakeNetwork network = {0};
    FakeMachine machines[] = {{&network, 1}, {&network, 2}};
    ((Headless *)*state)->sockets = fake_sockets(&machines[0]);
    Headless *host = start(state, "maxplayers 2; listen 1; map closet");
    after(host, "impulse 6");

    Headless guest = {.sockets = fake_sockets(&machines[1])};
    tiny_game_write(&guest);
    write_scripts(&guest);
    tiny_game_start(&guest, NULL);
    assert_true(run_both(&network, host, &guest, "connect host1", 72).particles[STREAK] > 0);
    run_both(&network, host, &guest, "impulse 7", 18);
    const Seen seen = run_both(&network, host, &guest, "impulse 11", 18);
    assert_between(seen.particles[PUFF] / 36, 30, 60);
    assert_near(seen.origins.mins.x, -200, 0);
    assert_near(seen.origins.maxs.x, -201 + (float)seen.particles[PUFF] / 36, 0);
    assert_between(network.largest_packet, 1300, 1472);
    headless_destroy(&guest);
    headless_stop(host);
    fake_network_free(&network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(each_builtin_is_seen_from_its_first_call_in_every_protocol),
        TINY_GAME_TEST(entities_trail_and_emit_until_told_not_to),
        TINY_GAME_TEST(numbers_keep_their_meaning_in_saves_and_in_demos_begun_in_mid_level),
        TINY_GAME_TEST(standard_effects_are_replaced_or_stand_in),
        TINY_GAME_TEST(liquids_choose_the_layers_and_lights_shrink_away),
        TINY_GAME_TEST(settings_thin_hide_and_withdraw_them),
        TINY_GAME_TEST(a_map_adds_layers_and_the_files_can_be_read_again),
        TINY_GAME_TEST(nonsense_shows_nothing_and_notes_do_not_split_a_stuffed_line),
        TINY_GAME_TEST(a_game_without_scripts_gives_the_renderer_none_until_it_rains),
        TINY_GAME_TEST(a_chosen_script_comes_before_effectinfo_until_it_is_dropped),
        TINY_GAME_TEST(a_script_keeps_the_light_of_explosions_and_rockets_and_effectinfo_does_not),
        TINY_GAME_TEST(a_late_joiner_knows_the_names_and_a_full_packet_holds_the_nearest),
    };
    return RUN_TESTS(tests);
}
