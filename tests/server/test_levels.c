/* Starting, changing and losing levels, and what clients are told. */
#include "engine/base/text.h"
#include "tests/server/server_fixture_client.h"

enum { IMPULSE_FAULT = 100, IMPULSE_DIE = 103, IMPULSE_LOOP = 104, IMPULSE_PRECACHE = 105, IMPULSE_RUNE = 106 };

static void impulse(Rig *rig, RigClient *client, uint8_t number)
{
    client->move.impulse = number;
    rig_tick(rig, 1);
}

static void skill_and_deathmatch_choose_the_entities(void **state)
{
    Rig *rig = *state;
    const struct {
        const char *setting, *missing;
    } cases[] = {{"skill -3", "256"}, {"skill 0.6", "512"},     {"skill 2", "1024"},
                 {"skill 9", "1024"}, {"deathmatch 1", "2048"}, {"coop 1", "1024"}};
    static const char *const flags[] = {"256", "512", "1024", "2048"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_console(rig, cases[i].setting);
        rig_start_yard(rig, PROBE("256", "'spawnflags' '256'") PROBE("512", "'spawnflags' '512'")
                                PROBE("1024", "'spawnflags' '1024'") PROBE("2048", "'spawnflags' '2048'"));
        for (size_t j = 0; j < COUNT_OF(flags); j++)
            assert_int_equal(rig_find(rig, flags[j]) == 0, text_equal(flags[j], cases[i].missing));
    }
}

static void an_unknown_class_or_an_objerror_costs_only_that_entity(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "{ 'classname' 'monster_unheard_of' } { 'classname' 'probe_objerror' }" PROBE("last", ""));
    assert_contains(captured_text(&rig->log), "monster_unheard_of");
    assert_contains(captured_text(&rig->log), "a faulty probe");
    assert_true(!rig_find(rig, "monster_unheard_of") && !rig_find(rig, "probe_objerror") && rig_find(rig, "last"));
}

static void a_player_walks_through_a_door_an_item_a_teleporter_and_the_exit(void **state)
{
    Rig *rig = *state;
    rig_write_yard(rig, "next", "");
    rig_start_yard(rig, "{ 'classname' 'func_door' 'model' '*2' 'angle' '-1' 'origin' '150 -512 0' }"
                        "{ 'classname' 'item_shells' 'origin' '260 -520 0' }"
                        "{ 'classname' 'trigger_teleport' 'model' '*2' 'target' 'there' 'origin' '400 -512 0' }"
                        "{ 'classname' 'info_teleport_destination' 'targetname' 'there' 'angle' '90' }"
                        "{ 'classname' 'trigger_changelevel' 'model' '*2' 'map' 'next' 'origin' '0 300 0' }");
    RigClient *client = rig_join(rig);
    client->move.forward = 400;
    rig_tick(rig, 5 * 72);
    assert_vec3_near(client->forced_angles, vec3(0, 90, 0), 0);
    assert_true(client->intermission);

    client->move = (MoveCommand){.buttons = BUTTON_ATTACK};
    rig_tick(rig, 1);
    client->move.buttons = 0;
    rig_tick(rig, NET_SIGNON_STAGES);
    assert_string_equal(server_map_name(rig->server), "next");
    assert_int_equal(client->player.ammo_counts[0], 25 + 20);
}

static void a_restart_gives_back_what_the_player_entered_with(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    rig_command(rig, client, "give s 60");
    impulse(rig, client, IMPULSE_RUNE);
    rig_start(rig, "yard", SERVER_CHANGE_LEVEL);
    rig_tick(rig, NET_SIGNON_STAGES);

    rig_command(rig, client, "give s 3");
    rig->server->level->globals->serverflags = 15;
    impulse(rig, client, IMPULSE_DIE);
    assert_true(client->player.health < 0);
    rig_start(rig, "yard", SERVER_RESTART);
    rig_tick(rig, NET_SIGNON_STAGES);
    assert_true(client->player.health == 100 && client->player.ammo_counts[0] == 60);
    assert_int_equal(client->player.items >> 28, 1);

    rig_start(rig, "yard", SERVER_NEW_GAME);
    client = rig_join(rig);
    assert_true(client->player.ammo_counts[0] == 25 && client->player.items >> 28 == 0);
}

static void a_map_that_fails_leaves_the_old_game_as_it_was(void **state)
{
    Rig *rig = *state;
    rig_write(rig, "maps/torn.bsp", bytes_of_text("BSP2 and no more"));
    rig_write_yard(rig, "faulty", "{ 'classname' 'probe_fault' }");
    rig_write_yard(rig, "unclosed", "{ 'classname' 'probe'");
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    rig_command(rig, client, "give h 180");

    const char *const cases[][2] = {{"absent", "maps/absent.bsp"},
                                    {"torn", "maps/torn.bsp"},
                                    {"faulty", "a faulty map"},
                                    {"unclosed", "maps/unclosed.bsp"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const ServerStart how = i % 2 ? SERVER_NEW_GAME : SERVER_CHANGE_LEVEL;
        assert_false(server_start(rig->server, cases[i / 2][0], how, &rig->error));
        assert_contains(rig->error.text, cases[i / 2][1]);
        rig_tick(rig, 1);
        assert_string_equal(server_map_name(rig->server), "yard");
        assert_true(!client->closed && client->player.health == 180);
    }
}

static void a_fault_in_game_code_ends_the_map_with_a_stack_trace(void **state)
{
    Rig *rig = *state;
    const uint8_t impulses[] = {IMPULSE_FAULT, IMPULSE_LOOP};
    for (size_t i = 0; i < COUNT_OF(impulses); i++) {
        rig_start_yard(rig, "");
        RigClient *client = rig_join(rig);
        captured_free(&rig->log);
        client->move.impulse = impulses[i];
        assert_false(rig_try_tick(rig, RIG_STEP));
        assert_int_equal(rig->error.kind, ERROR_GAME);
        assert_contains(captured_text(&rig->log), "PlayerPostThink");
        assert_true(client->closed && !server_active(rig->server));
    }
}

static void each_protocol_carries_what_it_can(void **state)
{
    Rig *rig = *state;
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
        rig_console(rig, cases[i].setting);
        rig_start_yard(rig, text);
        const RigClient *client = rig_join(rig);
        rig_place(rig, rig_find(rig, "it"), vec3(-100.5f, 3, 7));
        rig_tick(rig, 1);

        const EntityUpdate *it = rig_seen(client, rig_find(rig, "it"));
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
    Rig *rig = *state;
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    client->move.buttons = BUTTON_ATTACK;
    rig_tick(rig, 1);
    assert_true(client->sounds == 1 && client->effects == 1 && client->player.punch_angles.x == -2);
    assert_int_equal(client->seen.items[0].state.effects, EFFECT_MUZZLE_FLASH);
    rig_tick(rig, 1);
    assert_int_equal(client->seen.items[0].state.effects, 0);
}

static void a_player_in_noclip_is_not_said_to_be_on_the_ground(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    rig_tick(rig, 72);
    assert_true(client->player.on_ground);
    rig_command(rig, client, "noclip");
    assert_false(client->player.on_ground);
}

static void a_mission_pack_sends_the_weapon_as_a_bit_index(void **state)
{
    Rig *rig = *state;
    server_set_dialect(rig->server, (ServerDialect){.mission_pack = true});
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    rig_fields(rig, "player")->weapon = 1 << 23;
    rig_command(rig, client, "give 9");
    assert_int_equal(client->player.active_weapon, 23);
    assert_int_equal(client->player.items, 1 << 23 | 1);
}

static void a_large_signon_comes_in_blocks_and_a_late_precache_follows_it(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "{ 'classname' 'probe_statics' 'count' '10000' }");
    RigClient *client = rig_join(rig);
    assert_int_equal(client->statics, 10000);
    assert_true(client->largest_message <= NET_MAX_SIGNON_BYTES);

    const int old_weapon = client->player.weapon_model;
    impulse(rig, client, IMPULSE_PRECACHE);
    assert_contains(writer_as_text(&client->heard), "progs/v_rock.mdl");
    assert_true(client->player.weapon_model > old_weapon);
}

static void a_remote_client_gets_the_nearest_entities_that_fit_a_packet(void **state)
{
    Rig *rig = *state;
    Writer text = {0};
    for (int i = 0; i < 1000; i++)
        writer_format(&text, PROBE("%d", "'model' '*1' 'origin' '0 %d 100'"), i, 999 - i);
    rig_start_yard(rig, writer_as_text(&text));
    writer_free(&text);
    RigClient *client = rig_join(rig);
    assert_int_equal(client->seen.count, 1001);

    rig->server->clients[0].link->local = false;
    client->largest_update = 0;
    rig_tick(rig, 1);
    assert_true(client->largest_update <= 1400);
    assert_true(rig_seen(client, 1) && rig_seen(client, rig_find(rig, "999")) && !rig_seen(client, rig_find(rig, "0")));
}

static void messages_flow_while_time_stands_still(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    const double time = server_time(rig->server);
    rig_client_say(client, "god");
    assert_true(rig_try_tick(rig, 0));
    assert_contains(writer_as_text(&client->heard), "godmode ON");
    rig_command(rig, client, "pause");
    rig_tick(rig, 5);
    assert_true(server_paused(rig->server) && server_time(rig->server) == time);
    rig_command(rig, client, "pause");
    assert_true(server_time(rig->server) > time);
}

static void players_share_a_game_and_may_run_only_their_own_commands(void **state)
{
    Rig *rig = *state;
    rig_console(rig, "maxplayers 2");
    rig_start_yard(rig, "");
    RigClient *first = rig_join(rig), *second = rig_join(rig);
    assert_true(rig_seen(first, 2) && rig_seen(second, 1));
    rig_command(rig, second, "name grunt");
    rig_command(rig, second, "say \"well met\"");
    assert_contains(writer_as_text(&first->heard), "grunt: well met\n");
    rig_command(rig, second, "god");
    assert_contains(writer_as_text(&second->heard), "No cheats in deathmatch");
    rig_command(rig, second, "sv_gravity 1");
    assert_near(server_gravity(rig->server), 800, 0);

    Link *ends[2];
    assert_true(link_create_pair(&ends[0], &ends[1]));
    assert_false(server_attach(rig->server, ends[1], &rig->error));
    assert_contains(rig->error.text, "full");
    ends[0]->close(ends[0]);

    second->link->send(second->link, LINK_RELIABLE, bytes_of_text("\3cut"));
    rig_tick(rig, 1);
    assert_true(second->closed && !first->closed);
    assert_contains(writer_as_text(&first->heard), "grunt has left");
}

static void edict_commands_describe_the_level(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("needle", CUBE "'solid' '2'"));
    rig_console(rig, "edict 3");
    assert_contains(captured_text(&rig->log), "needle");
    rig_console(rig, "edictcount");
    assert_contains(captured_text(&rig->log), "num_edicts:  4");
    rig_console(rig, "edict 4");
    assert_contains(captured_text(&rig->log), "from 0 to 3");
}

static void a_fault_leaves_the_file_that_game_code_was_rewriting(void **state)
{
    Rig *rig = *state;
    rig_write(rig, "data/progress.txt", bytes_of_text("whole"));
    rig_start_yard(rig, "");
    Qc *qc = rig->server->level->qc;
    assert_false(qc_call(qc, qc_find_function(qc, "fault_while_writing")));
    assert_false(rig_try_tick(rig, RIG_STEP));
    assert_string_equal((const char *)temp_read(&rig->temp, "rig/data/progress.txt").data, "whole");
    assert_string_equal((const char *)temp_read(&rig->temp, "rig/data/log.txt").data, "last words");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(skill_and_deathmatch_choose_the_entities),
        RIG_TEST(an_unknown_class_or_an_objerror_costs_only_that_entity),
        RIG_TEST(a_player_walks_through_a_door_an_item_a_teleporter_and_the_exit),
        RIG_TEST(a_restart_gives_back_what_the_player_entered_with),
        RIG_TEST(a_map_that_fails_leaves_the_old_game_as_it_was),
        RIG_TEST(a_fault_in_game_code_ends_the_map_with_a_stack_trace),
        RIG_TEST(each_protocol_carries_what_it_can),
        RIG_TEST(a_shot_sends_a_sound_an_effect_and_one_muzzle_flash),
        RIG_TEST(a_player_in_noclip_is_not_said_to_be_on_the_ground),
        RIG_TEST(a_mission_pack_sends_the_weapon_as_a_bit_index),
        RIG_TEST(a_large_signon_comes_in_blocks_and_a_late_precache_follows_it),
        RIG_TEST(a_remote_client_gets_the_nearest_entities_that_fit_a_packet),
        RIG_TEST(messages_flow_while_time_stands_still),
        RIG_TEST(players_share_a_game_and_may_run_only_their_own_commands),
        RIG_TEST(edict_commands_describe_the_level),
        RIG_TEST(a_fault_leaves_the_file_that_game_code_was_rewriting),
    };
    return RUN_TESTS(tests);
}
