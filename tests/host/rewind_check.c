#include "tests/host/rewind_check.h"

#include "engine/server/server_private.h"
#include "tests/support/test.h"

#include <string.h>

enum { TICKS = 720, BEAT_TICKS = 45 };

static const char *const beats[] = {
    "+forward; +attack", "+jump; +moveleft",   "-moveleft; impulse 1", "-jump; -attack",
    "-forward; +back",   "impulse 2; +attack", "-back; +moveright",    "-moveright; -attack",
};

static uint64_t add_words(uint64_t hash, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = (hash ^ word) * 0x100000001B3U;
        hash ^= hash >> 32;
    }
    return hash;
}

uint64_t rewind_check_hash(const Headless *game)
{
    const Level *level = game->host->server->level;
    assert_non_null(level);
    const Qc *qc = level->qc;
    uint64_t hash = add_words(1, qc->entities, (size_t)qc->entity_count * qc->entity_words * sizeof(QcWord));
    hash = add_words(hash, qc->globals, qc->progs->global_count * sizeof(QcWord));
    hash = add_words(hash, &level->sim.time, sizeof level->sim.time);
    hash = add_words(hash, &level->sim.random.state, sizeof level->sim.random.state);
    for (size_t style = 0; style < NET_MAX_LIGHT_STYLES; style++)
        hash = add_words(hash, level->sim.styles[style], sizeof(uint32_t));
    for (QcEntity entity = 1; entity < qc->entity_count; entity++)
        hash = add_words(hash, &level->world.area.links[entity], offsetof(AreaLink, next));
    return hash;
}

static uint64_t play_tick(Headless *game, int tick)
{
    host_input(game->host, &(InputEvent){.kind = INPUT_LOOK, .x = (float)(tick % 50 - 15), .y = (float)(tick % 7 - 3)});
    headless_type(game, tick % BEAT_TICKS ? "" : beats[(size_t)(tick / BEAT_TICKS) % COUNT_OF(beats)]);
    return rewind_check_hash(game);
}

void rewind_check_replay(Headless *game)
{
    uint64_t hashes[TICKS + 1];
    headless_run(game, 1.5);
    hashes[0] = rewind_check_hash(game);
    for (int tick = 0; tick < TICKS; tick++) {
        hashes[tick + 1] = play_tick(game, tick);
        assert_int_not_equal(hashes[tick + 1], hashes[tick]);
    }

    headless_type(game, "rewind 10");
    assert_int_equal(rewind_check_hash(game), hashes[0]);
    for (int tick = 0; tick < TICKS; tick++)
        if (play_tick(game, tick) != hashes[tick + 1])
            fail_msg("the second pass differs after tick %d", tick);

    for (int tick = TICKS - 1; tick >= 0; tick--) {
        headless_type(game, tick == TICKS - 1 ? "+rewind" : "");
        if (rewind_check_hash(game) != hashes[tick])
            fail_msg("going backwards differs before tick %d", tick);
    }
    headless_type(game, "-rewind");
    assert_int_equal(rewind_check_hash(game), hashes[0]);
}
