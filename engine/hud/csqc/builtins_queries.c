/* The builtins by which a mod's status bar learns about the game. */
#include "engine/base/text.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/hud/csqc/state.h"

enum { STAT_BITS = 32 };

static bool is_stat(int32_t stat)
{
    return stat >= 0 && stat < NET_MAX_STATS;
}

static uint32_t stat_bits(const Csqc *bar, int32_t stat)
{
    return is_stat(stat) ? (uint32_t)bar->state->stats[stat] : 0;
}

/* The result is an `int`, not a float. */
static void getstati(Qc *qc, void *bar)
{
    qc_result(qc)->bits = stat_bits(bar, qc_arg_int(qc, 0));
}

/* A first bit and a count take a part of a stat that has more bits than a float. */
static void getstatf(Qc *qc, void *owner)
{
    const Csqc *bar = owner;
    const int32_t stat = qc_arg_int(qc, 0);
    if (qc->argument_count < 2) {
        qc_return_float(qc, is_stat(stat) ? bar->state->float_stats[stat] : 0);
        return;
    }
    const int first = int_clamp(qc_arg_int(qc, 1), 0, STAT_BITS);
    const int count = qc->argument_count > 2 ? int_clamp(qc_arg_int(qc, 2), 0, STAT_BITS) : 1;
    qc_return_float(qc, (float)((uint64_t)stat_bits(bar, stat) >> first & ((UINT64_C(1) << count) - 1)));
}

static void getstats(Qc *qc, void *owner)
{
    const Csqc *bar = owner;
    qc_return_text(qc, mod_stats_text(bar->state, qc_arg_int(qc, 0)));
}

/* -1 for the leader, -2 for the next. */
static int place_of(const ClientState *state, int slot)
{
    const int frags = state->scores[slot].frags;
    int place = -1;
    for (int other = 0; other < state->max_players; other++) {
        const PlayerScore *rival = &state->scores[other];
        place -= rival->name[0] && (rival->frags > frags || (rival->frags == frags && other < slot));
    }
    return place;
}

/* `wanted` is a slot, or if negative a place. -1 if nobody is there. */
static int find_player(const ClientState *state, int32_t wanted)
{
    for (int slot = 0; slot < state->max_players; slot++)
        if (state->scores[slot].name[0] && wanted == (wanted < 0 ? place_of(state, slot) : slot))
            return slot;
    return -1;
}

static void describe_row(const Csqc *bar, int row, char *out, size_t size)
{
    const Colour colour = canvas_palette_colour(assets_palette(bar->hud->assets), row * PALETTE_ROW + PALETTE_ROW / 2);
    text_format(out, size, "%g %g %g", colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
}

static void describe_player(const Csqc *bar, int slot, const char *key, char *out, size_t size)
{
    const PlayerScore *player = &bar->state->scores[slot];
    const struct {
        const char *key;
        int value;
    } numbers[] = {{"frags", player->frags},
                   {"topcolor", player->shirt},
                   {"bottomcolor", player->pants},
                   {"team", player->pants + 1},
                   {"viewentity", slot + 1}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (text_equal(key, numbers[i].key))
            text_format(out, size, "%d", numbers[i].value);
    if (text_equal(key, "name"))
        text_copy(out, size, player->name);
    else if (text_equal(key, "topcolor_rgb"))
        describe_row(bar, player->shirt, out, size);
    else if (text_equal(key, "bottomcolor_rgb"))
        describe_row(bar, player->pants, out, size);
}

static const char *player_key(Qc *qc, const Csqc *bar, char value[NAME_SIZE])
{
    const int slot = find_player(bar->state, qc_arg_int(qc, 0));
    value[0] = '\0';
    if (slot >= 0)
        describe_player(bar, slot, qc_arg_text(qc, 1), value, NAME_SIZE);
    return value;
}

static void getplayerkeyfloat(Qc *qc, void *bar)
{
    char value[NAME_SIZE];
    qc_return_float(qc, text_to_float(player_key(qc, bar, value)));
}

static void getplayerkeyvalue(Qc *qc, void *bar)
{
    char value[NAME_SIZE];
    player_key(qc, bar, value);
    /* Programs test the result with `if`, for which only the null string is false. */
    qc_return_string(qc, *value ? qc_string_temporary(qc, value) : 0);
}

static void isdemo(Qc *qc, void *owner)
{
    const Csqc *bar = owner;
    qc_return_float(qc, bar->state->demo);
}

static const QcBuiltinSpec builtins[] = {
    {330, "getstati", getstati},
    {331, "getstatf", getstatf},
    {332, "getstats", getstats},
    {348, "getplayerkeyvalue", getplayerkeyvalue},
    {0, "getplayerkeyfloat", getplayerkeyfloat},
    {349, "isdemo", isdemo},
};

const QcBuiltinTable csqc_queries = {"The game", QC_SPECS(builtins)};
