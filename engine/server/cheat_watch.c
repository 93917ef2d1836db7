#include "engine/server/cheat_watch.h"

#include "engine/server/entities.h"
#include "engine/server/server_private.h"

enum { IMPULSE_ALL_WEAPONS = 9, IMPULSE_QUAD = 255 };
/* These only say which ammunition the weapon in hand takes. */
enum { AMMUNITION_ITEMS = 15 << 8 };

static CheatWatch look_at_player(const Level *level)
{
    const Fields *player = entity_fields(level, 1);
    return (CheatWatch){player->impulse == IMPULSE_ALL_WEAPONS || player->impulse == IMPULSE_QUAD,
                        float_to_int(player->items) & ~AMMUNITION_ITEMS,
                        player->ammo_shells + player->ammo_nails + player->ammo_rockets + player->ammo_cells};
}

CheatWatch cheat_watch_begin(const Level *level)
{
    return look_at_player(level);
}

/* A mod may use the same impulses to choose a weapon, so they count only if they bring the player something. */
void cheat_watch_end(Level *level, CheatWatch before)
{
    const CheatWatch after = look_at_player(level);
    if (before.is_watching && ((after.items & ~before.items) || after.ammunition > before.ammunition))
        level->sim.cheats |= CHEATED_FOR_ITEMS;
    if (level_settings(level)->freeze_non_clients || level_settings(level)->no_monsters)
        level->sim.cheats |= CHEATED_IN_LEVEL;
}

unsigned cheat_watch_carry_over(unsigned cheats, bool is_restart)
{
    return cheats & (CHEATED_EARLIER | (is_restart ? 0 : CHEATED_FOR_ITEMS)) ? CHEATED_EARLIER : 0;
}
