#include "engine/hud/status_bar.h"

#include "engine/base/scalar.h"
#include "engine/hud/digits.h"
#include "engine/hud/inventory.h"
#include "engine/hud/scores.h"

enum { LOW_HEALTH = 25, LOW_AMMO = 10 };
/* In units. A gauge is an icon and three digits; a cell is one ammo count and its icon on the inventory row. */
enum { GAUGE_WIDTH = 4 * BAR_ROW, CELL_STRIDE = 48, CELL_WIDTH = 42, CELL_HEIGHT = 10, ICON_HEIGHT = 16, MARGIN = 8 };

static float classic_height(const HudSettings *settings)
{
    return settings->view_size >= VIEWSIZE_NO_BAR         ? 0
           : settings->view_size >= VIEWSIZE_NO_INVENTORY ? BAR_ROW
                                                          : 2 * BAR_ROW;
}

float status_bar_reserved_height(const HudSettings *settings)
{
    return settings->bar_style == BAR_CLASSIC && settings->bar_alpha >= 1 ? classic_height(settings) : 0;
}

static void draw_backdrop(const Painter *painter, const Canvas *canvas, float y, const Picture *picture)
{
    const Canvas faded = canvas_faded(canvas, painter->hud->settings.bar_alpha);
    canvas_picture(&faded, 0, y, picture);
}

static void draw_gauge(const Painter *painter, const Canvas *canvas, float x, float y, const Picture *icon, int number,
                       bool red)
{
    canvas_picture(canvas, x, y, icon);
    digits_draw(painter, canvas, x + BAR_ROW, y, number, red);
}

static void draw_gauge_row(const Painter *painter, const Inventory *inventory, const Canvas *bar)
{
    const int health = painter->state->stats[STAT_HEALTH], ammo = painter->state->stats[STAT_AMMO];
    draw_gauge(painter, bar, 0, BAR_ROW, inventory->armour, inventory->armour_points, inventory->armour_alert);
    draw_gauge(painter, bar, 112, BAR_ROW, inventory->face, health, health <= LOW_HEALTH);
    draw_gauge(painter, bar, 224, BAR_ROW, inventory->ammo, ammo, ammo <= LOW_AMMO);
}

/* Hipnotic keeps its keys on the lower row. */
static void draw_classic_items(const Inventory *inventory, const Canvas *bar, bool lower_row)
{
    for (const InventoryItem *item = inventory->items; item < inventory->items + inventory->item_count; item++)
        if ((item->y >= BAR_ROW) == lower_row)
            canvas_picture(bar, item->x, item->y, item->picture);
}

static void draw_inventory_row(const Painter *painter, const Inventory *inventory, const Canvas *bar)
{
    draw_backdrop(painter, bar, 0, inventory->backdrop);
    for (size_t i = 0; i < inventory->weapon_count; i++)
        canvas_picture(bar, inventory->weapons[i].x, BAR_ROW - ICON_HEIGHT, inventory->weapons[i].picture);
    draw_classic_items(inventory, bar, false);
    for (int kind = 0; kind < AMMO_KINDS; kind++)
        if (inventory->uses_ammo[kind])
            digits_draw_small(bar, (float)(kind * CELL_STRIDE + 10), 0, painter->state->stats[STAT_SHELLS + kind]);
    if (painter->state->max_players > 1)
        scores_draw_leaders(painter, bar, 194, 0);
}

/* Up the right edge from `bottom`, with the active one standing out. */
static void draw_weapon_column(const Inventory *inventory, const Canvas *screen, float bottom)
{
    float y = bottom;
    for (size_t i = inventory->weapon_count; i-- > 0;) {
        const InventoryWeapon *weapon = &inventory->weapons[i];
        y -= weapon->picture ? ICON_HEIGHT : 0;
        canvas_picture(screen, screen->width - BAR_ROW - (weapon->active ? MARGIN / 2.0f : 0), y, weapon->picture);
    }
}

/* Returns their top. A game's only ammunition needs no cell, since the gauge shows it. */
static float draw_ammo_cells(const Painter *painter, const Inventory *inventory, float floor)
{
    const Canvas *screen = &painter->bar;
    const Canvas faded = canvas_faded(screen, painter->hud->settings.bar_alpha);
    const float top = floor - 2 * (CELL_HEIGHT + 1);
    int kinds = 0;
    for (int kind = 0; kind < AMMO_KINDS; kind++)
        kinds += inventory->uses_ammo[kind];
    if (kinds <= 1)
        return floor;
    for (int kind = 0; kind < AMMO_KINDS; kind++) {
        if (!inventory->uses_ammo[kind])
            continue;
        const int row = kind / 2, column = kind % 2;
        const Area cell = {screen->width - MARGIN - (float)(2 - column) * (CELL_WIDTH + 1),
                           top + (float)row * (CELL_HEIGHT + 1), CELL_WIDTH, CELL_HEIGHT};
        canvas_picture_part(&faded, cell, inventory->backdrop,
                            (Area){(float)(3 + kind * CELL_STRIDE), 0, CELL_WIDTH, CELL_HEIGHT});
        digits_draw_small(screen, cell.x + 7, cell.y, painter->state->stats[STAT_SHELLS + kind]);
    }
    return top;
}

static void draw_side_inventory(const Painter *painter, const Inventory *inventory, float left_floor, float right_floor)
{
    const Canvas *screen = &painter->bar;
    draw_weapon_column(inventory, screen, draw_ammo_cells(painter, inventory, right_floor) - 2);

    float x = MARGIN;
    for (const InventoryItem *item = inventory->items; item < inventory->items + inventory->item_count; item++) {
        canvas_picture(screen, x, left_floor - ICON_HEIGHT, item->picture);
        x += item->picture ? (float)item->picture->width + 1 : 0;
    }
    if (painter->state->max_players > 1)
        scores_draw_leaders(painter, screen, MARGIN, left_floor - ICON_HEIGHT - GLYPH_SIZE - 2);
}

static void draw_corners(const Painter *painter, const Inventory *inventory, bool with_inventory)
{
    const Canvas *screen = &painter->bar;
    const int health = painter->state->stats[STAT_HEALTH], ammo = painter->state->stats[STAT_AMMO];
    const float y = screen->height - MARGIN - BAR_ROW, right = screen->width - MARGIN;
    const bool armoured = inventory->armour_points > 0;
    draw_gauge(painter, screen, MARGIN, y, inventory->face, health, health <= LOW_HEALTH);
    if (armoured)
        draw_gauge(painter, screen, MARGIN, y - BAR_ROW - 2, inventory->armour, inventory->armour_points,
                   inventory->armour_alert);
    if (inventory->ammo || ammo > 0) {
        digits_draw(painter, screen, right - GAUGE_WIDTH - 2, y, ammo, ammo <= LOW_AMMO);
        canvas_picture(screen, right - BAR_ROW, y, inventory->ammo);
    }
    if (with_inventory)
        draw_side_inventory(painter, inventory, y - 2 - (armoured ? BAR_ROW + 2 : 0), y - 2);
}

void status_bar_draw(const Painter *painter)
{
    const HudSettings *settings = &painter->hud->settings;
    const Inventory inventory = inventory_read(painter);
    const Canvas bar = canvas_centred(&painter->bar, CLASSIC_WIDTH, 2 * BAR_ROW, 1);
    const bool classic = settings->bar_style == BAR_CLASSIC;
    const bool with_inventory = settings->view_size < VIEWSIZE_NO_INVENTORY;

    if (classic && with_inventory)
        draw_inventory_row(painter, &inventory, &bar);
    if (painter->hud->scores_held || painter->state->stats[STAT_HEALTH] <= 0) {
        draw_backdrop(painter, &bar, BAR_ROW, hud_picture(painter, "scorebar"));
        scores_draw_level(painter, &bar, BAR_ROW);
        if (painter->state->max_players > 1)
            scores_draw_ranking(painter);
        return;
    }
    if (settings->view_size >= VIEWSIZE_NO_BAR)
        return;
    if (settings->bar_style == BAR_COMPACT_CORNERS) {
        draw_corners(painter, &inventory, with_inventory);
        return;
    }
    if (settings->bar_style != BAR_COMPACT_CENTRE)
        draw_backdrop(painter, &bar, BAR_ROW, hud_picture(painter, "sbar"));
    draw_gauge_row(painter, &inventory, &bar);
    if (classic) {
        draw_classic_items(&inventory, &bar, true);
    } else if (with_inventory) {
        const bool beside = painter->bar.width >= CLASSIC_WIDTH + 2 * (GAUGE_WIDTH + MARGIN);
        const float floor = painter->bar.height - 2 - (beside ? 0 : BAR_ROW);
        draw_side_inventory(painter, &inventory, floor, floor);
    }
}
