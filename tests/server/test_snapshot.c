/* A level that is restored from a snapshot plays the same ticks again. */
#include "engine/server/snapshot.h"
#include "tests/server/server_fixture.h"

enum { TICKS = 300 };

/* What game code can see after each of some ticks, and the order of linking. It is gathered without a snapshot's help.
 */
static Writer record(ServerFixture *fixture, int ticks)
{
    const Level *level = fixture->server->level;
    const Qc *qc = level->qc;
    Writer seen = {0};
    for (int tick = 0; tick < ticks; tick++) {
        server_fixture_tick(fixture, 1);
        writer_put(&seen, qc->globals, qc->progs->global_count * sizeof(QcWord));
    }
    writer_put(&seen, qc->entities, (size_t)qc->entity_count * qc->entity_words * sizeof(QcWord));
    writer_put(&seen, level->world.is_free, qc->entity_count);
    for (QcEntity entity = 0; entity < qc->entity_count; entity++)
        writer_put(&seen, &level->world.area.links[entity].rank, sizeof(uint64_t));
    assert_false(seen.failed);
    return seen;
}

/* tests/quakec/probe keeps a crowd walking, falling and riding lifts, by random numbers. */
static void a_crowd_plays_the_same_ticks_again(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "progs.dat", test_read_file(TEST_PROGS_DIR "/probe.dat", &fixture->temp.arena));
    server_fixture_console(fixture, "temp1 5");
    server_fixture_console(fixture, "saved1 100000");
    Writer entities = {0};
    writer_format(&entities, "{ classname func_plat model *1 origin '-200 200 80' } { classname func_door model *2 }");
    for (int i = 0; i < 25; i++)
        writer_format(&entities, "{ classname light origin '%d %d 150' }", i % 5 * 200 - 400, i / 5 * 200 - 400);
    obstacle_map_start(fixture, writer_as_text(&entities));
    writer_free(&entities);
    server_fixture_join(fixture);
    server_fixture_tick(fixture, 50); /* about half of the crowd has yet to spawn */
    Level *level = fixture->server->level;
    const Random random = level->sim.random;
    const uint64_t links = level->world.area.link_count;
    Writer snapshot = {0};
    snapshot_take(level, &snapshot);
    assert_false(snapshot.failed);

    Writer first = record(fixture, TICKS);
    assert_true(level->sim.random.state != random.state);
    assert_true(level->world.area.link_count > links + 10ULL * TICKS);
    for (int round = 0; round < 2; round++) {
        snapshot_restore(level, writer_bytes(&snapshot));
        Writer again = record(fixture, TICKS);
        assert_int_equal(again.size, first.size);
        assert_memory_equal(again.data, first.data, first.size);
        writer_free(&again);
    }
    writer_free(&first);
    writer_free(&snapshot);
}

static void strings_come_back_with_their_numbers(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    Level *level = fixture->server->level;
    Qc *qc = level->qc;
    const QcString kept = qc_string_keep(qc, "kept"), zoned = qc_string_allocate(qc, "zoned");
    const QcString temporary = qc_string_temporary(qc, "temporary"), freed = qc_string_allocate(qc, "freed");
    qc_string_free(qc, freed);
    Writer snapshot = {0};
    snapshot_take(level, &snapshot);

    qc_string_free(qc, zoned);
    const QcString later = qc_string_keep(qc, "later");
    for (int i = 0; i < QC_TEMPORARY_STRINGS; i++)
        qc_string_temporary(qc, "overwritten");
    snapshot_restore(level, writer_bytes(&snapshot));

    assert_string_equal(qc_text(qc, zoned), "zoned");
    assert_string_equal(qc_text(qc, temporary), "temporary");
    assert_string_equal(qc_text(qc, later), "");
    assert_int_equal(qc_string_keep(qc, "kept"), kept);
    assert_int_equal(qc_string_allocate(qc, "new"), freed);
    assert_int_equal(qc_string_keep(qc, "later"), later);
    assert_string_equal(qc_text(qc, later), "later");
    writer_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_crowd_plays_the_same_ticks_again),
        SERVER_FIXTURE_TEST(strings_come_back_with_their_numbers),
    };
    return RUN_TESTS(tests);
}
