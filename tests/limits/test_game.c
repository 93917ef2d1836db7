/* Game code, saves and demos that run away, or hold numbers that are not finite. */
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/net/demo.h"
#include "engine/net/messages.h"
#include "tests/formats/built_file.h"
#include "tests/host/headless.h"
#include "tests/limits/cap.h"

typedef struct {
    const char *class_name; /* which more keys may follow */
    const char *words;
} Hog;

static void write_hog(CheckFixture *fixture, const char *map, const Hog *hog)
{
    char entity[NAME_SIZE];
    text_format(entity, sizeof entity, "{ 'classname' '%s' }", hog->class_name);
    check_fixture_write_room(fixture, map, "", entity);
}

static void expect_hogs(CheckFixture *fixture, const Hog *hogs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_hog(fixture, "room.bsp", &hogs[i]);
        cap_expect(fixture, "room.bsp", hogs[i].words);
        assert_false(fixture->passed);
    }
}

static void one_call_meets_a_limit(void **state)
{
    static const Hog hogs[] = {
        {"hog_loop", "past the limit of 16777216 statements"},
        {"hog_recursion", "the limits are 1024 nested calls"},
        {"hog_locals", "and 65536 locals"},
        {"hog_entities", "more than the limit of 32768 entities"},
        {"hog_strings", "strings take more than the limit of 256 MiB"},
        {"hog_length", "a string is longer than the limit of 65536 bytes"},
        {"hog_comparisons", "past the limit of 16777216 statements"},
        {"hog_broadcast", "past the limit of 16 MiB"},
        {"hog_commands", "past the limit of 16384 scripts or 16 MiB waiting to run"},
        {"hog_buffer_text", "more than the limit of 32 MiB"},
        {"hog_buffer_index", "more than the limit of 32 MiB"},
        {"hog_buffers", "the limit is 1024 string buffers"},
        {"hog_multicasts", "past the limit of 16 MiB"},
        {"hog_calls", "the limits are 1024 nested calls"},
        {"hog_sounds", "is one sound more than protocol 666 can name"},
    };
    expect_hogs(*state, hogs, COUNT_OF(hogs));
}

static void slow_builtins_many_calls_and_physics_meet_the_limit_of_a_tick(void **state)
{
    static const char words[] = "past the limit of 1073741824 steps of work";
    static const Hog hogs[] = {
        {"hog_find", words},    {"hog_radius", words},   {"hog_traces", words},       {"hog_aim", words},
        {"hog_text", words},    {"hog_thinkers", words}, {"hog_bodies", words},       {"hog_dumps", words},
        {"hog_trace", words},   {"hog_commands", words}, {"hog_tokens", words},       {"hog_find_long", words},
        {"hog_numbers", words}, {"hog_sorts", words},    {"hog_replacements", words}, {"hog_searches", words}};
    if (!cap_is_enforced())
        skip();
    expect_hogs(*state, hogs, COUNT_OF(hogs));
}

/* These need a whole game, since `--check` has no folder to write to. */
static void game_code_cannot_fill_the_disk_or_keep_it_busy(void **state)
{
    static const Hog hogs[] = {
        {"hog_opens", "the limit is 16 open files"},
        {"hog_rewrites", "steps of work"},
        {"hog_disk' 'count' '17000", "data/0: would pass the limit of 16 MiB"},
        {"hog_disk' 'count' '16000", "past the limit of 64 MiB written in one level"},
    };
    CheckFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(hogs); i++) {
        write_hog(fixture, "quake/id1/maps/room.bsp", &hogs[i]);
        Headless game = {0};
        headless_start(&game, temp_path(&fixture->temp, "quake"), NULL);
        cap_begin();
        headless_type(&game, "map room");
        cap_end();
        assert_contains(captured_text(&game.log), hogs[i].words);
        headless_destroy(&game);
    }
}

static void game_code_may_not_have_huge_entities(void **state)
{
    enum { FIELD_WORDS_AT = 56 };
    CheckFixture *fixture = *state;
    const Bytes progs = temp_read(&fixture->temp, "quake/id1/progs.dat");
    check_fixture_write_room(fixture, "mod/maps/room.bsp", "", "{ 'classname' 'hog_entities' }");
    temp_write(&fixture->temp, "mod/progs.dat", built_patched(progs, FIELD_WORDS_AT, 4097, &fixture->temp.arena));
    cap_expect(fixture, "mod", "an entity has 4097 words of fields; the limit is 4096");
    temp_write(&fixture->temp, "mod/progs.dat", built_patched(progs, FIELD_WORDS_AT, 4096, &fixture->temp.arena));
    if (cap_is_enforced())
        cap_expect(fixture, "mod", "more than the limit of 32768 entities");
}

static void game_code_may_not_hold_a_huge_string(void **state)
{
    enum { STRINGS_AT = 40, STRINGS_SIZE_AT = 44, LENGTH = 65537 };
    CheckFixture *fixture = *state;
    const Bytes progs = temp_read(&fixture->temp, "quake/id1/progs.dat");
    Writer longer = {0};
    writer_put(&longer, progs.data, progs.size);
    for (int i = 0; i < LENGTH; i++)
        writer_u8(&longer, 'x');
    Arena *arena = &fixture->temp.arena;
    const Bytes moved = built_patched(built_keep(&longer, arena), STRINGS_AT, (uint32_t)progs.size, arena);
    temp_write(&fixture->temp, "mod/progs.dat", built_patched(moved, STRINGS_SIZE_AT, LENGTH, arena));
    cap_expect(fixture, "mod", "a string is longer than the limit of 65536 bytes");
}

static void every_kind_of_body_survives_numbers_that_are_not_finite(void **state)
{
    CheckFixture *fixture = *state;
    Writer entities = {0};
    for (int infinite = 0; infinite < 2; infinite++)
        for (int movetype = 0; movetype <= 10; movetype++)
            if (movetype != 1 && movetype != 2 && movetype != 3)
                writer_format(&entities,
                              "{ 'classname' 'misc_wild' 'count' '%d' 'movetype' '%d' 'solid' '%d' 'model' '%s' }",
                              infinite, movetype, movetype == 7 ? 4 : 3, movetype == 7 ? "*1" : "progs/player.mdl");
    writer_format(&entities, "{ 'classname' 'misc_scenery' 'origin' 'nan inf -1e99' 'angles' 'nan nan nan' }");
    check_fixture_write_room(fixture, "room.bsp", "'fog' 'nan nan nan nan'", writer_as_text(&entities));
    writer_free(&entities);
    cap_expect(fixture, "room.bsp", "errors: 0,");
}

static void write_save(CheckFixture *fixture, const char *time, const char *player, size_t more_entities)
{
    Writer save = {0};
    writer_format(&save, "5\ntitle\n");
    for (int i = 0; i < 16; i++)
        writer_format(&save, "nan\n");
    writer_format(&save, "nan\nroom\n%s\n", time);
    for (int i = 0; i < 64; i++)
        writer_format(&save, "m\n");
    writer_format(&save, "{ } { classname worldspawn } { classname player health 100 movetype 3 solid 3 %s }\n",
                  player);
    for (size_t i = 0; i < more_entities; i++)
        writer_format(&save, "{}");
    temp_write(&fixture->temp, "a.sav", built_keep(&save, &fixture->temp.arena));
}

static void a_save_has_a_real_time_and_a_limit_on_its_entities(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "room.bsp", "", "");
    write_save(fixture, "1",
               "origin \"nan inf -inf\" velocity \"nan 1e38 inf\" v_angle \"nan nan nan\" maxs \"inf nan 1e38\"", 0);
    cap_expect(fixture, "a.sav", "passed");
    write_save(fixture, "inf", "", 0);
    cap_expect(fixture, "a.sav", "has a time of inf seconds");
    write_save(fixture, "1", "", 1000000);
    cap_expect(fixture, "a.sav", "has 1000002 entities; the limit is 32768");
}

static void begin_level(Writer *message)
{
    enum { FLOAT_COORDINATES = 1 << 4, FLOAT_ANGLES = 1 << 2 };
    writer_u8(message, SVC_SERVER_INFO);
    writer_u32(message, PROTOCOL_RMQ);
    writer_u32(message, FLOAT_COORDINATES | FLOAT_ANGLES);
    writer_u16(message, 1);
    static const char names[] = "Room\0maps/room.bsp\0progs/player.mdl\0\0";
    writer_put(message, names, sizeof names);
}

static void add_block(Writer *demo, Writer *message)
{
    if (!demo->size)
        demo_write_header(demo, DEMO_NO_TRACK);
    demo_write_block(demo, &(DemoBlock){vec3(NAN, INFINITY, NAN), writer_bytes(message)});
    writer_free(message);
}

static void a_demo_survives_numbers_that_are_not_finite(void **state)
{
    enum { ORIGIN_BITS = 0x0E, LIGHTNING = 5, EXPLOSION = 3 };
    CheckFixture *fixture = *state;
    Writer demo = {0}, message = {0};
    begin_level(&message);
    writer_put(&message, (uint8_t[]){SVC_SET_VIEW, 1, 0, SVC_SIGNON, 3}, 5);
    add_block(&demo, &message);
    for (int i = 0; i < 6; i++) {
        const float wild = (float[]){NAN, INFINITY, 3e38f}[i % 3];
        writer_u8(&message, SVC_TIME);
        writer_f32(&message, i < 3 ? (float)i : wild);
        writer_put(&message, (uint8_t[]){SVC_ENTITY_UPDATE | ORIGIN_BITS, 1}, 2);
        writer_vec3(&message, vec3(wild, wild, -wild));
        writer_put(&message, (uint8_t[]){SVC_TEMP_ENTITY, EXPLOSION}, 2);
        writer_vec3(&message, vec3(wild, wild, -wild));
        writer_put(&message, (uint8_t[]){SVC_TEMP_ENTITY, LIGHTNING, 1, 0}, 4);
        writer_vec3(&message, vec3(0, 0, 0));
        writer_vec3(&message, vec3(wild, wild, -wild));
        add_block(&demo, &message);
    }
    check_fixture_write_room(fixture, "room.bsp", "", "");
    temp_write(&fixture->temp, "a.dem", built_keep(&demo, &fixture->temp.arena));
    cap_expect(fixture, "a.dem", "is in protocol 999");
    assert_true(fixture->passed);
}

static void a_demo_has_a_limit_on_what_builds_a_level(void **state)
{
    CheckFixture *fixture = *state;
    Writer demo = {0}, message = {0};
    begin_level(&message);
    for (int i = 0; i < 600000; i++) {
        writer_u8(&message, SVC_STATIC);
        writer_zeros(&message, 28);
    }
    add_block(&demo, &message);
    check_fixture_write_room(fixture, "room.bsp", "", "");
    temp_write(&fixture->temp, "a.dem", built_keep(&demo, &fixture->temp.arena));
    cap_expect(fixture, "a.dem", "past the limit of 16 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_FIXTURE_TEST(one_call_meets_a_limit),
        CHECK_FIXTURE_TEST(slow_builtins_many_calls_and_physics_meet_the_limit_of_a_tick),
        CHECK_FIXTURE_TEST(game_code_cannot_fill_the_disk_or_keep_it_busy),
        CHECK_FIXTURE_TEST(game_code_may_not_have_huge_entities),
        CHECK_FIXTURE_TEST(game_code_may_not_hold_a_huge_string),
        CHECK_FIXTURE_TEST(every_kind_of_body_survives_numbers_that_are_not_finite),
        CHECK_FIXTURE_TEST(a_save_has_a_real_time_and_a_limit_on_its_entities),
        CHECK_FIXTURE_TEST(a_demo_survives_numbers_that_are_not_finite),
        CHECK_FIXTURE_TEST(a_demo_has_a_limit_on_what_builds_a_level),
    };
    return RUN_TESTS(tests);
}
