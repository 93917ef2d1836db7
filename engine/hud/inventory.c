#include "engine/hud/inventory.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

enum {
    DAWN = 1 << HUD_DAWN,
    QUAKE = 1 << HUD_QUAKE | DAWN,
    HIPNOTIC = 1 << HUD_HIPNOTIC,
    ROGUE = 1 << HUD_ROGUE,
    EVERY_GAME = QUAKE | HIPNOTIC | ROGUE,
};

enum { BIT_AXE = 12, BIT_HAMMER = 7, BIT_GRENADE_LAUNCHER = 4, BIT_PROXIMITY_GUN = 16, ROGUE_FIRST_POWERED_BIT = 12 };
enum { FLASH_FRAMES = 5, FLASHES_PER_SECOND = 10, FACES = 5, HEALTH_PER_FACE = 20, LOW_ARMOUR = 25 };
enum { PICTURE_NAME_SIZE = 32 };

typedef struct {
    unsigned games;
    int bit;
    const char *title, *name;
    float x;
    int impulse, ammo_stat;
    int powered_bit; /* Rogue's second form of it */
    const char *powered_name;
} WeaponKind;

static const WeaponKind weapon_kinds[] = {
    {QUAKE | HIPNOTIC, BIT_AXE, "Axe", NULL, 0, 1, NO_AMMO},
    {ROGUE, 11, "Axe", NULL, 0, 1, NO_AMMO},
    {EVERY_GAME, 0, "Shotgun", "shotgun", 0, 2, STAT_SHELLS},
    {EVERY_GAME, 1, "Super shotgun", "sshotgun", 24, 3, STAT_SHELLS},
    {EVERY_GAME, 2, "Nailgun", "nailgun", 48, 4, STAT_NAILS, 12, "r_lava"},
    {EVERY_GAME, 3, "Super nailgun", "snailgun", 72, 5, STAT_NAILS, 13, "r_superlava"},
    {EVERY_GAME, BIT_GRENADE_LAUNCHER, "Grenades", "rlaunch", 96, 6, STAT_ROCKETS, 14, "r_gren"},
    {EVERY_GAME, 5, "Rockets", "srlaunch", 120, 7, STAT_ROCKETS, 15, "r_multirock"},
    {EVERY_GAME, 6, "Thunderbolt", "lightng", 144, 8, STAT_CELLS, 16, "r_plasma"},
    {HIPNOTIC | DAWN, 23, "Laser cannon", "laser", 176, 225, STAT_CELLS},
    {HIPNOTIC, BIT_HAMMER, "Mjolnir", "mjolnir", 200, 226, NO_AMMO},
};

typedef struct {
    unsigned games;
    int bit;
    const char *name;
    float x, y;
} ItemKind;

static const ItemKind item_kinds[] = {
    {QUAKE | ROGUE, 17, "sb_key1", 192, 8},
    {QUAKE | ROGUE, 18, "sb_key2", 208, 8},
    {HIPNOTIC, 17, "sb_key1", 209, BAR_ROW + 3},
    {HIPNOTIC, 18, "sb_key2", 209, BAR_ROW + 12},
    {EVERY_GAME, 19, "sb_invis", 224, 8},
    {EVERY_GAME, 20, "sb_invuln", 240, 8},
    {EVERY_GAME, 21, "sb_suit", 256, 8},
    {EVERY_GAME, 22, "sb_quad", 272, 8},
    {HIPNOTIC, 24, "sb_wsuit", 288, 8},
    {HIPNOTIC, 25, "sb_eshld", 304, 8},
    {ROGUE, 29, "r_shield1", 288, 8},
    {ROGUE, 30, "r_agrav1", 304, 8},
    {QUAKE | HIPNOTIC, 28, "sb_sigil1", 288, 8},
    {QUAKE | HIPNOTIC, 29, "sb_sigil2", 296, 8},
    {QUAKE | HIPNOTIC, 30, "sb_sigil3", 304, 8},
    {QUAKE | HIPNOTIC, 31, "sb_sigil4", 312, 8},
};

/* In these two the first that is held wins. */
static const ItemKind armour_kinds[] = {
    {QUAKE | HIPNOTIC, 15, "sb_armor3"},
    {QUAKE | HIPNOTIC, 14, "sb_armor2"},
    {QUAKE | HIPNOTIC, 13, "sb_armor1"},
    {ROGUE, 25, "sb_armor3"},
    {ROGUE, 24, "sb_armor2"},
    {ROGUE, 23, "sb_armor1"},
};

static const ItemKind ammo_kinds[] = {
    {QUAKE | HIPNOTIC, 8, "sb_shells"},
    {QUAKE | HIPNOTIC, 9, "sb_nails"},
    {QUAKE | HIPNOTIC, 10, "sb_rocket"},
    {QUAKE | HIPNOTIC, 11, "sb_cells"},
    {ROGUE, 7, "sb_shells"},
    {ROGUE, 8, "sb_nails"},
    {ROGUE, 9, "sb_rocket"},
    {ROGUE, 10, "sb_cells"},
    {ROGUE, 26, "r_ammolava"},
    {ROGUE, 27, "r_ammomulti"},
    {ROGUE, 28, "r_ammoplasma"},
};

static bool applies(const Painter *painter, unsigned games)
{
    return games >> painter->hud->flavour & 1;
}

static bool holds(const Painter *painter, int bit)
{
    return painter->state->items >> bit & 1;
}

static bool wields(const Painter *painter, int bit)
{
    return (uint32_t)painter->state->stats[STAT_ACTIVE_WEAPON] == 1U << bit;
}

static bool is_new(const Painter *painter, int bit)
{
    const double taken = painter->state->item_times[bit], age = painter->state->time - taken;
    return taken > 0 && age >= 0 && age < 1;
}

static const Picture *weapon_picture(const Painter *painter, const char *weapon, int bit)
{
    char name[PICTURE_NAME_SIZE];
    if (is_new(painter, bit)) {
        const int flash = (int)((painter->state->time - painter->state->item_times[bit]) * FLASHES_PER_SECOND);
        text_format(name, sizeof name, "inva%d_%s", flash % FLASH_FRAMES + 1, weapon);
    } else {
        text_copy(name, sizeof name, wields(painter, bit) ? "inv2_" : "inv_");
        text_append(name, sizeof name, weapon);
    }
    return hud_picture(painter, name);
}

/* Hipnotic's proximity gun shares the grenade launcher's place and impulse. */
static void share_with_proximity_gun(const Painter *painter, InventoryWeapon *weapon)
{
    if (weapon->active || is_new(painter, BIT_GRENADE_LAUNCHER))
        weapon->picture = weapon_picture(painter, "gren_prox", BIT_GRENADE_LAUNCHER);
    else
        weapon->picture = weapon_picture(painter, weapon->owned ? "prox_gren" : "prox", BIT_PROXIMITY_GUN);
    weapon->owned = true;
    weapon->active |= wields(painter, BIT_PROXIMITY_GUN);
}

static InventoryWeapon read_weapon(const Painter *painter, const WeaponKind *kind)
{
    InventoryWeapon weapon = {.title = kind->title,
                              .x = kind->x,
                              .impulse = kind->impulse,
                              .ammo_stat = kind->ammo_stat,
                              .owned = holds(painter, kind->bit),
                              .active = wields(painter, kind->bit)};
    if (weapon.owned && kind->name)
        weapon.picture = weapon_picture(painter, kind->name, kind->bit);
    if (applies(painter, HIPNOTIC) && kind->bit == BIT_GRENADE_LAUNCHER && holds(painter, BIT_PROXIMITY_GUN))
        share_with_proximity_gun(painter, &weapon);
    /* In Dawn of the Machine, the hammer takes the axe's place and impulse. */
    if (applies(painter, DAWN) && kind->bit == BIT_AXE && holds(painter, BIT_HAMMER)) {
        weapon.title = "Hammer";
        weapon.owned = true;
        weapon.active |= wields(painter, BIT_HAMMER);
    }
    if (applies(painter, ROGUE) && kind->powered_name && wields(painter, kind->powered_bit)) {
        weapon.picture = hud_picture(painter, kind->powered_name);
        weapon.owned = weapon.active = true;
    }
    return weapon;
}

static const Picture *first_held(const Painter *painter, const ItemKind *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (applies(painter, kinds[i].games) && holds(painter, kinds[i].bit))
            return hud_picture(painter, kinds[i].name);
    return NULL;
}

static const Picture *read_face(const Painter *painter)
{
    static const struct {
        uint32_t items;
        const char *name;
    } powered[] = {{ITEM_INVISIBILITY | ITEM_INVULNERABILITY, "face_inv2"},
                   {ITEM_QUAD, "face_quad"},
                   {ITEM_INVISIBILITY, "face_invis"},
                   {ITEM_INVULNERABILITY, "face_invul2"}};
    const ClientState *state = painter->state;
    for (size_t i = 0; i < COUNT_OF(powered); i++)
        if ((state->items & powered[i].items) == powered[i].items)
            return hud_picture(painter, powered[i].name);

    char name[PICTURE_NAME_SIZE];
    text_format(name, sizeof name, "%s%d", state->time < state->face_pain_until ? "face_p" : "face",
                FACES - int_clamp(state->stats[STAT_HEALTH] / HEALTH_PER_FACE, 0, FACES - 1));
    return hud_picture(painter, name);
}

/* Other engines need every icon, so a game that lacks a kind of ammunition gives that one an empty picture. */
static bool is_empty_icon(const Picture *icon)
{
    if (!icon || icon->image.format != IMAGE_INDEXED || icon->image.width > BAR_ROW || icon->image.height > BAR_ROW)
        return false;
    for (int i = 0; i < icon->image.width * icon->image.height; i++)
        if (icon->image.pixels[i] != PALETTE_TRANSPARENT)
            return false;
    return true;
}

Inventory inventory_read(const Painter *painter)
{
    const ClientState *state = painter->state;
    const bool invulnerable = state->items & ITEM_INVULNERABILITY;
    const bool powered = (uint32_t)state->stats[STAT_ACTIVE_WEAPON] >= 1U << ROGUE_FIRST_POWERED_BIT;
    const Picture *rogue_row =
        applies(painter, ROGUE) ? hud_picture(painter, powered ? "r_invbar1" : "r_invbar2") : NULL;
    Inventory inventory = {
        .backdrop = rogue_row ? rogue_row : hud_picture(painter, "ibar"),
        .face = read_face(painter),
        .armour =
            invulnerable ? hud_picture(painter, "disc") : first_held(painter, armour_kinds, COUNT_OF(armour_kinds)),
        .ammo = first_held(painter, ammo_kinds, COUNT_OF(ammo_kinds)),
        .armour_points = invulnerable ? 666 : state->stats[STAT_ARMOUR],
        .armour_alert = invulnerable || state->stats[STAT_ARMOUR] <= LOW_ARMOUR,
    };
    for (int kind = 0; kind < AMMO_KINDS; kind++)
        inventory.uses_ammo[kind] =
            state->stats[STAT_SHELLS + kind] != 0 || !is_empty_icon(hud_picture(painter, ammo_kinds[kind].name));
    for (size_t i = 0; i < COUNT_OF(weapon_kinds); i++)
        if (applies(painter, weapon_kinds[i].games))
            inventory.weapons[inventory.weapon_count++] = read_weapon(painter, &weapon_kinds[i]);
    for (const ItemKind *kind = item_kinds; kind < item_kinds + COUNT_OF(item_kinds); kind++)
        if (applies(painter, kind->games) && holds(painter, kind->bit))
            inventory.items[inventory.item_count++] =
                (InventoryItem){hud_picture(painter, kind->name), kind->x, kind->y};
    return inventory;
}
