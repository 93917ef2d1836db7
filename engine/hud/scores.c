#include "engine/hud/scores.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/hud/digits.h"

#include <string.h>

enum { LEADERS = 4, BADGE_WIDTH = 28, GLYPH_LEFT_BRACKET = 16, GLYPH_RIGHT_BRACKET = 17 };

void scores_draw_level(const Painter *painter, const Canvas *bar, float y)
{
    enum { COLUMNS = CLASSIC_WIDTH / GLYPH_SIZE - 2 };
    const ClientState *state = painter->state;
    const char *rest;
    char title[(CHARSET_GROWTH + 1) * LEVEL_NAME_SIZE];
    charset_from_game(title, sizeof title, state->level_name[0] ? state->level_name : state->map_name);
    /* The cvar says nothing of a game that another machine may be serving. */
    const bool is_own_game = !state->demo && !state->deathmatch && state->max_players <= 1;
    const Cvar *skill = !is_own_game ? NULL : cvar_find(painter->hud->console, "skill");
    const size_t length = strlen(title);
    if (skill && charset_cells(title, length) + strlen(", skill 0") <= COLUMNS)
        text_format(title + length, sizeof title - length, ", skill %d", text_to_int(cvar_text(skill)));
    canvas_text_n(bar, CLASSIC_WIDTH / 2.0f, y + 3, TEXT_CENTRED | TEXT_ALTERNATE, title,
                  canvas_wrap(title, COLUMNS, &rest));

    char kills[DIGITS_TEXT_SIZE], secrets[DIGITS_TEXT_SIZE], time[DIGITS_TEXT_SIZE];
    text_format(kills, sizeof kills, "Kills %d/%d", state->stats[STAT_MONSTERS], state->stats[STAT_TOTAL_MONSTERS]);
    text_format(secrets, sizeof secrets, "Secrets %d/%d", state->stats[STAT_SECRETS], state->stats[STAT_TOTAL_SECRETS]);
    digits_format_time(time, state->time - state->clock_lead);
    const float shift = ((float)strlen(kills) - (float)strlen(secrets)) * GLYPH_SIZE;
    canvas_text(bar, GLYPH_SIZE, y + 13, 0, kills);
    canvas_text(bar, (CLASSIC_WIDTH + shift) / 2, y + 13, TEXT_CENTRED, time);
    canvas_text(bar, CLASSIC_WIDTH - GLYPH_SIZE, y + 13, TEXT_RIGHT, secrets);
}

/* The slots in use, best first; a tie keeps the order of the slots. */
static int rank(const ClientState *state, int order[NET_MAX_PLAYERS])
{
    int count = 0;
    for (int slot = 0; slot < int_min(state->max_players, NET_MAX_PLAYERS); slot++) {
        if (!state->scores[slot].name[0])
            continue;
        int at = count++;
        for (; at > 0 && state->scores[order[at - 1]].frags < state->scores[slot].frags; at--)
            order[at] = order[at - 1];
        order[at] = slot;
    }
    return count;
}

/* A player's frags on their colours, in brackets if they are ours. */
static void draw_badge(const Painter *painter, const Canvas *canvas, float x, float y, int slot)
{
    const PlayerScore *score = &painter->state->scores[slot];
    const Palette *palette = assets_palette(painter->hud->assets);
    const uint8_t rows[] = {score->shirt, score->pants};
    for (int half = 0; half < 2; half++)
        canvas_fill(canvas, (Area){x, y + (float)half * 4, BADGE_WIDTH, 4},
                    canvas_palette_colour(palette, rows[half] * PALETTE_ROW + PALETTE_ROW / 2));
    canvas_format(canvas, x + BADGE_WIDTH - 2, y, TEXT_RIGHT, "%d", int_clamp(score->frags, -99, 999));
    if (slot == painter->state->view_entity - 1) {
        canvas_glyph(canvas, x - 4, y, GLYPH_LEFT_BRACKET);
        canvas_glyph(canvas, x + BADGE_WIDTH - 4, y, GLYPH_RIGHT_BRACKET);
    }
}

void scores_draw_leaders(const Painter *painter, const Canvas *canvas, float x, float y)
{
    int order[NET_MAX_PLAYERS];
    const int count = int_min(rank(painter->state, order), LEADERS);
    for (int i = 0; i < count; i++)
        draw_badge(painter, canvas, x + (float)i * (BADGE_WIDTH + 4), y, order[i]);
}

static void draw_heading(const Painter *painter, const Canvas *page, float y, const char *name)
{
    const Picture *heading = hud_picture(painter, name);
    if (heading)
        canvas_picture(page, (page->width - (float)heading->width) / 2, y, heading);
}

void scores_draw_ranking(const Painter *painter)
{
    const Canvas page = canvas_centred(&painter->page, CLASSIC_WIDTH, CLASSIC_HEIGHT, 0.5f);
    draw_heading(painter, &page, 8, "gfx/ranking.lmp");
    int order[NET_MAX_PLAYERS];
    const int count = rank(painter->state, order);
    for (int i = 0; i < count; i++) {
        const float y = (float)(40 + i * 10);
        draw_badge(painter, &page, 84, y, order[i]);
        char name[CHARSET_GROWTH * PLAYER_NAME_SIZE];
        canvas_text(&page, 128, y, 0, charset_from_game(name, sizeof name, painter->state->scores[order[i]].name));
    }
}

void scores_draw_intermission(const Painter *painter)
{
    enum { LABELS_WIDTH = 160, FIRST_ROW = 64, ROW_STRIDE = 40, ROWS = 3 };
    const ClientState *state = painter->state;
    char rows[ROWS][DIGITS_TEXT_SIZE];
    digits_format_time(rows[0], state->completed_time);
    text_format(rows[1], sizeof rows[1], "%d/%d", state->stats[STAT_SECRETS], state->stats[STAT_TOTAL_SECRETS]);
    text_format(rows[2], sizeof rows[2], "%d/%d", state->stats[STAT_MONSTERS], state->stats[STAT_TOTAL_MONSTERS]);

    float width = 0;
    for (int i = 0; i < ROWS; i++)
        width = float_max(width, LABELS_WIDTH + digits_width(rows[i]));
    const Canvas fitted = canvas_zoomed(&painter->page, float_min(painter->page.width / width, 1));
    const Canvas page = canvas_centred(&fitted, width, CLASSIC_HEIGHT, 0.5f);

    const char *rest;
    char title[CHARSET_GROWTH * LEVEL_NAME_SIZE];
    charset_from_game(title, sizeof title, state->level_name);
    canvas_text_n(&page, width / 2, 8, TEXT_CENTRED, title,
                  canvas_wrap(title, (size_t)(fitted.width / GLYPH_SIZE), &rest));
    draw_heading(painter, &page, 24, "gfx/complete.lmp");
    canvas_picture(&page, 0, 56, hud_picture(painter, "gfx/inter.lmp"));
    for (int i = 0; i < ROWS; i++)
        digits_draw_text(painter, &page, width - digits_width(rows[i]), (float)(FIRST_ROW + i * ROW_STRIDE), rows[i],
                         false);
}
