#include "engine/hud/wheel.h"

#include "engine/base/encoding.h"
#include "engine/files/files.h"
#include "engine/hud/inventory.h"

/* In units. */
enum { RADIUS = 68, TILE_WIDTH = 38, TILE_HEIGHT = 30, ICON_HEIGHT = 18 };
/* The mouse travels this many counts from the centre to the rim. */
enum { MOUSE_RADIUS = 150 };
/* Nearer the centre than this nothing is chosen, and a stick that springs back keeps its choice. */
static const float dead_radius = 0.4f;

typedef struct {
    InventoryWeapon weapon;
    const Picture *icon, *chosen_icon; /* from wwheel.txt, or NULL */
} Tile;

void wheel_read_file(Hud *hud, const Files *files)
{
    FileInfo info;
    hud->wheel_file.count = 0;
    /* The base game's file knows nothing of a mission pack's weapons. */
    if (!files_find(files, WHEEL_FILE, &info) || (info.game == 0 && hud->flavour != HUD_QUAKE))
        return;
    Arena arena = {0};
    Bytes file;
    Error error;
    const bool was_read =
        info.size <= WHEEL_FILE_MAX_BYTES
            ? files_read(files, WHEEL_FILE, &arena, &file, &error)
            : error_set(&error, ERROR_LIMIT, WHEEL_FILE ": is past the limit of %d KiB", WHEEL_FILE_MAX_BYTES >> 10);
    const char *text = was_read ? encoding_file_text(file, &arena, &error) : NULL;
    if (!text || !wheel_file_parse(text, &hud->wheel_file, &error))
        log_warning(files_log(files), "%s%s", was_read ? WHEEL_FILE ": " : "", error.text);
    arena_free(&arena);
}

/* The status bar's weapon of the same impulse lends its name, and its picture if the file's is missing. */
static Tile tile_of_slot(const Painter *painter, const Inventory *inventory, const WheelSlot *slot)
{
    Tile tile = {{.title = ""}};
    for (size_t i = 0; i < inventory->weapon_count; i++)
        if (inventory->weapons[i].impulse == slot->impulse)
            tile.weapon = inventory->weapons[i];
    InventoryWeapon *weapon = &tile.weapon;
    weapon->title = *slot->name ? slot->name : weapon->title;
    weapon->impulse = slot->impulse;
    weapon->ammo_stat = slot->ammo_stat;
    weapon->owned = painter->state->items & slot->item;
    weapon->active = (uint32_t)painter->state->stats[STAT_ACTIVE_WEAPON] & slot->item;
    tile.icon = *slot->icon ? hud_picture(painter, slot->icon) : NULL;
    tile.chosen_icon = *slot->chosen_icon ? hud_picture(painter, slot->chosen_icon) : NULL;
    return tile;
}

static size_t list_tiles(const Painter *painter, Tile tiles[WHEEL_MAX_SLOTS])
{
    const Inventory inventory = inventory_read(painter);
    const WheelFile *file = &painter->hud->wheel_file;
    const size_t count = file->count ? file->count : inventory.weapon_count;
    for (size_t i = 0; i < count; i++)
        tiles[i] = file->count ? tile_of_slot(painter, &inventory, &file->slots[i]) : (Tile){inventory.weapons[i]};
    return count;
}

static void point(Wheel *wheel, float x, float y)
{
    const float length = float_max(hypotf(x, y), 1);
    wheel->x = x / length;
    wheel->y = y / length;
}

bool hud_wheel_is_open(const Hud *hud)
{
    return hud->wheel.open;
}

void hud_wheel_move(Hud *hud, float x, float y)
{
    point(&hud->wheel, hud->wheel.x + x / MOUSE_RADIUS, hud->wheel.y + y / MOUSE_RADIUS);
}

void hud_wheel_point(Hud *hud, float x, float y)
{
    if (hypotf(x, y) >= dead_radius)
        point(&hud->wheel, x, y);
}

static void draw_icon(const Canvas *tile, const Picture *icon, float room)
{
    const float zoom = float_min(float_min((TILE_WIDTH - 2) / (float)icon->width, room / (float)icon->height), 1);
    const float width = zoom * (float)icon->width, height = zoom * (float)icon->height;
    canvas_stretch(tile, (Area){(TILE_WIDTH - width) / 2, 1 + (room - height) / 2, width, height}, icon);
}

static void draw_tile(const Painter *painter, const Canvas *tile, const Tile *content, bool chosen)
{
    const InventoryWeapon *weapon = &content->weapon;
    const Picture *icon = (chosen || weapon->active) && content->chosen_icon ? content->chosen_icon : content->icon;
    if (chosen)
        canvas_fill(tile, (Area){-1, -1, TILE_WIDTH + 2, TILE_HEIGHT + 2}, (Colour){235, 160, 70, 255});
    canvas_fill(tile, (Area){0, 0, TILE_WIDTH, TILE_HEIGHT}, (Colour){16, 12, 8, weapon->owned ? 210 : 70});
    if (!weapon->owned)
        return;
    const Canvas inside = canvas_clipped(tile, (Area){0, 0, TILE_WIDTH, TILE_HEIGHT});
    const unsigned style = TEXT_CENTRED | (weapon->active ? TEXT_ALTERNATE : 0);
    if (icon)
        draw_icon(tile, icon, weapon->ammo_stat == NO_AMMO ? TILE_HEIGHT - 2 : ICON_HEIGHT);
    else if (weapon->picture)
        canvas_picture(&inside, float_max((float)(TILE_WIDTH - weapon->picture->width) / 2, 2), 2, weapon->picture);
    else
        canvas_text(tile, TILE_WIDTH / 2.0f, 11, style, *weapon->title ? weapon->title : "?");
    if (weapon->ammo_stat != NO_AMMO)
        canvas_format(&inside, TILE_WIDTH / 2.0f, 20, style, "%d", painter->state->stats[weapon->ammo_stat]);
}

void wheel_draw(const Painter *painter, Wheel *wheel)
{
    Tile tiles[WHEEL_MAX_SLOTS];
    const size_t count = list_tiles(painter, tiles);
    if (count == 0)
        return;
    const float step = (float)(2 * PI) / (float)count;
    /* Clockwise from the top. */
    const float bearing = atan2f(wheel->x, -wheel->y) + (float)(2 * PI);
    const size_t pointed = (size_t)(bearing / step + 0.5f) % count;
    const bool choosing = hypotf(wheel->x, wheel->y) >= dead_radius && tiles[pointed].weapon.owned;
    wheel->impulse = choosing ? tiles[pointed].weapon.impulse : 0;

    const float radius = RADIUS * float_max((float)count / 9, 1), down = 0.45f;
    const Canvas centre = canvas_centred(&painter->page, 0, 0, down);
    const Canvas middle =
        canvas_zoomed(&centre, float_min(down * painter->page.height / (radius + TILE_HEIGHT / 2.0f), 1));
    for (size_t i = 0; i < count; i++) {
        const Area area = {sinf(step * (float)i) * radius - TILE_WIDTH / 2.0f,
                           -cosf(step * (float)i) * radius - TILE_HEIGHT / 2.0f, TILE_WIDTH, TILE_HEIGHT};
        const Canvas tile = canvas_part(&middle, area);
        draw_tile(painter, &tile, &tiles[i], choosing && i == pointed);
    }
    if (choosing)
        canvas_text(&middle, 0, -radius / 4, TEXT_CENTRED, tiles[pointed].weapon.title);
    canvas_fill(&middle, (Area){wheel->x * radius * 0.6f - 1.5f, wheel->y * radius * 0.6f - 1.5f, 3, 3}, COLOUR_WHITE);
}
