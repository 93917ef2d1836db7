#include "engine/assets/glyphs.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/hud/notices.h"
#include "engine/hud/readouts.h"
#include "engine/hud/scores.h"
#include "engine/hud/status_bar.h"
#include "engine/hud/wheel.h"

#include <stdlib.h>

enum { VIEWSIZE_LEAST = 30, VIEWSIZE_STEP = 10 };
/* By default, the window is at least this many units tall. */
enum { BAR_UNITS = 270, CROSSHAIR_UNITS = 480, MOD_SCREEN_UNITS = 480 };

#define SETTING(field) CVAR_FIELD(Hud, settings.field)

static const CvarSpec cvars[] = {
    {"viewsize", "100", "The view's size; 110 hides the inventory, 120 the whole status bar", SETTING(view_size),
     CVAR_SAVED, VIEWSIZE_LEAST, VIEWSIZE_NO_BAR},
    {"hudstyle", "0", "The status bar: 0 classic, 1 compact, 2 compact in the corners, 3 QuakeWorld",
     SETTING(bar_style), CVAR_SAVED, BAR_CLASSIC, BAR_QUAKEWORLD},
    {"scr_sbarscale", "0", "The status bar's size; 0 suits the window", SETTING(bar_scale), CVAR_SAVED, 0, 12},
    {"scr_sbaralpha", "0.75", "How opaque the status bar's background is", SETTING(bar_alpha), CVAR_SAVED, 0, 1},
    {"crosshair", "0", "The crosshair: 0 none, 1 to 6 a shape, -N the font's character N", SETTING(crosshair),
     CVAR_SAVED, -255, 6},
    {"scr_crosshairscale", "0", "The crosshair's size; 0 suits the window", SETTING(crosshair_scale), CVAR_SAVED, 0,
     10},
    {"scr_centertime", "2", "Seconds that a message stays in the middle of the view", SETTING(centre_seconds),
     CVAR_SAVED, 0, 60},
    {"scr_centerprintbg", "0", "Behind such a message: 0 nothing, 1 a text box, 2 a shade, 3 a strip across the view",
     SETTING(centre_backdrop), CVAR_SAVED, BACKDROP_NONE, BACKDROP_STRIP},
    {"scr_printspeed", "8", "Letters a second at which a finale is spelled out", SETTING(letters_per_second),
     CVAR_SAVED},
    {"scr_usekfont", "0", "Wrap messages at 40 columns, as the re-release expects", SETTING(wrap_narrow)},
    {"showpause", "1", "Show a plaque while the game is paused", SETTING(show_pause)},
    {"showturtle", "0", "Show a turtle below ten frames a second", SETTING(show_turtle)},
    {"scr_showfps", "0", "Show the frame rate", SETTING(show_fps), CVAR_SAVED},
    {"scr_clock", "0", "Show the time spent in the level", SETTING(show_clock), CVAR_SAVED},
    {"scr_showstats", "0", "Show the level's kills and secrets", SETTING(show_stats), CVAR_SAVED},
    {"scr_showspeed", "0", "Show the player's speed over the ground", SETTING(show_speed), CVAR_SAVED},
};

static void step_view_size(void *owner, const Args *args)
{
    Hud *hud = owner;
    const float step = text_equal_fold(args->words[0], "sizeup") ? VIEWSIZE_STEP : -VIEWSIZE_STEP;
    cvar_choose_number(hud->console, cvar_find(hud->console, "viewsize"),
                       float_clamp(hud->settings.view_size + step, VIEWSIZE_LEAST, VIEWSIZE_NO_BAR));
}

static void hold_scores(void *owner, const Args *args)
{
    Hud *hud = owner;
    hud->scores_held = args->words[0][0] == '+';
}

static void open_wheel(void *owner, const Args *args)
{
    Hud *hud = owner;
    hud->wheel = (Wheel){.open = true};
}

static void close_wheel(void *owner, const Args *args)
{
    Hud *hud = owner;
    if (hud->wheel.impulse) {
        char line[sizeof "impulse 255"];
        text_format(line, sizeof line, "impulse %d", hud->wheel.impulse);
        console_insert(hud->console, args->source, line);
    }
    hud->wheel = (Wheel){0};
}

static const CommandSpec commands[] = {
    {"sizeup", step_view_size, "Make the view larger, then hide the status bar", COMMAND_FROM_ANY_KEY},
    {"sizedown", step_view_size, "Bring back the status bar, then make the view smaller", COMMAND_FROM_ANY_KEY},
    {"+showscores", hold_scores, "Show the scores while held"},
    {"-showscores", hold_scores, "Hide the scores"},
    {"+weaponwheel", open_wheel, "Open the weapon wheel, which the mouse or the look stick steers"},
    {"-weaponwheel", close_wheel, "Close the weapon wheel and take the weapon pointed at"},
};

Hud *hud_create(Console *console, Assets *assets)
{
    Hud *hud = calloc(1, sizeof *hud);
    if (!hud)
        return NULL;
    hud->console = console;
    hud->assets = assets;
    if (cvar_declare(console, cvars, COUNT_OF(cvars), hud) &&
        command_declare(console, commands, COUNT_OF(commands), hud))
        return hud;
    hud_destroy(hud);
    return NULL;
}

void hud_destroy(Hud *hud)
{
    if (!hud)
        return;
    csqc_destroy(hud->csqc);
    console_forget(hud->console, hud);
    free(hud);
}

Csqc *hud_csqc(const Hud *hud)
{
    return hud->csqc;
}

void hud_set_flavour(Hud *hud, HudFlavour flavour)
{
    hud->flavour = flavour;
}

void hud_follow_level(Hud *hud, const Files *files, const HudFrame *frame)
{
    if (frame->state && frame->state->level_number != hud->wheel_level) {
        hud->wheel_level = frame->state->level_number;
        wheel_read_file(hud, files);
    }
    hud->overlay.own = NULL;
    hud->last_shape = (HudFrame){frame->width, frame->height, .is_split = frame->is_split};
    csqc_begin_frame(hud->csqc, frame->real_time, hud->scores_held);
}

static float chosen_scale(float setting, const HudFrame *frame)
{
    return frame->is_split ? ceilf(setting / 2) : setting;
}

static float bar_scale(const Hud *hud, const HudFrame *frame)
{
    const float automatic = canvas_whole_scale(frame->height, frame->height < 2 * BAR_UNITS ? PAGE_HEIGHT : BAR_UNITS);
    return canvas_fit_scale(chosen_scale(hud->settings.bar_scale, frame), automatic, frame->width, frame->height,
                            CLASSIC_WIDTH, CLASSIC_HEIGHT);
}

static const char *caption_of(const HudFrame *frame)
{
    return frame->state && frame->state->caption[0] ? frame->state->caption : NULL;
}

static Canvas canvas_at_scale(const Hud *hud, const HudFrame *frame, DrawList *list, float scale)
{
    const Picture *font = assets_picture(hud->assets, "conchars");
    return canvas_with_glyphs(canvas_over(list, font, frame->width, frame->height, scale), glyphs_source(hud->assets));
}

/* A program that only ever draws the whole screen was made for one of at least 640 by 480. */
static Canvas mod_canvas(const Hud *hud, const HudFrame *frame, unsigned roles)
{
    const bool has_bar_scale = hud->settings.bar_scale > 0 || (roles & CSQC_DRAWS_BAR);
    return canvas_at_scale(hud, frame, NULL,
                           has_bar_scale ? bar_scale(hud, frame) : canvas_whole_scale(frame->height, MOD_SCREEN_UNITS));
}

/* A level may begin before the first frame, when only the size that was asked for is known. */
static Canvas measure_for_mod(void *user, unsigned roles, Rect *place)
{
    const Hud *hud = user;
    HudFrame frame = hud->last_shape;
    if (frame.width == 0) {
        frame.width = int_max(float_to_int(cvar_number(cvar_find(hud->console, "vid_width"))), CLASSIC_WIDTH);
        frame.height = int_max(float_to_int(cvar_number(cvar_find(hud->console, "vid_height"))), CLASSIC_HEIGHT);
    }
    *place = (Rect){0, 0, frame.width, frame.height};
    return mod_canvas(hud, &frame, roles);
}

bool hud_attach(Hud *hud, Client *client)
{
    hud->csqc = csqc_create(client, (CsqcScreen){measure_for_mod, hud});
    return hud->csqc != NULL;
}

bool hud_build_view(Hud *hud, const HudFrame *frame, Rect place, Scene *scene)
{
    const unsigned roles = csqc_roles(hud->csqc);
    if (!(roles & CSQC_DRAWS_VIEW) || caption_of(frame))
        return false;
    const Canvas canvas = mod_canvas(hud, frame, roles);
    return csqc_build_view(hud->csqc, &canvas, place, !frame->in_menu, scene, &hud->overlay);
}

Rect hud_viewport(const Hud *hud, const HudFrame *frame)
{
    if (!frame->state || frame->state->intermission != INTERMISSION_NONE || caption_of(frame) || hud->overlay.own)
        return (Rect){0, 0, frame->width, frame->height};
    const float share = float_min(hud->settings.view_size, VIEWSIZE_FULL) / VIEWSIZE_FULL;
    const float reserved = csqc_roles(hud->csqc) ? 0 : status_bar_reserved_height(&hud->settings);
    const int room = frame->height - (int)(reserved * bar_scale(hud, frame));
    const int width = int_max((int)((float)frame->width * share), 1);
    const int height = int_max(int_min((int)((float)frame->height * share), room), 1);
    return (Rect){(frame->width - width) / 2, int_max(room - height, 0) / 2, width, height};
}

/* Fills what the view leaves bare. */
static void draw_surround(const Painter *painter, const HudFrame *frame, Rect view)
{
    const Canvas pixels = canvas_zoomed(&painter->bar, 1 / painter->bar.scale);
    const int right = view.x + view.width, bottom = view.y + view.height;
    const Rect strips[] = {{0, 0, frame->width, view.y},
                           {0, bottom, frame->width, frame->height - bottom},
                           {0, view.y, view.x, view.height},
                           {right, view.y, frame->width - right, view.height}};
    const Picture *tile = hud_picture(painter, "backtile");
    for (const Rect *strip = strips; strip < strips + COUNT_OF(strips); strip++) {
        const Area area = {(float)strip->x, (float)strip->y, (float)strip->width, (float)strip->height};
        if (tile)
            canvas_tile(&pixels, area, tile);
        else
            canvas_fill(&pixels, area, (Colour){0, 0, 0, 255});
    }
}

static void draw_crosshair(const Painter *painter, const HudFrame *frame, Rect view)
{
    const HudSettings *settings = &painter->hud->settings;
    Canvas middle = painter->bar;
    middle.scale = canvas_fit_scale(chosen_scale(settings->crosshair_scale, frame),
                                    canvas_whole_scale(frame->height, CROSSHAIR_UNITS), frame->width, frame->height,
                                    GLYPH_SIZE, GLYPH_SIZE);
    middle.left = (float)view.x + (float)view.width / 2;
    middle.top = (float)view.y + (float)view.height / 2;
    readouts_draw_crosshair(&middle, settings->crosshair);
}

static void draw_mods_overlay(const Painter *painter)
{
    const DrawList *own = painter->hud->overlay.own;
    for (size_t i = 0; own && i < own->count; i++)
        (void)array_push(painter->bar.list, own->items[i]);
}

/* False, with nothing drawn, if ours should be drawn instead. */
static bool draw_mods_bar(const Painter *painter, const HudFrame *frame)
{
    const Hud *hud = painter->hud;
    const ClientState *state = frame->state;
    const size_t quads_before = painter->bar.list->count;
    if (!csqc_draw_bar(hud->csqc, &painter->bar))
        return false;
    const bool has_scores = frame->in_menu || csqc_draw_scores(hud->csqc, &painter->bar);
    if (!csqc_roles(hud->csqc)) {
        painter->bar.list->count = quads_before;
        return false;
    }
    if (!has_scores && state->deathmatch && (hud->scores_held || state->stats[STAT_HEALTH] <= 0))
        scores_draw_ranking(painter);
    return true;
}

static void draw_intermission(const Painter *painter, const HudFrame *frame)
{
    const Hud *hud = painter->hud;
    draw_mods_overlay(painter);
    if (frame->in_menu)
        return;
    if (frame->state->intermission != INTERMISSION_SCORES)
        notices_draw_centre_text(painter);
    else if (csqc_draw_scores(hud->csqc, &painter->bar) || (hud->overlay.own && !hud->overlay.intermission_scores))
        return;
    else if (frame->state->deathmatch)
        scores_draw_ranking(painter);
    else
        scores_draw_intermission(painter);
}

static void draw_level(Hud *hud, const Painter *painter, const HudFrame *frame)
{
    const ClientState *state = frame->state;
    if (state->intermission != INTERMISSION_NONE) {
        draw_intermission(painter, frame);
        return;
    }
    const Rect view = hud_viewport(hud, frame);
    draw_surround(painter, frame, view);
    if (hud->overlay.own ? hud->overlay.status_bar : !draw_mods_bar(painter, frame))
        status_bar_draw(painter);
    draw_mods_overlay(painter);
    if (hud->wheel.open) {
        wheel_draw(painter, &hud->wheel);
        return;
    }
    if (!hud->overlay.own || hud->overlay.crosshair)
        draw_crosshair(painter, frame, view);
    if (frame->in_menu || frame->loading)
        return;
    /* A print keeps its distance from the crosshair, which an opaque bar pushes up. */
    Painter above_bar = *painter;
    above_bar.page.height = (float)(2 * view.y + view.height) / painter->page.scale;
    /* A demo is paused to look at it, and its own bar says so. */
    if (!state->paused || state->demo)
        notices_draw_centre_text(&above_bar);
    else if (hud->settings.show_pause)
        notices_draw_plaque(painter, "gfx/pause.lmp", "Paused");
}

static bool can_change_weapon(const ClientState *state)
{
    return state && !state->demo && state->intermission == INTERMISSION_NONE && state->stats[STAT_HEALTH] > 0;
}

void hud_draw(Hud *hud, const HudFrame *frame, DrawList *list)
{
    const float menu_scale = chosen_scale(cvar_number(cvar_find(hud->console, "scr_menuscale")), frame);
    const Painter painter = {
        .hud = hud,
        .state = caption_of(frame) ? NULL : frame->state,
        .bar = canvas_at_scale(hud, frame, list, bar_scale(hud, frame)),
        .page = canvas_at_scale(hud, frame, list, canvas_page_scale(menu_scale, frame->width, frame->height)),
    };
    readouts_count_frame(&hud->counter, frame->real_time);
    hud->wheel.impulse = 0;
    hud->wheel.open &= can_change_weapon(painter.state);

    if (caption_of(frame))
        notices_draw_caption(&painter, caption_of(frame));
    else if (frame->state)
        draw_level(hud, &painter, frame);
    else if (frame->loading)
        canvas_stretch(&painter.page, (Area){0, 0, painter.page.width, painter.page.height},
                       hud_picture(&painter, "gfx/conback.lmp"));
    if (frame->loading)
        notices_draw_plaque(&painter, "gfx/loading.lmp", "Loading");
    readouts_draw(&painter);
}
