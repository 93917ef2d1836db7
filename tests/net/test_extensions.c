/* FTE's extensions, against bytes that were worked out from how vkQuake and QuakeSpasm-Spiked read them. */
#include "engine/net/demo.h"
#include "engine/net/effect_messages.h"
#include "engine/net/extensions/deltas.h"
#include "engine/net/extensions/more_temp_entities.h"
#include "engine/net/extensions/pext.h"
#include "engine/net/extensions/stats.h"
#include "tests/support/test.h"

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

static const Protocol extended = {PROTOCOL_FITZQUAKE, .extensions = PEXT2_SPOKEN};

static void expect_written(Writer *out, Bytes expected)
{
    assert_int_equal(out->size, expected.size);
    assert_memory_equal(out->data, expected.data, expected.size);
    writer_free(out);
}

static void expect_all_read(const Reader *in)
{
    assert_false(in->failed);
    assert_int_equal(reader_remaining(in), 0);
}

static void only_a_client_with_both_extensions_gets_them(void **state)
{
    assert_int_equal(pext_choose((const char *[]){"0x58455446", "0x40000000", "0x32455446", "0x3f"}, 4), 0x40000028);
    assert_int_equal(pext_choose((const char *[]){"843404358", "40"}, 2), 0x28);
    assert_int_equal(pext_choose((const char *[]){"0x32455446", "0x8"}, 2), 0);
    assert_int_equal(pext_choose((const char *[]){"0x58455446", "0x28", "0x32455446"}, 3), 0);
}

static void the_server_info_lists_the_extensions_and_the_mods(void **state)
{
    Writer out = {0};
    net_write_server_info(&out, &(ServerInfo){extended, 4, false, "L", "ad"});
    expect_written(&out, BYTES(11, 'F', 'T', 'E', '2', 0x28, 0, 0, 0, 0x9A, 2, 0, 0, 'a', 'd', 0, 4, 0, 'L', 0));

    Reader in = reader_over(BYTES('F', 'T', 'E', 'X', 0, 0, 0, 0x40, 'F', 'T', 'E', '2', 0x2B, 0, 0, 0, 0xE7, 3, 0, 0,
                                  0x12, 0, 0, 0, 'a', ';', 'b', 0, 1, 0, 0));
    ServerInfo info;
    Error error;
    assert_ok(net_read_server_info(&in, &info, &error), error);
    expect_all_read(&in);
    assert_true(info.protocol.version == 999 && info.protocol.flags == 0x12 && info.protocol.extensions == 0x2B);
    assert_string_equal(info.game_folders, "a;b");

    in = reader_over(BYTES('F', 'T', 'E', '2', 0x28, 1, 0, 0, 15, 0, 0, 0));
    assert_false(net_read_server_info(&in, &info, &error));
    assert_contains(error.text, "PEXT2 0x100");
}

static void a_delta_has_only_what_changed_on_the_wire(void **state)
{
    const DeltaState from = {{.origin = {{1, 2, 3}}, .angles = {{0, 90, 0}}, .model = 5}};
    DeltaState to = from;
    to.state.origin.x += 0.05f;
    to.state.angles.y += 360.5f;
    assert_int_equal(net_delta_changes(extended, &from, &to), 0);

    to.state.frame = 7;
    to.state.origin.z = -1;
    Writer out = {0};
    net_write_delta(&out, extended, 0x4001, net_delta_changes(extended, &from, &to), &to);
    net_write_removal(&out, 9);
    net_write_deltas_end(&out);
    expect_written(&out, BYTES(1, 0x40, 1, 0x05, 7, 0xF8, 0xFF, 9, 0x80, 0, 0));
}

static void a_reset_starts_from_the_baseline_and_keeps_every_field(void **state)
{
    const DeltaState baseline = {{.skin = 2}};
    const DeltaState full = {{vec3(1, 2, 3), vec3(90, -90, 45), 300, 4, 1, 2, 8, 128, 32},
                             {5, 6, 7, 8, true, {16, 32, 64}},
                             net_encode_solid((Box){vec3(-16, -16, -24), vec3(16, 16, 32)}),
                             {8, 0, -8},
                             DELTA_FLAG_STEPS,
                             DELTA_MOVE_WALK};
    const Bytes bytes = BYTES(1, 0, 0xFF, 0xF7, 0xD3, 0x01, 4, 0, 8, 0, 16, 0, 24, 0, 64, 32, 0xC0, 8, 0x38, 3, 8, 0, 0,
                              0, 0xF8, 0xFF, 0x2C, 1, 1, 0x62, 0x20, 1, 127, 32, 7, 0, 8, 5, 0x80, 6, 0, 16, 32, 64);
    Writer out = {0};
    net_write_reset(&out, extended, 1, &baseline, &full);
    expect_written(&out, bytes);

    Reader in = reader_over(bytes);
    DeltaEntry entry;
    DeltaState read = {{.skin = 9}};
    assert_true(net_read_delta_entry(&in, &entry) && entry.number == 1 && !entry.removed);
    net_read_delta(&in, extended, &baseline, &read);
    expect_all_read(&in);
    assert_vec3_near(net_delta_velocity(&read), vec3(1, 0, -1), 0);
    assert_vec3_near(net_decode_solid(read.solid).mins, vec3(-16, -16, -24), 0);
    assert_vec3_near(net_decode_solid(read.solid).maxs, vec3(16, 16, 32), 0);
    assert_int_equal(net_delta_changes(extended, &read, &full), 0x40); /* a velocity is always sent again */

    net_write_delta(&out, (Protocol){PROTOCOL_RMQ, PROTOCOL_FLOAT_COORDS | PROTOCOL_FLOAT_ANGLES, PEXT2_SPOKEN},
                    NET_MAX_ENTITIES - 1, net_delta_changes(extended, &(DeltaState){0}, &full), &full);
    assert_true(out.size <= NET_MAX_DELTA_BYTES);
    writer_free(&out);
}

static void effects_past_the_first_byte_take_two(void **state)
{
    const DeltaState plain = {0}, shadowless = {{.effects = EFFECT_NO_SHADOW | EFFECT_DIM_LIGHT}};
    const Bytes bytes = BYTES(1, 0, 0x80, 0x80, 0x80, 0x20, 0x08, 0x10);
    Writer out = {0};
    net_write_delta(&out, extended, 1, net_delta_changes(extended, &plain, &shadowless), &shadowless);
    expect_written(&out, bytes);

    Reader in = reader_over((Bytes){bytes.data + 2, bytes.size - 2});
    DeltaState read = plain;
    net_read_delta(&in, extended, &plain, &read);
    expect_all_read(&in);
    assert_int_equal(read.state.effects, 0x1008);
    writer_free(&out);
}

static void fields_that_we_do_not_show_are_passed_over(void **state)
{
    const Bytes cases[] = {
        BYTES(0xA0, 0x80, 0x80, 0x20, 1, 2, 3, 4),        /* 32 bits of effects */
        BYTES(0x50, 64, 0xC7, 1, 1, 2, 2, 3, 3, 9, 4, 4), /* wishes, an age and a view's yaw */
        BYTES(0x80, 0x80, 0x04, 0xC0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 1, 2, 2), /* a bone */
        BYTES(0x80, 0x80, 0x28, 7, 99, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6),      /* a light level, and a light */
        BYTES(0x80, 0x82, 0x80, 0x5E, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9), /* all of the fourth byte's */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t size = 0; size <= cases[i].size; size++) {
            Reader in = reader_over((Bytes){cases[i].data, size});
            net_read_static_delta(&in, extended);
            assert_int_equal(in.failed, size < cases[i].size);
            assert_true(in.failed || reader_remaining(&in) == 0);
        }
    }
}

static void a_stat_takes_the_shortest_message(void **state)
{
    Writer out = {0};
    net_write_float_stat(&out, 200, 255);
    net_write_float_stat(&out, 1, -1);
    net_write_float_stat(&out, 2, 1.5f);
    net_write_text_stat(&out, 3, "\"");
    expect_written(&out, BYTES(51, 200, 255, 3, 1, 0xFF, 0xFF, 0xFF, 0xFF, 79, 2, 0, 0, 0xC0, 0x3F, 78, 3, '"', 0));
}

static void a_sound_may_have_a_speed_a_delay_and_a_velocity(void **state)
{
    Reader in = reader_over(BYTES(0xC5, 0x80, 0x81, 99, 50, 1, 1, 2, 2, 3, 3, 4, 4, 0x11, 0, 7, 8, 0, 0, 0, 0, 0));
    const SoundMessage sound = net_read_sound(&in, extended);
    expect_all_read(&in);
    assert_true(sound.volume == 99 && sound.entity == 2 && sound.channel == 1 && sound.sound == 7 &&
                sound.origin.x == 1);
}

static void a_move_has_a_number_and_fine_aim_even_in_protocol_15(void **state)
{
    Writer out = {0};
    net_write_move(&out, (Protocol){PROTOCOL_NETQUAKE, .extensions = PEXT2_SPOKEN},
                   &(MoveCommand){2, vec3(0, 90, 0), 1, .buttons = 2, .number = 0x1234});
    expect_written(&out, BYTES(3, 0x34, 0x12, 0, 0, 0, 0x40, 0, 0, 0, 0x40, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0));
}

static void darkplaces_temporary_entities_have_their_lengths(void **state)
{
    static const uint8_t lengths[][2] = {{20, 6}, {21, 7},  {50, 10}, {51, 10}, {52, 16}, {53, 9},  {54, 24},
                                         {57, 6}, {58, 6},  {59, 6},  {70, 6},  {72, 6},  {73, 11}, {74, 13},
                                         {75, 6}, {76, 18}, {77, 13}, {78, 6},  {79, 13}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const uint8_t bytes[32] = {lengths[i][0]};
        Reader in = reader_over((Bytes){bytes, lengths[i][1] + 1U});
        assert_true(net_read_more_temp_entity(&in, extended, &(MoreTemp){0}));
        expect_all_read(&in);
    }
    Reader in = reader_over(BYTES(50, 8, 0, 0, 0, 0, 0, 0, 0, 30, 255));
    MoreTemp blood;
    assert_true(net_read_more_temp_entity(&in, extended, &blood) && blood.shown_as == MORE_TEMP_SPRAY);
    assert_true(blood.spray.origin.x == 1 && blood.spray.direction.z == 2 && blood.spray.count == 254);
}

static void scripted_effects_are_written_as_darkplaces_has_them(void **state)
{
    Writer out = {0};
    net_write_darkplaces_effect(&out, extended, &(EffectMessage){EFFECT_MESSAGE_POINT, 2, .origin = {{1}}, .count = 3});
    net_write_darkplaces_effect(&out, extended, &(EffectMessage){EFFECT_MESSAGE_NAME, 2});
    net_write_darkplaces_effect(&out, extended, &(EffectMessage){EFFECT_MESSAGE_LINE, 2, .end = {{1}}});
    expect_written(&out, BYTES(61, 2, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 60, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 8,
                               0, 0, 0, 0, 0));
}

static void a_demos_clock_finds_the_time_behind_the_stats(void **state)
{
    Writer file = {0}, block = {0};
    demo_write_header(&file, DEMO_NO_TRACK);
    writer_u8(&block, SVC_PRINT);
    writer_text(&block, "a server's greeting");
    net_write_server_info(&block, &(ServerInfo){extended, 1, false, ""});
    static const float times[] = {5, 5.25f, 5.25f, 5.5f};
    for (size_t i = 0; i <= COUNT_OF(times); i++) {
        demo_write_block(&file, &(DemoBlock){.message = writer_bytes(&block)});
        writer_clear(&block);
        if (i != 2) {
            net_write_damage(&block, extended, &(Damage){0});
            net_write_float_stat(&block, 0, 0.5f);
        }
        net_write_deltas_header(&block, extended, (DeltasHeader){0, times[i % COUNT_OF(times)]});
        net_write_deltas_end(&block);
    }
    DemoWindow window = demo_window_over(writer_bytes(&file));
    Demo demo;
    Error error;
    assert_ok(demo_open(&window, &demo, &error), error);
    assert_near(demo_last_whole(demo).seconds, 0.5, 0);
    for (int read = 0; !demo_at_end(&demo); read++) {
        assert_int_equal(demo_update_continues(&demo), read == 3);
        assert_ok(demo_read_block(&demo, &(DemoBlock){0}, &error), error);
    }
    writer_free(&file);
    writer_free(&block);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_client_with_both_extensions_gets_them),
        cmocka_unit_test(the_server_info_lists_the_extensions_and_the_mods),
        cmocka_unit_test(a_delta_has_only_what_changed_on_the_wire),
        cmocka_unit_test(a_reset_starts_from_the_baseline_and_keeps_every_field),
        cmocka_unit_test(effects_past_the_first_byte_take_two),
        cmocka_unit_test(fields_that_we_do_not_show_are_passed_over),
        cmocka_unit_test(a_stat_takes_the_shortest_message),
        cmocka_unit_test(a_sound_may_have_a_speed_a_delay_and_a_velocity),
        cmocka_unit_test(a_move_has_a_number_and_fine_aim_even_in_protocol_15),
        cmocka_unit_test(darkplaces_temporary_entities_have_their_lengths),
        cmocka_unit_test(scripted_effects_are_written_as_darkplaces_has_them),
        cmocka_unit_test(a_demos_clock_finds_the_time_behind_the_stats),
    };
    return RUN_TESTS(tests);
}
