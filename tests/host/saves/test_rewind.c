/* What the player sees and hears of rewinding. host.determinism checks that the world itself comes back. */
#include "engine/base/angles.h"
#include "engine/client/game.h"
#include "engine/console/cvar.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/history/history.h"
#include "engine/server/server_private.h"
#include "engine/sound/mixer.h"
#include "tests/host/rewind_check.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <string.h>

static Headless *start(void **state, const char *commands)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    headless_type(game, commands);
    headless_run(game, 2);
    return game;
}

static double level_time(const Headless *game)
{
    return server_time(game->host->server);
}

static void press(Headless *game, Key key, bool down)
{
    host_input(game->host, &(InputEvent){.kind = down ? INPUT_KEY_DOWN : INPUT_KEY_UP, .key = key});
}

static void the_key_runs_time_backwards_at_any_frame_rate_and_play_goes_on(void **state)
{
    static const double rates[] = {30, 72, 250};
    Headless *game = start(state, "map closet");
    const ClientState *shown = client_state(game->host->client);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        game->frame_seconds = 1 / rates[i];
        headless_type(game, "+left");
        headless_run(game, 1);
        const double time = level_time(game);
        const float yaw = shown->view_angles.v[YAW];
        headless_run(game, 1.5);
        headless_type(game, "-left");
        press(game, 'r', true);
        for (int frame = 0; frame < (int)(1.5 * rates[i]); frame++) {
            const double drawn_at = shown->time;
            const float before = shown->view_angles.v[YAW];
            headless_run(game, game->frame_seconds);
            /* The turn was 140 degrees a second. The client's clock never goes back, which a demo could not follow. */
            if (frame > 10)
                assert_near(angle_difference(before, shown->view_angles.v[YAW]), 140 / rates[i], 100 / rates[i]);
            assert_true(shown->time >= drawn_at);
        }
        assert_contains(game->host->rewind.notice, "<< 1.5 s");
        press(game, 'r', false);
        headless_run(game, game->frame_seconds);
        assert_near(level_time(game), time, 0.08);
        assert_near(angle_difference(shown->view_angles.v[YAW], yaw), 0, 8);
        headless_run(game, 1);
        assert_near(level_time(game), time + 1, 0.1);
        assert_near(shown->time - shown->clock_lead, level_time(game), 0.02);
    }
}

/* As game code would. */
static void change_the_look(Headless *game)
{
    Level *level = game->host->server->level;
    Writer *out = &level->net.broadcast;
    messages_text(out, SVC_STUFF_TEXT, "fog 0.5 1 0 0\nsky \"\"\nv_cshift 9 9 9 99\nskyroom 1 2 3\nfov 50\n");
    writer_put(out, (const uint8_t[]){SVC_MUSIC_TRACK, 7, 7, SVC_KILLED_MONSTER, SVC_SET_VIEW, 2, 0}, 7);
    strcpy(level->sim.styles[40], "az");
    messages_light_style(out, &level->sim, 40);
    cvar_set_for_game(game->host->console, cvar_find(game->host->console, "sv_gravity"), "100");
}

static void assert_first_look(Headless *game)
{
    const Game *client = client_game(game->host->client);
    assert_near(client->atmosphere.fog.density, 0.02, 1e-6);
    assert_string_equal(client->atmosphere.sky_name, "dusk");
    assert_near(client->tint.in_air.strength, 0, 0);
    assert_int_equal(client->music_track, 2);
    assert_int_equal(client->styles.styles[40].length, 0);
    assert_int_equal(client->state.stats[STAT_MONSTERS], 0);
    assert_int_equal(client->state.view_entity, 1);
    assert_int_equal(tiny_game_shells(game), 11);
}

static void the_look_the_rules_and_the_status_bar_come_back_and_a_demo_shows_it(void **state)
{
    Headless *game = start(state, "map hall; god; notarget; give s 11; record run");
    const Game *client = client_game(game->host->client);
    change_the_look(game);
    headless_type(game, "give s 77; sv_friction 1");
    headless_run(game, 1);
    assert_near(client->atmosphere.fog.density, 0.5, 0);
    assert_near(tiny_game_cvar(game, "fov"), 50, 0);
    assert_true(client->atmosphere.room.exists);
    assert_int_equal(tiny_game_shells(game), 77);

    tiny_game_type(game, "rewind 1.5");
    assert_first_look(game);
    assert_false(client->atmosphere.room.exists);
    assert_near(tiny_game_cvar(game, "sv_gravity"), 800, 0);
    assert_near(tiny_game_cvar(game, "sv_friction"), 4, 0);
    assert_near(tiny_game_cvar(game, "fov"), 90, 0);
    headless_run(game, 1);

    headless_type(game, "stop; saveclip");
    static const char *const plays[] = {"playdemo run", "playdemo clip001"};
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        headless_type(game, plays[i]);
        assert_near(client_demo_progress(game->host->client).length, 4, 0.5);
        headless_run(game, client_demo_progress(game->host->client).length - 1.5);
        assert_near(client->atmosphere.fog.density, 0.5, 0);
        headless_run(game, 1);
        assert_first_look(game);
        assert_near(client->state.clock_lead, 1.5, 0.05);
    }
    assert_int_equal(game->log.errors, 0);
}

static void a_looping_sound_plays_only_while_it_did(void **state)
{
    Headless *game = *state;
    game->speaker = headless_silent_speaker();
    start(state, "map closet");
    Level *level = game->host->server->level;
    const Mixer *mixer = sound_commands_mixer(game->host->sound);
    const size_t others = mixer_counts(mixer).playing;
    messages_sound(level, 0, 3, "weapons/guncock.wav", 1, 0);
    headless_run(game, 1);
    writer_put(&level->net.broadcast, (const uint8_t[]){SVC_STOP_SOUND, 3, 0}, 3);
    headless_run(game, 1);
    assert_int_equal(mixer_counts(mixer).playing, others);
    tiny_game_type(game, "rewind 1.5");
    assert_int_equal(mixer_counts(mixer).playing, others + 1);
    tiny_game_type(game, "rewind 1");
    assert_int_equal(mixer_counts(mixer).playing, others);
}

static void light_a_torch(Headless *game)
{
    Level *level = game->host->server->level;
    entity_call(level, entity_allocate(level), qc_find_function(level->qc, "light_torch_small_walltorch"));
    history_note_change(level);
}

static size_t count_torches(Headless *game, int player)
{
    const size_t count = client_game(game->host->players.all[player].client)->statics.all.count;
    assert_int_equal(mixer_counts(sound_commands_mixer(game->host->sound)).statics, count);
    return count;
}

static void later_statics_are_undone_for_every_player_and_in_demos(void **state)
{
    Headless *game = *state;
    game->speaker = headless_silent_speaker();
    start(state, "splitscreen 2; map closet; wait 9; record run");
    for (int i = 0; i < 3; i++) {
        light_a_torch(game);
        headless_run(game, 1);
    }
    assert_int_equal(count_torches(game, 1), 3);
    tiny_game_type(game, "rewind 1.5");
    assert_int_equal(count_torches(game, 0), 2);
    headless_type(game, "+rewind");
    headless_run(game, 1);
    tiny_game_type(game, "-rewind");
    assert_int_equal(count_torches(game, 1), 1);
    headless_run(game, 1);
    headless_type(game, "stop; record after");
    headless_type_and_wait(game, "splitscreen 3");
    assert_int_equal(count_torches(game, 2), 1);
    light_a_torch(game);
    headless_run(game, 1);
    assert_int_equal(count_torches(game, 0), 2);

    static const struct {
        const char *command;
        size_t torches;
    } stops[] = {{"stop; playdemo run", 0},
                 {"demoseek 4.5", 3},
                 {"demoseek 6.7", 1},
                 {"demoseek 4.5", 3},
                 {"playdemo after", 1}};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        tiny_game_type(game, stops[i].command);
        assert_int_equal(count_torches(game, 0), stops[i].torches);
    }
    assert_int_equal(game->log.errors, 0);
}

/* How many ticks must run again to reach the moment before the present. */
static uint32_t ticks_of_next_step(LevelHistory *history)
{
    const uint32_t goal = history->moment - 1;
    size_t index = history->count - 1;
    while (history_segment(history, index)->moment > goal)
        index--;
    const HistorySegment *segment = history_segment(history, index);
    const uint32_t past = goal - segment->moment, covered = (segment->keyframe_count - 1) * segment->spacing;
    return past >= covered ? past - covered : past % segment->spacing;
}

/* Play takes a keyframe every 36 ticks here. */
static void no_step_backwards_but_the_first_few_runs_many_ticks(void **state)
{
    Headless *game = start(state, "map hall; god");
    headless_run(game, 3);
    headless_type(game, "+rewind");
    headless_run(game, 0.2);
    for (int step = 0; step < 250; step++) {
        assert_between(ticks_of_next_step(game->host->server->level->history), 0, 3);
        headless_run(game, game->frame_seconds);
    }
}

/* Each tick takes 2.1 ms, and a keyframe no time. */
static double read_slow_clock(void *server)
{
    return 0.15 * server_time(server);
}

static void slow_ticks_get_interim_keyframes_that_do_not_stay(void **state)
{
    Headless *game = start(state, "map hall; god");
    Server *server = game->host->server;
    server->services.clock = (Clock){read_slow_clock, server};
    LevelHistory *history = server->level->history;
    headless_run(game, 0.5);
    const size_t segments = history->count;
    const uint64_t hash = rewind_check_hash(game);
    for (int tick = 0; tick < 144; tick++) {
        headless_type(game, tick % 7 == 3 ? "sv_gravity 300; +jump" : tick % 7 == 6 ? "sv_gravity 800; -jump" : "");
        assert_between(ticks_of_next_step(history), 0, 6);
    }
    assert_between(history->count - segments, 3, 5);
    headless_type(game, "rewind 2");
    assert_int_equal(rewind_check_hash(game), hash);
    headless_type(game, "-jump; sv_gravity 800");
    rewind_check_replay(game);
}

static void what_game_code_printed_is_not_printed_again(void **state)
{
    Headless *game = start(state, "map closet");
    Level *level = game->host->server->level;
    Fields *talker = entity_fields(level, entity_allocate(level));
    talker->think = qc_find_function(level->qc, "probe_objerror");
    talker->nextthink = (float)level->sim.time + 0.1f;
    history_note_change(level);
    headless_run(game, 1);
    assert_contains(captured_text(&game->log), "a faulty probe");
    captured_free(&game->log);
    headless_type(game, "+rewind");
    headless_run(game, 1.5);
    assert_string_equal(captured_text(&game->log), "");
}

static void a_dead_player_is_offered_the_key_and_lives_again(void **state)
{
    Headless *game = start(state, "map closet; wait 20; save x");
    assert_string_equal(game->host->rewind.notice, "");
    entity_fields(game->host->server->level, 1)->health = -5;
    headless_run(game, 0.3);
    assert_string_equal(game->host->rewind.notice, "Hold R to rewind, or fire to load");
    tiny_game_type(game, "rewind 1");
    assert_int_equal(client_state(game->host->client)->stats[STAT_HEALTH], 100);
    assert_string_equal(game->host->rewind.notice, "");
}

static void menus_and_pauses_take_no_history(void **state)
{
    Headless *game = start(state, "map hall");
    const uint64_t hash = rewind_check_hash(game);
    const uint32_t moment = server_history(game->host->server).present;
    headless_run(game, 0.25);
    headless_type_and_wait(game, "pause");
    headless_type_and_wait(game, "pause");
    headless_type_and_wait(game, "toggleconsole");
    const uint32_t ticks = server_history(game->host->server).present - moment;
    assert_between(ticks, 34, 38);
    game->host->rewind.jump_seconds = ticks / 72.0;
    headless_run(game, game->frame_seconds);
    assert_int_equal(rewind_check_hash(game), hash);
}

static void the_history_is_as_long_as_its_seconds_and_its_memory_allow(void **state)
{
    Headless *game = start(state, "rewind_seconds 3; map closet");
    headless_run(game, 5);
    double time = level_time(game);
    headless_type(game, "rewind 1e30");
    assert_near(time - level_time(game), 3.5, 0.55);

    headless_type(game, "rewind_seconds 600; rewind_memory 1");
    headless_run(game, 60);
    assert_between(server_history(game->host->server).bytes, 900 << 10, 1 << 20);
    time = level_time(game);
    headless_type(game, "rewind 600");
    assert_between((int)(time - level_time(game)), 5, 50);

    headless_type(game, "rewind_seconds 0");
    assert_int_equal(server_history(game->host->server).bytes, 0);
}

static void split_screen_goes_back_together_as_far_as_the_last_join(void **state)
{
    Headless *game = start(state, "splitscreen 2; map hall; god; splitplayer 2 god");
    headless_type(game, "splitplayer 2 +forward; splitplayer 2 +left");
    headless_run(game, 1);
    headless_type(game, "splitplayer 2 -forward; splitplayer 2 -left");
    rewind_check_replay(game);

    headless_type_and_wait(game, "splitscreen 3");
    const double joined_at = level_time(game);
    headless_run(game, 1);
    headless_type(game, "splitplayer 3 +rewind");
    headless_run(game, 3);
    assert_near(level_time(game), joined_at, 0.3);
}

/* As in a mod that attaches entities. Its client is sent deltas, and predicts its own moves. */
static void a_game_with_protocol_extensions_rewinds_too(void **state)
{
    Headless *game = start(state, "map hall");
    game->host->server->clients[0].protocol.extensions = PEXT2_REPLACEMENTDELTAS | PEXT2_PREDINFO;
    headless_type_and_wait(game, "restart; god");
    const Game *client = client_game(game->host->client);
    assert_true(protocol_has_deltas(client->protocol));
    rewind_check_replay(game);

    headless_run(game, 1);
    const Vec3 place = game_player_body(client).origin;
    headless_type(game, "+moveright");
    headless_run(game, 1);
    assert_true(vec3_length(vec3_sub(game_player_body(client).origin, place)) > 50);
    headless_type(game, "-moveright; +rewind");
    headless_run(game, 1.2);
    assert_near(vec3_length(vec3_sub(game_player_body(client).origin, place)), 0, 1);
}

static void each_refusal_says_why(void **state)
{
    static const struct {
        const char *set_up, *command, *reason;
    } cases[] = {
        {"", "rewind 1", "no game of your own"},
        {"map closet", "rewind", "needs a number"},
        {"", "rewind -3", "needs a number"},
        {"", "rewind nan", "needs a number"},
        {"rewind_seconds 0", "+rewind", "rewind_seconds is 0"},
        {"record x; wait 130; stop; playdemo x", "rewind 1", "a demo"},
    };
    Headless *game = *state;
    tiny_game_start(game, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        headless_type(game, cases[i].set_up);
        headless_run(game, 2);
        captured_free(&game->log);
        headless_type(game, cases[i].command);
        assert_contains(captured_text(&game->log), cases[i].reason);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(the_key_runs_time_backwards_at_any_frame_rate_and_play_goes_on),
        TINY_GAME_TEST(the_look_the_rules_and_the_status_bar_come_back_and_a_demo_shows_it),
        TINY_GAME_TEST(a_looping_sound_plays_only_while_it_did),
        TINY_GAME_TEST(later_statics_are_undone_for_every_player_and_in_demos),
        TINY_GAME_TEST(no_step_backwards_but_the_first_few_runs_many_ticks),
        TINY_GAME_TEST(slow_ticks_get_interim_keyframes_that_do_not_stay),
        TINY_GAME_TEST(what_game_code_printed_is_not_printed_again),
        TINY_GAME_TEST(a_dead_player_is_offered_the_key_and_lives_again),
        TINY_GAME_TEST(menus_and_pauses_take_no_history),
        TINY_GAME_TEST(the_history_is_as_long_as_its_seconds_and_its_memory_allow),
        TINY_GAME_TEST(split_screen_goes_back_together_as_far_as_the_last_join),
        TINY_GAME_TEST(a_game_with_protocol_extensions_rewinds_too),
        TINY_GAME_TEST(each_refusal_says_why),
    };
    return RUN_TESTS(tests);
}
