#include "engine/assets/reload.h"
#include "engine/client/connection.h"
#include "engine/client/reload.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/sound/mixer.h"
#include "tests/client/client_fixture.h"

static void the_signon_is_answered_stage_by_stage(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "name Ranger; color 4 12");
    client_fixture_connect(fixture);
    assert_int_equal(client_phase(fixture->client), CLIENT_SIGNING_ON);
    client_fixture_enter(fixture, "maps/hallway.bsp");
    client_fixture_run(fixture, "give r 50; cmd anything at all");

    Writer heard = {0};
    client_fixture_listen(fixture, &heard);
    assert_string_equal(writer_as_text(&heard),
                        "prespawn;name \"Ranger\"\n;color 4 12\n;spawn ;begin;give r 50;anything at all;");
    writer_free(&heard);
    assert_int_equal(client_phase(fixture->client), CLIENT_IN_GAME);
    assert_int_equal(client_take_events(fixture->client).kinds, CLIENT_ENTERED_LEVEL);
    assert_string_equal(client_state(fixture->client)->map_name, "hallway");
    assert_string_equal(client_state(fixture->client)->level_name, "The Hallway");
}

static void a_print_loses_its_colour_codes_but_chat_keeps_them_and_sounds(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_text(fixture, SVC_PRINT, "^2You got ^xF80the ^_^ ^xF8 key^");
    client_fixture_text(fixture, SVC_PRINT, "^7");
    client_fixture_text(fixture, SVC_PRINT, "!\n");
    client_fixture_show(fixture, 1);
    assert_int_equal(mixer_counts(fixture->mixer).playing, 0);
    client_fixture_text(fixture, SVC_PRINT, "\1Ann: 2^8\n");
    client_fixture_send(fixture);
    client_fixture_show(fixture, 1);
    assert_contains(captured_text(&fixture->log), "You got the ^_^ ^xF8 key^!\n");
    assert_contains(captured_text(&fixture->log), "Ann: 2^8\n");
    assert_int_equal(mixer_counts(fixture->mixer).playing, 1);
}

static void a_new_level_forgets_the_old_one(void **state)
{
    ClientFixture *fixture = *state;
    net_write_static(&fixture->out, fixture->protocol, &CLIENT_FIXTURE_TORCH);
    writer_u8(&fixture->out, SVC_FOUND_SECRET);
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->scene.entities.count, 1);
    assert_int_equal(client_state(fixture->client)->stats[STAT_SECRETS], 1);

    client_fixture_text(fixture, SVC_STUFF_TEXT, "reconnect\n");
    client_fixture_enter(fixture, "maps/annex.bsp");
    console_run_queue(fixture->console);
    assert_int_equal(client_phase(fixture->client), CLIENT_IN_GAME);
    assert_true(fixture->scene.clear_particles);
    assert_int_equal(fixture->scene.entities.count, 0);
    assert_int_equal(client_state(fixture->client)->stats[STAT_SECRETS], 0);
}

static void the_questions_of_fteqws_server_are_answered_in_order(void **state)
{
    ClientFixture *fixture = *state;
    Writer heard = {0};
    client_fixture_text(fixture, SVC_STUFF_TEXT, "cmd protocols\ncmd pext\nfullserverinfo \"\\a\\b\"\n");
    client_fixture_show(fixture, 1);
    console_run_queue(fixture->console);
    client_fixture_listen(fixture, &heard);
    const char *first = strstr(writer_as_text(&heard), "protocols 999 666 15");
    assert_true(first && strstr(first, "pext 0x"));
    assert_null(strstr(captured_text(&fixture->log), "Unknown"));
    writer_free(&heard);
}

static void stuffed_text_runs_only_at_its_newline(void **state)
{
    ClientFixture *fixture = *state;
    const Cvar *fov = cvar_find(fixture->console, "fov");
    client_fixture_text(fixture, SVC_STUFF_TEXT, "fov 1");
    client_fixture_text(fixture, SVC_STUFF_TEXT, "1");
    client_fixture_show(fixture, 1);
    console_run_queue(fixture->console);
    assert_near(cvar_number(fov), 90, 0);

    client_fixture_text(fixture, SVC_STUFF_TEXT, "0\n//st 200 2.5\nrecord stolen\n");
    client_fixture_show(fixture, 1);
    console_run_queue(fixture->console);
    assert_near(cvar_number(fov), 110, 0);
    assert_near(client_state(fixture->client)->float_stats[200], 2.5, 0);
    assert_null(strstr(captured_text(&fixture->log), "Recording"));
}

static void a_mission_pack_sends_the_weapon_as_a_bit_index(void **state)
{
    ClientFixture *fixture = *state;
    fixture->data.active_weapon = 23;
    for (int pack = 0; pack < 2; pack++) {
        client_set_mission_pack(fixture->client, pack);
        client_fixture_pass(fixture, 1);
        assert_int_equal(client_state(fixture->client)->stats[STAT_ACTIVE_WEAPON], pack ? 1 << 23 : 23);
    }
}

static void pickups_and_wounds_reach_the_state_and_the_host(void **state)
{
    ClientFixture *fixture = *state;
    const ClientState *seen = client_state(fixture->client);
    client_take_events(fixture->client);
    fixture->data.items = 1 << 5;
    fixture->data.health = -3;
    client_fixture_tick(fixture);
    net_write_damage(&fixture->out, fixture->protocol, &(Damage){.armour = 10, .blood = 30});
    client_fixture_text(fixture, SVC_FINALE, "The end");
    client_fixture_show(fixture, 1);

    assert_near(seen->item_times[5], 1, 0);
    assert_near(seen->item_times[4], 0, 0);
    assert_true(seen->face_pain_until > seen->time && seen->intermission == INTERMISSION_FINALE);
    assert_string_equal(seen->centre_text, "The end");
    const ClientEvents events = client_take_events(fixture->client);
    assert_int_equal(events.kinds, CLIENT_HURT);
    assert_near(events.damage, 40, 0);
}

static void sounds_and_music_are_passed_on_and_end_with_the_game(void **state)
{
    ClientFixture *fixture = *state;
    const SoundMessage sound = {5, 1, 1, CLIENT_FIXTURE_START, 255, 1};
    net_write_sound(&fixture->out, fixture->protocol, &sound);
    net_write_static_sound(&fixture->out, fixture->protocol, &sound);
    net_write_sound(&fixture->out, fixture->protocol, &(SoundMessage){.sound = 999, .volume = 255});
    writer_put(&fixture->out, (const uint8_t[]){SVC_MUSIC_TRACK, 6, 6}, 3);
    client_fixture_show(fixture, 1);
    assert_true(mixer_counts(fixture->mixer).playing == 1 && mixer_counts(fixture->mixer).statics == 1 &&
                fixture->track == 6);

    writer_u8(&fixture->out, SVC_DISCONNECT);
    client_fixture_show(fixture, 1);
    assert_true(client_take_events(fixture->client).kinds & CLIENT_LEFT);
    assert_true(mixer_counts(fixture->mixer).playing == 0 && mixer_counts(fixture->mixer).statics == 0 &&
                fixture->track == 0);
}

static void a_model_may_be_precached_after_the_signon(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_precache(fixture, 700, "progs/backpack.mdl");
    client_fixture_tick(fixture);
    client_fixture_entity(fixture, 30000, (EntityState){.origin = {{-2200, -96, 24}}, .model = 700}, false);
    client_fixture_show(fixture, 1);
    assert_non_null(client_fixture_find(fixture, 30000));
    assert_string_equal(client_fixture_find(fixture, 30000)->model->name, "progs/backpack.mdl");
}

static void the_renderer_has_the_world_first_and_all_that_came_later(void **state)
{
    enum { FILES = ON_MODEL_COUNT - 2 }; /* less index 0, and the door, which is part of the world */
    ClientFixture *fixture = *state;
    assert_int_equal(fixture->uploaded.count, FILES);
    client_fixture_precache(fixture, 700, "progs/backpack.mdl");
    net_write_temp_entity(&fixture->out, fixture->protocol, &(TempEntity){TEMP_PLAYER_BOLT});
    net_write_temp_entity(&fixture->out, fixture->protocol, &(TempEntity){TEMP_PLAYER_BOLT});
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->uploaded.count, FILES + 2);

    Error error;
    assert_ok(client_upload_models(fixture->client, &error), error);
    assert_int_equal(fixture->uploaded.count, FILES + 2);
    assert_ptr_equal(fixture->uploaded.items[0], fixture->scene.world);
    client_disconnect(fixture->client);
    assert_int_equal(fixture->uploaded.count, 0);
}

static void expect_failure(ClientFixture *fixture, const char *cause)
{
    Error error;
    client_fixture_send(fixture);
    assert_false(client_advance(fixture->client, 0, 1, &error));
    assert_contains(error.text, cause);
    assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
    client_fixture_connect(fixture);
}

static void a_faulty_packet_ends_the_game_and_names_the_cause(void **state)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *cause;
    } cases[] = {
        {"\1\x63", 2, "unknown message 99 after nop"},
        {"\7\0\0", 3, "time is cut short"},
        {"\x08unended", 8, "print is cut short"},
        {"\x81\x40\xFF\xFF", 4, "entity 65535"},
        {"\x0E\2\0\0", 4, "player 3 in a game for 2"},
        {"\x17\x63", 2, "temporary entity 99"},
        {"\x19\1", 2, "stage 1 after stage 4"},
        {"\x0B"
         "FTEX\1\0\0\0",
         9, "FTE"},
    };
    ClientFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        writer_put(&fixture->out, cases[i].bytes, cases[i].size);
        expect_failure(fixture, cases[i].cause);
        client_fixture_enter(fixture, "maps/hallway.bsp");
    }
    client_fixture_write_level(fixture, "maps/absent.bsp");
    expect_failure(fixture, "maps/absent.bsp");
    client_fixture_write_level(fixture, "progs/player.mdl");
    expect_failure(fixture, "not a map");
    client_fixture_tick(fixture);
    expect_failure(fixture, "before any level");
}

static void scripted_effects_follow_a_map_that_is_reloaded(void **state)
{
    ClientFixture *fixture = *state;
    const Handle old = fixture->scene.world->id;
    assets_forget_model(fixture->assets, "maps/hallway.bsp");
    Error error;
    assert_ok(client_reload_media(fixture->client, &error), error);
    client_fixture_show(fixture, 1);
    assert_false(handle_equal(fixture->scene.world->id, old));
    assert_ptr_equal(fixture->client->game.effects.effectinfo.world, fixture->scene.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_IDLE_TEST(the_signon_is_answered_stage_by_stage),
        CLIENT_FIXTURE_TEST(a_new_level_forgets_the_old_one),
        CLIENT_FIXTURE_TEST(the_questions_of_fteqws_server_are_answered_in_order),
        CLIENT_FIXTURE_TEST(stuffed_text_runs_only_at_its_newline),
        CLIENT_FIXTURE_TEST(a_mission_pack_sends_the_weapon_as_a_bit_index),
        CLIENT_FIXTURE_TEST(pickups_and_wounds_reach_the_state_and_the_host),
        CLIENT_FIXTURE_TEST(sounds_and_music_are_passed_on_and_end_with_the_game),
        CLIENT_FIXTURE_TEST(a_print_loses_its_colour_codes_but_chat_keeps_them_and_sounds),
        CLIENT_FIXTURE_TEST(a_model_may_be_precached_after_the_signon),
        CLIENT_FIXTURE_TEST(the_renderer_has_the_world_first_and_all_that_came_later),
        CLIENT_FIXTURE_TEST(a_faulty_packet_ends_the_game_and_names_the_cause),
        CLIENT_FIXTURE_TEST(scripted_effects_follow_a_map_that_is_reloaded),
    };
    return RUN_TESTS(tests);
}
