#include "engine/client/view/tint.h"

#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/formats/bsp/bsp.h"

enum { STRONGEST_DAMAGE = 150, DAMAGE_FADE_A_SECOND = 150, BONUS_FADE_A_SECOND = 100 };

/* Checked in order: the first power-up that the player has gives the tint. */
static const struct {
    uint32_t item;
    Shift shift;
} power_ups[] = {
    {ITEM_QUAD, {0, 0, 255, 30}},
    {ITEM_SUIT, {0, 255, 0, 20}},
    {ITEM_INVISIBILITY, {100, 100, 100, 100}},
    {ITEM_INVULNERABILITY, {255, 255, 0, 30}},
};

void tint_clear(Tint *tint)
{
    tint->in_air = tint->damage = tint->bonus = (Shift){0};
}

void tint_flash_bonus(Tint *tint)
{
    tint->bonus = (Shift){215, 186, 69, 50};
}

void tint_flash_damage(Tint *tint, const Damage *damage, float severity)
{
    const float strength = float_min(tint->damage.strength + 3 * severity, STRONGEST_DAMAGE);
    if (damage->armour > damage->blood)
        tint->damage = (Shift){200, 100, 100, strength};
    else if (damage->armour)
        tint->damage = (Shift){220, 50, 50, strength};
    else
        tint->damage = (Shift){255, 0, 0, strength};
}

void tint_fade(Tint *tint, double seconds)
{
    tint->damage.strength = float_max(tint->damage.strength - (float)seconds * DAMAGE_FADE_A_SECOND, 0);
    tint->bonus.strength = float_max(tint->bonus.strength - (float)seconds * BONUS_FADE_A_SECOND, 0);
}

static Shift contents_shift(const Tint *tint, int contents)
{
    switch (contents) {
    case CONTENTS_WATER:
        return (Shift){130, 80, 50, 128};
    case CONTENTS_SLIME:
        return (Shift){0, 25, 5, 150};
    case CONTENTS_LAVA:
        return (Shift){255, 80, 0, 150};
    default:
        return tint->in_air;
    }
}

static Shift power_up_shift(uint32_t items)
{
    for (size_t i = 0; i < COUNT_OF(power_ups); i++)
        if (items & power_ups[i].item)
            return power_ups[i].shift;
    return (Shift){0};
}

void tint_blend(const Tint *tint, const ClientState *state, int contents, float blended[4])
{
    const Shift layers[TINT_LAYERS] = {contents_shift(tint, contents), tint->damage, tint->bonus,
                                       power_up_shift(state->items)};
    const size_t count = !tint->enabled ? 0 : state->intermission ? 1 : TINT_LAYERS;
    Vec3 colour = vec3(0, 0, 0);
    float cover = 0;
    for (size_t i = 0; i < count; i++) {
        const float alpha =
            float_min(layers[i].strength / 255 * tint->percent / 100 * tint->layer_percents[i] / 100, 1);
        if (alpha <= 0)
            continue;
        cover += alpha * (1 - cover);
        colour = vec3_lerp(colour, vec3(layers[i].red, layers[i].green, layers[i].blue), float_min(alpha / cover, 1));
    }
    for (int channel = 0; channel < 3; channel++)
        blended[channel] = colour.v[channel] / 255;
    blended[3] = cover;
}

static void run_bonus_flash(void *owner, const Args *args)
{
    tint_flash_bonus(owner);
}

static float byte_argument(const Args *args, size_t index)
{
    return float_clamp(text_to_float(args->words[index]), 0, 255);
}

static void run_colour_shift(void *owner, const Args *args)
{
    Tint *tint = owner;
    tint->in_air =
        (Shift){byte_argument(args, 1), byte_argument(args, 2), byte_argument(args, 3), byte_argument(args, 4)};
}

#define PERCENT(field) CVAR_FIELD(Tint, field), .flags = CVAR_SAVED, .max = 100

static const CvarSpec cvars[] = {
    {"gl_polyblend", "1", "Tint and flash the view", CVAR_FIELD(Tint, enabled), .flags = CVAR_SAVED},
    {"gl_cshiftpercent", "100", "Strength of all tints and flashes", PERCENT(percent)},
    {"gl_cshiftpercent_contents", "100", "Strength of the tint in liquids", PERCENT(layer_percents[TINT_CONTENTS])},
    {"gl_cshiftpercent_damage", "100", "Strength of the flash when hurt", PERCENT(layer_percents[TINT_DAMAGE])},
    {"gl_cshiftpercent_bonus", "100", "Strength of the flash at a pickup", PERCENT(layer_percents[TINT_BONUS])},
    {"gl_cshiftpercent_powerup", "100", "Strength of a power-up's tint", PERCENT(layer_percents[TINT_POWER_UP])},
};

static const CommandSpec commands[] = {
    {"bf", run_bonus_flash, "Flash the view, as a pickup does"},
    {"v_cshift", run_colour_shift, "RED GREEN BLUE STRENGTH: tint the view outside liquids; each runs to 255"},
};

bool tint_declare(Tint *tint, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), tint) &&
           command_declare(console, commands, COUNT_OF(commands), tint);
}
