/* What the player carries, as pictures: the one place that knows each game's item bits. */
#pragma once

#include "engine/hud/state.h"

enum { INVENTORY_MAX_WEAPONS = 10, INVENTORY_MAX_ITEMS = 12, AMMO_KINDS = 4 };

typedef struct {
    const Picture *picture; /* lit if active, flashing if new; NULL for the melee weapon, or one not owned */
    const char *title;
    float x; /* its place on the classic bar */
    int impulse;
    int ammo_stat; /* or NO_AMMO */
    bool owned, active;
} InventoryWeapon;

typedef struct {
    const Picture *picture;
    float x, y; /* its place on the classic bar, from the top of the inventory row */
} InventoryItem;

typedef struct {
    InventoryWeapon weapons[INVENTORY_MAX_WEAPONS]; /* all that the game has */
    size_t weapon_count;
    InventoryItem items[INVENTORY_MAX_ITEMS]; /* the keys, powers and runes that are held */
    size_t item_count;
    const Picture *backdrop; /* of the inventory row */
    const Picture *face, *armour, *ammo;
    bool uses_ammo[AMMO_KINDS]; /* false for a kind that the game lacks */
    int armour_points;          /* 666 while invulnerable */
    bool armour_alert;
} Inventory;

Inventory inventory_read(const Painter *painter);
