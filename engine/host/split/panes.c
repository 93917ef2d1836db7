#include "engine/host/split/panes.h"

#include "engine/console/cvar.h"

static Rect half_of(Rect whole, bool second, bool across)
{
    const int left = whole.width / 2, top = whole.height / 2;
    if (across)
        return (Rect){whole.x + (second ? left : 0), whole.y, second ? whole.width - left : left, whole.height};
    return (Rect){whole.x, whole.y + (second ? top : 0), whole.width, second ? whole.height - top : top};
}

Rect panes_place(Rect window, int index, int count, bool side_by_side)
{
    if (count == 1)
        return window;
    if (count == MAX_LOCAL_PLAYERS)
        return half_of(half_of(window, index >= 2, false), index % 2, true);
    const Rect half = half_of(window, index > 0, side_by_side);
    return count == 2 || index == 0 ? half : half_of(half, index == 2, !side_by_side);
}

float panes_widening(Rect window, Rect pane)
{
    return sqrtf((float)int_max(pane.width, 1) * (float)int_max(window.height, 1) /
                 ((float)int_max(pane.height, 1) * (float)int_max(window.width, 1)));
}

static const char *what_is_awaited(const LocalPlayer *player)
{
    if (controllers_is_missing(player->players->controllers, player->number))
        return player->number == 0 ? "Connect a controller" : "Connect a controller, and press Start";
    if (client_phase(player->client) != CLIENT_DISCONNECTED)
        return NULL;
    return server_active(player->players->server) ? "Joins when the next level begins" : "Waiting to join";
}

void panes_draw(const LocalPlayer *player, const Canvas *canvas, Rect pane, double real_time)
{
    const Colour black = {0, 0, 0, 255}, shade = {0, 0, 0, 160};
    const Console *console = player->players->services.console;
    if (pane.x > 0)
        canvas_fill(canvas, (Area){0, 0, 1, canvas->height}, black);
    if (pane.y > 0)
        canvas_fill(canvas, (Area){0, 0, canvas->width, 1}, black);
    recent_prints_draw(&player->prints, canvas, real_time - cvar_number(cvar_find(console, "con_notifytime")));

    const char *awaited = what_is_awaited(player);
    if (!awaited)
        return;
    const float middle = canvas->width / 2, top = floorf(canvas->height / 4);
    canvas_fill(canvas, (Area){0, top, canvas->width, 4 * GLYPH_SIZE}, shade);
    canvas_format(canvas, middle, top + 6, TEXT_CENTRED | TEXT_ALTERNATE, "Player %d", player->number + 1);
    canvas_text(canvas, middle, top + 18, TEXT_CENTRED, awaited);
}
