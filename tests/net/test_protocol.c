#include "engine/net/entities.h"
#include "engine/net/messages.h"
#include "tests/support/test.h"

#define BYTES(...)                                                                                                     \
    {                                                                                                                  \
        (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})                                         \
    }

static const Protocol netquake = {PROTOCOL_NETQUAKE}, fitzquake = {PROTOCOL_FITZQUAKE};

/* Checks what was written, frees it, and gives a reader over the expected bytes after the first `skipped`. */
static Reader expect_written(Writer *out, Bytes expected, size_t skipped)
{
    assert_int_equal(out->size, expected.size);
    assert_memory_equal(out->data, expected.data, expected.size);
    writer_free(out);
    Reader in = reader_over(expected);
    reader_skip(&in, skipped);
    return in;
}

static void expect_all_read(const Reader *in)
{
    assert_false(in->failed);
    assert_int_equal(reader_remaining(in), 0);
}

static void coordinates_and_angles_follow_the_flags(void **state)
{
    const struct {
        uint32_t flags;
        float coord, angle;
        Bytes bytes;
    } cases[] = {
        {0, -100.125f, 90, BYTES(0xDF, 0xFC, 0x40)},
        {PROTOCOL_32BIT_COORDS | PROTOCOL_SHORT_ANGLES, 10240.0625f, -45, BYTES(0x01, 0x80, 0x02, 0, 0, 0xE0)},
        {PROTOCOL_FLOAT_COORDS | PROTOCOL_FLOAT_ANGLES, 1, -2, BYTES(0, 0, 0x80, 0x3F, 0, 0, 0, 0xC0)},
        {PROTOCOL_24BIT_COORDS, -1.8f, -180, BYTES(0xFE, 0xFF, 51, 0x80)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Protocol protocol = {PROTOCOL_RMQ, cases[i].flags};
        Writer out = {0};
        net_write_coord(&out, protocol, cases[i].coord);
        net_write_angle(&out, protocol, cases[i].angle);
        Reader in = expect_written(&out, cases[i].bytes, 0);
        assert_near(net_read_coord(&in, protocol), cases[i].coord, 1e-5);
        assert_near(net_read_angle(&in, protocol), cases[i].angle, 1e-5);
    }
}

static void a_coordinate_that_is_not_a_number_reads_as_zero(void **state)
{
    Reader in = reader_over((Bytes)BYTES(0, 0, 0xC0, 0x7F));
    assert_true(net_read_coord(&in, (Protocol){PROTOCOL_RMQ, PROTOCOL_FLOAT_COORDS}) == 0);
}

static void other_protocols_are_refused_with_the_cause(void **state)
{
    const struct {
        Protocol protocol;
        const char *cause;
    } cases[] = {{{3504}, "DarkPlaces' own protocol 3504"}, {{PROTOCOL_RMQ, 1 << 9}, "0x200"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(protocol_check(cases[i].protocol, &error));
        assert_contains(error.text, cases[i].cause);
    }
    assert_int_equal(protocol_of_version(PROTOCOL_RMQ).flags, 130);
}

static EntityUpdate read_update(Reader *in, Protocol protocol, const EntityState *baseline)
{
    const uint8_t first = reader_u8(in);
    EntityUpdate update;
    net_read_update(in, protocol, net_read_update_header(in, protocol, first), baseline, &update);
    expect_all_read(in);
    return update;
}

static void an_update_carries_only_what_differs_from_the_baseline(void **state)
{
    const EntityState baseline = {.origin = {{8, 16, 24}}, .model = 3, .skin = 2};
    EntityUpdate update = {.number = 5, .state = baseline, .steps = true};
    update.state.origin.y = 32;
    update.state.frame = 9;
    Writer out = {0};
    net_write_update(&out, netquake, &baseline, &update);
    Reader in = expect_written(&out, (Bytes)BYTES(0xE4, 5, 9, 0x00, 0x01), 0);

    const EntityUpdate read = read_update(&in, netquake, &baseline);
    assert_vec3_near(read.state.origin, vec3(8, 32, 24), 0);
    assert_true(read.number == 5 && read.steps && read.state.frame == 9 && read.state.model == 3 &&
                read.state.skin == 2);
}

static void the_wide_parts_of_an_update_come_last(void **state)
{
    const Protocol protocol = protocol_of_version(PROTOCOL_RMQ);
    const EntityUpdate update = {.number = 0x1234,
                                 .state = {.model = 0x0102, .frame = 0x0304, .alpha = 128, .scale = 32},
                                 .has_interval = true,
                                 .interval = 0.2f};
    Writer out = {0};
    net_write_update(&out, protocol, &(EntityState){0}, &update);
    Reader in = expect_written(&out, (Bytes)BYTES(0xC1, 0xC4, 0x1F, 0x34, 0x12, 2, 4, 128, 32, 3, 1, 51), 0);

    const EntityUpdate read = read_update(&in, protocol, &(EntityState){0});
    assert_true(read.number == 0x1234 && read.state.model == 0x0102 && read.state.frame == 0x0304);
    assert_near(net_decode_alpha(read.state.alpha), 0.5, 1e-6);
    assert_near(net_decode_scale(read.state.scale), 2, 0);
    assert_near(read.interval, 0.2, 1e-6);
}

static void the_largest_update_fits_the_stated_size(void **state)
{
    const EntityUpdate update = {300, {{{1, 1, 1}}, {{1, 1, 1}}, 300, 300, 1, 1, 1, 1, 1}, true, true, 1};
    Writer out = {0};
    net_write_update(&out, (Protocol){PROTOCOL_RMQ, PROTOCOL_FLOAT_COORDS | PROTOCOL_FLOAT_ANGLES}, &(EntityState){0},
                     &update);
    assert_between(out.size, 39, NET_MAX_UPDATE_BYTES);
    writer_free(&out);
}

static void bit_15_is_nehahras_alpha_in_protocol_15(void **state)
{
    const Bytes bytes = BYTES(0x81, 0x80, 7, 0, 0, 0, 0x40, 0, 0, 0, 0x3F, 0, 0, 0, 0);
    Reader in = reader_over(bytes);
    assert_near(net_decode_alpha(read_update(&in, netquake, &(EntityState){0}).state.alpha), 0.5, 1e-6);
}

static void a_baseline_is_wide_only_when_it_must_be(void **state)
{
    const EntityState entity = {.model = 0x0102, .frame = 3, .alpha = 64, .origin = {{1, 0, 0}}};
    Writer out = {0};
    net_write_baseline(&out, netquake, 7, &entity);
    expect_written(&out, (Bytes)BYTES(22, 7, 0, 0, 3, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0), 0);

    net_write_baseline(&out, fitzquake, 7, &entity);
    Reader in = expect_written(&out, (Bytes)BYTES(42, 7, 0, 5, 2, 1, 3, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 64), 1);
    EntityState read;
    assert_int_equal(net_read_baseline(&in, fitzquake, SVC_BASELINE_WIDE, &read), 7);
    assert_true(read.model == 0x0102 && read.frame == 3 && read.alpha == 64 && read.origin.x == 1);
    expect_all_read(&in);
}

static void client_data_sends_high_bytes_after_the_rest(void **state)
{
    const ClientData data = {.view_height = 22,
                             .velocity = {{0, -320, 0}},
                             .items = 0x1001,
                             .on_ground = true,
                             .health = -5,
                             .ammo = 25,
                             .ammo_counts = {25, 300, 0, 0},
                             .weapon_model = 9,
                             .weapon_frame = 0x0102,
                             .active_weapon = 1};
    Writer out = {0};
    net_write_client_data(&out, fitzquake, &data);
    Reader in = expect_written(
        &out,
        (Bytes)BYTES(15, 0x40, 0xD6, 0x90, 0x01, 0xEC, 1, 0x10, 0, 0, 2, 9, 0xFB, 0xFF, 25, 25, 44, 0, 0, 1, 1, 1), 1);
    const ClientData read = net_read_client_data(&in, fitzquake);
    expect_all_read(&in);
    assert_true(read.health == -5 && read.ammo_counts[1] == 300 && read.weapon_frame == 0x0102 && read.on_ground);
    assert_true(read.velocity.y == -320 && read.view_height == 22 && read.items == 0x1001);
}

static void a_sound_past_protocol_15s_limits_needs_666(void **state)
{
    const SoundMessage sound = {.entity = 9000, .channel = 2, .sound = 300, .volume = 255, .attenuation = 2};
    Writer out = {0};
    assert_false(net_write_sound(&out, netquake, &sound));
    assert_true(net_write_sound(&out, fitzquake, &sound));
    Reader in = expect_written(&out, (Bytes)BYTES(6, 0x1A, 128, 0x28, 0x23, 2, 0x2C, 1, 0, 0, 0, 0, 0, 0), 1);
    const SoundMessage read = net_read_sound(&in, fitzquake);
    assert_true(read.entity == 9000 && read.channel == 2 && read.sound == 300 && read.attenuation == 2);

    assert_true(net_write_sound(&out, netquake, &(SoundMessage){3, 1, 4, .volume = 255, .attenuation = 1}));
    expect_written(&out, (Bytes)BYTES(6, 0, 25, 0, 4, 0, 0, 0, 0, 0, 0), 0);
}

static void aim_has_sixteen_bits_past_protocol_15(void **state)
{
    const MoveCommand move = {
        .time = 2, .angles = {{0, 90, 0}}, .forward = 400, .side = -1, .buttons = 3, .impulse = 9};
    Writer out = {0};
    net_write_move(&out, netquake, &move);
    expect_written(&out, (Bytes)BYTES(3, 0, 0, 0, 0x40, 0, 0x40, 0, 0x90, 1, 0xFF, 0xFF, 0, 0, 3, 9), 0);

    net_write_move(&out, fitzquake, &move);
    Reader in =
        expect_written(&out, (Bytes)BYTES(3, 0, 0, 0, 0x40, 0, 0, 0, 0x40, 0, 0, 0x90, 1, 0xFF, 0xFF, 0, 0, 3, 9), 1);
    const MoveCommand read = net_read_move(&in, fitzquake);
    assert_true(read.angles.y == 90 && read.forward == 400 && read.side == -1 && read.impulse == 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_and_angles_follow_the_flags),
        cmocka_unit_test(a_coordinate_that_is_not_a_number_reads_as_zero),
        cmocka_unit_test(other_protocols_are_refused_with_the_cause),
        cmocka_unit_test(an_update_carries_only_what_differs_from_the_baseline),
        cmocka_unit_test(the_wide_parts_of_an_update_come_last),
        cmocka_unit_test(the_largest_update_fits_the_stated_size),
        cmocka_unit_test(bit_15_is_nehahras_alpha_in_protocol_15),
        cmocka_unit_test(a_baseline_is_wide_only_when_it_must_be),
        cmocka_unit_test(client_data_sends_high_bytes_after_the_rest),
        cmocka_unit_test(a_sound_past_protocol_15s_limits_needs_666),
        cmocka_unit_test(aim_has_sixteen_bits_past_protocol_15),
    };
    return RUN_TESTS(tests);
}
