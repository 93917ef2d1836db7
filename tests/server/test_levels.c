/* Starting, changing and losing levels, and what clients are told. */
#include "engine/base/text.h"
#include "tests/server/server_fixture_client.h"

enum { IMPULSE_FAULT = 100, IMPULSE_DIE = 103, IMPULSE_LOOP = 104, IMPULSE_PRECACHE = 105, IMPULSE_RUNE = 106 };

static void impulse(ServerFixture *fixture, FixtureClient *client, uint8_t number)
{
    client->move.impulse = number;
    server_fixture_tick(fixture, 1);
}

static void skill_and_deathmatch_choose_the_entities(void **state)
{
    ServerFixture *fixture = *state;
    const struct {
        const char *setting, *missing;
    } cases[] = {{"skill -3", "256"}, {"skill 0.6", "512"},     {"skill 2", "1024"},
                 {"skill 9", "1024"}, {"deathmatch 1", "2048"}, {"coop 1", "1024"}};
    static const char *const flags[] = {"256", "512", "1024", "2048"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_console(fixture, cases[i].setting);
        obstacle_map_start(fixture, PROBE("256", "'spawnflags' '256'") PROBE("512", "'spawnflags' '512'")
                                        PROBE("1024", "'spawnflags' '1024'") PROBE("2048", "'spawnflags' '2048'"));
        for (size_t j = 0; j < COUNT_OF(flags); j++)
            assert_int_equal(server_fixture_find(fixture, flags[j]) == 0, text_equal(flags[j], cases[i].missing));
    }
}

static void an_unknown_class_or_an_objerror_costs_only_that_entity(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture,
                       "{ 'classname' 'monster_unheard_of' } { 'classname' 'probe_objerror' }" PROBE("last", ""));
    assert_contains(captured_text(&fixture->log), "monster_unheard_of");
    assert_contains(captured_text(&fixture->log), "a faulty probe");
    assert_true(!server_fixture_find(fixture, "monster_unheard_of") &&
                !server_fixture_find(fixture, "probe_objerror") && server_fixture_find(fixture, "last"));
}

static void a_player_walks_through_a_door_an_item_a_teleporter_and_the_exit(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_write(fixture, "next", "");
    obstacle_map_start(fixture, "{ 'classname' 'func_door' 'model' '*2' 'angle' '-1' 'origin' '150 -512 0' }"
                                "{ 'classname' 'item_shells' 'origin' '260 -520 0' }"
                                "{ 'classname' 'trigger_teleport' 'model' '*2' 'target' 'there' 'origin' '400 -512 0' }"
                                "{ 'classname' 'info_teleport_destination' 'targetname' 'there' 'angle' '90' }"
                                "{ 'classname' 'trigger_changelevel' 'model' '*2' 'map' 'next' 'origin' '0 300 0' }");
    FixtureClient *client = server_fixture_join(fixture);
    client->move.forward = 400;
    server_fixture_tick(fixture, 5 * 72);
    assert_vec3_near(client->forced_angles, vec3(0, 90, 0), 0);
    assert_true(client->intermission);

    client->move = (MoveCommand){.buttons = BUTTON_ATTACK};
    server_fixture_tick(fixture, 1);
    client->move.buttons = 0;
    server_fixture_tick(fixture, NET_SIGNON_STAGES);
    assert_string_equal(server_map_name(fixture->server), "next");
    assert_int_equal(client->player.ammo_counts[0], 25 + 20);
}

static void a_restart_gives_back_what_the_player_entered_with(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_command(fixture, client, "give s 60");
    impulse(fixture, client, IMPULSE_RUNE);
    server_fixture_start(fixture, "yard", SERVER_CHANGE_LEVEL);
    server_fixture_tick(fixture, NET_SIGNON_STAGES);

    server_fixture_command(fixture, client, "give s 3");
    fixture->server->level->globals->serverflags = 15;
    impulse(fixture, client, IMPULSE_DIE);
    assert_true(client->player.health < 0);
    server_fixture_start(fixture, "yard", SERVER_RESTART);
    server_fixture_tick(fixture, NET_SIGNON_STAGES);
    assert_true(client->player.health == 100 && client->player.ammo_counts[0] == 60);
    assert_int_equal(client->player.items >> 28, 1);

    server_fixture_start(fixture, "yard", SERVER_NEW_GAME);
    client = server_fixture_join(fixture);
    assert_true(client->player.ammo_counts[0] == 25 && client->player.items >> 28 == 0);
}

static void a_map_that_fails_leaves_the_old_game_as_it_was(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "maps/torn.bsp", bytes_of_text("BSP2 and no more"));
    obstacle_map_write(fixture, "faulty", "{ 'classname' 'probe_fault' }");
    obstacle_map_write(fixture, "unclosed", "{ 'classname' 'probe'");
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_command(fixture, client, "give h 180");

    const char *const cases[][2] = {{"absent", "maps/absent.bsp"},
                                    {"torn", "maps/torn.bsp"},
                                    {"faulty", "a faulty map"},
                                    {"unclosed", "maps/unclosed.bsp"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const ServerStart how = i % 2 ? SERVER_NEW_GAME : SERVER_CHANGE_LEVEL;
        assert_false(server_start(fixture->server, cases[i / 2][0], how, &fixture->error));
        assert_contains(fixture->error.text, cases[i / 2][1]);
        server_fixture_tick(fixture, 1);
        assert_string_equal(server_map_name(fixture->server), "yard");
        assert_true(!client->closed && client->player.health == 180);
    }
}

static void a_fault_in_game_code_ends_the_map_with_a_stack_trace(void **state)
{
    ServerFixture *fixture = *state;
    const uint8_t impulses[] = {IMPULSE_FAULT, IMPULSE_LOOP};
    for (size_t i = 0; i < COUNT_OF(impulses); i++) {
        obstacle_map_start(fixture, "");
        FixtureClient *client = server_fixture_join(fixture);
        captured_free(&fixture->log);
        client->move.impulse = impulses[i];
        assert_false(server_fixture_try_tick(fixture, SERVER_FIXTURE_STEP));
        assert_int_equal(fixture->error.kind, ERROR_GAME);
        assert_contains(captured_text(&fixture->log), "PlayerPostThink");
        assert_true(client->closed && !server_active(fixture->server));
    }
}

static void each_protocol_carries_what_it_can(void **state)
{
    ServerFixture *fixture = *state;
    const struct {
        const char *setting, *keys;
        int version;
        float alpha, scale;
    } cases[] = {
        {"sv_protocol 15", "'scale' '2'", 15, 1, 1},
        {"sv_protocol 666", "", 666, 0.5f, 1},
        {"sv_protocol 666", "'scale' '2'", 999, 0.5f, 2},
        {"sv_protocol 999", "", 999, 0.5f, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        text_format(text, sizeof text, PROBE("it", PUSHER(1) "'alpha' '0.5' 'effects' '120' %s"), cases[i].keys);
        server_fixture_console(fixture, cases[i].setting);
        obstacle_map_start(fixture, text);
        const FixtureClient *client = server_fixture_join(fixture);
        server_fixture_place(fixture, server_fixture_find(fixture, "it"), vec3(-100.5f, 3, 7));
        server_fixture_tick(fixture, 1);

        const EntityUpdate *it = server_fixture_seen(client, server_fixture_find(fixture, "it"));
        assert_non_null(it);
        assert_int_equal(client->protocol.version, cases[i].version);
        assert_vec3_near(it->state.origin, vec3(-100.5f, 3, 7), 0);
        assert_near(net_decode_alpha(it->state.alpha), cases[i].alpha, 0.01);
        assert_near(net_decode_scale(it->state.scale), cases[i].scale, 0);
        assert_int_equal(it->state.effects, EFFECT_DIM_LIGHT);
    }
}

static void a_shot_sends_a_sound_an_effect_and_one_muzzle_flash(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    client->move.buttons = BUTTON_ATTACK;
    server_fixture_tick(fixture, 1);
    assert_true(client->sounds == 1 && client->effects == 1 && client->player.punch_angles.x == -2);
    assert_int_equal(client->seen.items[0].state.effects, EFFECT_MUZZLE_FLASH);
    server_fixture_tick(fixture, 1);
    assert_int_equal(client->seen.items[0].state.effects, 0);
}

static void a_player_in_noclip_is_not_said_to_be_on_the_ground(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_tick(fixture, 72);
    assert_true(client->player.on_ground);
    server_fixture_command(fixture, client, "noclip");
    assert_false(client->player.on_ground);
}

static void a_mission_pack_sends_the_weapon_as_a_bit_index(void **state)
{
    ServerFixture *fixture = *state;
    server_set_dialect(fixture->server, (ServerDialect){.mission_pack = true});
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_fields(fixture, "player")->weapon = 1 << 23;
    server_fixture_command(fixture, client, "give 9");
    assert_int_equal(client->player.active_weapon, 23);
    assert_int_equal(client->player.items, 1 << 23 | 1);
}

static void a_large_signon_comes_in_blocks_and_a_late_precache_follows_it(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "{ 'classname' 'probe_statics' 'count' '10000' }");
    FixtureClient *client = server_fixture_join(fixture);
    assert_int_equal(client->statics, 10000);
    assert_true(client->largest_message <= NET_MAX_SIGNON_BYTES);

    const int old_weapon = client->player.weapon_model;
    impulse(fixture, client, IMPULSE_PRECACHE);
    assert_contains(writer_as_text(&client->heard), "progs/v_rock.mdl");
    assert_true(client->player.weapon_model > old_weapon);
}

static void a_remote_client_gets_the_nearest_entities_that_fit_a_packet(void **state)
{
    ServerFixture *fixture = *state;
    Writer text = {0};
    for (int i = 0; i < 1000; i++)
        writer_format(&text, PROBE("%d", "'model' '*1' 'origin' '0 %d 100'"), i, 999 - i);
    obstacle_map_start(fixture, writer_as_text(&text));
    writer_free(&text);
    FixtureClient *client = server_fixture_join(fixture);
    assert_int_equal(client->seen.count, 1001);

    fixture->server->clients[0].link->local = false;
    client->largest_update = 0;
    server_fixture_tick(fixture, 1);
    assert_true(client->largest_update <= 1400);
    assert_true(server_fixture_seen(client, 1) && server_fixture_seen(client, server_fixture_find(fixture, "999")) &&
                !server_fixture_seen(client, server_fixture_find(fixture, "0")));
}

static void messages_flow_while_time_stands_still(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    const double time = server_time(fixture->server);
    server_fixture_client_say(client, "god");
    assert_true(server_fixture_try_tick(fixture, 0));
    assert_contains(writer_as_text(&client->heard), "godmode ON");
    server_fixture_command(fixture, client, "pause");
    server_fixture_tick(fixture, 5);
    assert_true(server_paused(fixture->server) && server_time(fixture->server) == time);
    server_fixture_command(fixture, client, "pause");
    assert_true(server_time(fixture->server) > time);
}

static void players_share_a_game_and_may_run_only_their_own_commands(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_console(fixture, "maxplayers 2");
    obstacle_map_start(fixture, "");
    FixtureClient *first = server_fixture_join(fixture), *second = server_fixture_join(fixture);
    assert_true(server_fixture_seen(first, 2) && server_fixture_seen(second, 1));
    server_fixture_command(fixture, second, "name grunt");
    server_fixture_command(fixture, second, "say \"well met\"");
    assert_contains(writer_as_text(&first->heard), "grunt: well met\n");
    server_fixture_command(fixture, second, "god");
    assert_contains(writer_as_text(&second->heard), "No cheats in deathmatch");
    server_fixture_command(fixture, second, "sv_gravity 1");
    assert_near(server_gravity(fixture->server), 800, 0);

    Link *ends[2];
    assert_true(link_create_pair(&ends[0], &ends[1]));
    assert_false(server_attach(fixture->server, ends[1], &fixture->error));
    assert_contains(fixture->error.text, "full");
    ends[0]->close(ends[0]);

    second->link->send(second->link, LINK_RELIABLE, bytes_of_text("\3cut"));
    server_fixture_tick(fixture, 1);
    assert_true(second->closed && !first->closed);
    assert_contains(writer_as_text(&first->heard), "grunt has left");
}

static void edict_commands_describe_the_level(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("needle", CUBE "'solid' '2'"));
    server_fixture_console(fixture, "edict 3");
    assert_contains(captured_text(&fixture->log), "needle");
    server_fixture_console(fixture, "edictcount");
    assert_contains(captured_text(&fixture->log), "num_edicts:  4");
    server_fixture_console(fixture, "edict 4");
    assert_contains(captured_text(&fixture->log), "from 0 to 3");
}

static void a_fault_leaves_the_file_that_game_code_was_rewriting(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "data/progress.txt", bytes_of_text("whole"));
    obstacle_map_start(fixture, "");
    Qc *qc = fixture->server->level->qc;
    assert_false(qc_call(qc, qc_find_function(qc, "fault_while_writing")));
    assert_false(server_fixture_try_tick(fixture, SERVER_FIXTURE_STEP));
    assert_string_equal((const char *)temp_read(&fixture->temp, "rig/data/progress.txt").data, "whole");
    assert_string_equal((const char *)temp_read(&fixture->temp, "rig/data/log.txt").data, "last words");
}

static void a_map_past_4096_units_is_served_in_protocol_999(void **state)
{
    ServerFixture *fixture = server_fixture_create(SERVER_FIXTURE_STAND_IN);
    server_fixture_start(fixture, "hallway", SERVER_NEW_GAME);
    assert_int_equal(server_fixture_join(fixture)->protocol.version, 666);
    server_fixture_start(fixture, "far", SERVER_NEW_GAME);
    const FixtureClient *client = server_fixture_join(fixture);
    assert_int_equal(client->protocol.version, 999);
    assert_vec3_near(server_fixture_seen(client, 1)->state.origin, vec3(10240, -9344, 5144), 1.1);
    server_fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(skill_and_deathmatch_choose_the_entities),
        SERVER_FIXTURE_TEST(an_unknown_class_or_an_objerror_costs_only_that_entity),
        SERVER_FIXTURE_TEST(a_player_walks_through_a_door_an_item_a_teleporter_and_the_exit),
        SERVER_FIXTURE_TEST(a_restart_gives_back_what_the_player_entered_with),
        SERVER_FIXTURE_TEST(a_map_that_fails_leaves_the_old_game_as_it_was),
        SERVER_FIXTURE_TEST(a_fault_in_game_code_ends_the_map_with_a_stack_trace),
        SERVER_FIXTURE_TEST(each_protocol_carries_what_it_can),
        SERVER_FIXTURE_TEST(a_shot_sends_a_sound_an_effect_and_one_muzzle_flash),
        SERVER_FIXTURE_TEST(a_player_in_noclip_is_not_said_to_be_on_the_ground),
        SERVER_FIXTURE_TEST(a_mission_pack_sends_the_weapon_as_a_bit_index),
        SERVER_FIXTURE_TEST(a_large_signon_comes_in_blocks_and_a_late_precache_follows_it),
        SERVER_FIXTURE_TEST(a_remote_client_gets_the_nearest_entities_that_fit_a_packet),
        SERVER_FIXTURE_TEST(messages_flow_while_time_stands_still),
        SERVER_FIXTURE_TEST(players_share_a_game_and_may_run_only_their_own_commands),
        SERVER_FIXTURE_TEST(edict_commands_describe_the_level),
        SERVER_FIXTURE_TEST(a_fault_leaves_the_file_that_game_code_was_rewriting),
        cmocka_unit_test(a_map_past_4096_units_is_served_in_protocol_999),
    };
    return RUN_TESTS(tests);
}
