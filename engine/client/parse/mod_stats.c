#include "engine/client/parse/mod_stats.h"

#include "engine/base/text.h"
#include "engine/net/extensions/stats.h"

/* Returns the stat's slot, or TEXT_STATS if it has none. */
static size_t slot_of(const ClientState *state, int stat)
{
    size_t slot = 0;
    while (slot < TEXT_STATS && (state->text_stats[slot].stat != stat || !state->text_stats[slot].text[0]))
        slot++;
    return slot;
}

const char *mod_stats_text(const ClientState *state, int stat)
{
    const size_t slot = slot_of(state, stat);
    return slot < TEXT_STATS ? state->text_stats[slot].text : "";
}

void mod_stats_set_text(ClientState *state, int stat, const char *text)
{
    size_t slot = slot_of(state, stat);
    for (size_t spare = 0; slot == TEXT_STATS && spare < TEXT_STATS; spare++)
        if (!state->text_stats[spare].text[0])
            slot = spare;
    if (slot == TEXT_STATS)
        return;
    state->text_stats[slot].stat = stat;
    text_copy(state->text_stats[slot].text, TEXT_STAT_SIZE, text);
}

void mod_stats_restate_extended(const ClientState *state, Writer *out)
{
    for (uint32_t stat = 0; stat < NET_MAX_STATS; stat++) {
        const char *text = mod_stats_text(state, (int)stat);
        if (*text)
            net_write_text_stat(out, stat, text);
        if ((float)state->stats[stat] != state->float_stats[stat])
            net_write_float_stat(out, stat, state->float_stats[stat]);
        else if (state->stats[stat])
            net_write_whole_stat(out, stat, state->stats[stat]);
    }
}

void mod_stats_restate(const ClientState *state, Writer *out)
{
    for (int stat = STAT_ITEMS + 1; stat < NET_MAX_STATS; stat++) {
        const char *text = mod_stats_text(state, stat);
        if (!*text && state->float_stats[stat] == 0)
            continue;
        writer_u8(out, SVC_STUFF_TEXT);
        if (*text)
            writer_format(out, "//sts %d \"%s\"\n", stat, text);
        else if ((float)state->stats[stat] == state->float_stats[stat])
            writer_format(out, "//st %d %d\n", stat, state->stats[stat]);
        else
            writer_format(out, "//st %d %.9g\n", stat, state->float_stats[stat]);
        writer_u8(out, 0);
    }
}
