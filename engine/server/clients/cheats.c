/* The cheats among a client's commands: god, notarget, noclip, fly, give and setpos. */
#include "engine/server/clients/client_commands.h"

#include "engine/base/text.h"
#include "engine/server/cheat_watch.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"

enum {
    ITEM_SHOTGUN = 1 << 0,
    ITEM_GREEN_ARMOUR = 1 << 13,
    ITEM_ANY_ARMOUR = 7 << 13,
    HIPNOTIC_HAMMER = 1 << 7,
    HIPNOTIC_PROXIMITY_GUN = 1 << 16,
    HIPNOTIC_LASER = 1 << 23,
    ROGUE_FIRST_POWERED_WEAPON = 1 << 12,
};

static bool switch_to(Level *level, ServerClient *client, const Args *args, const char *what, bool is_on)
{
    const bool on = args->count > 1 ? text_to_float(args->words[1]) != 0 : !is_on;
    messages_print(client, "%s %s\n", what, on ? "ON" : "OFF");
    level->sim.cheats |= on ? CHEATED_IN_LEVEL : 0;
    return on;
}

static void switch_flag(Level *level, ServerClient *client, const Args *args, const char *what, int32_t flag)
{
    float *flags = &entity_fields(level, client->entity)->flags;
    bits_set(flags, flag, switch_to(level, client, args, what, bits_any(*flags, flag)));
}

static void switch_movetype(Level *level, ServerClient *client, const Args *args, const char *what, float movetype)
{
    Fields *fields = entity_fields(level, client->entity);
    fields->movetype = switch_to(level, client, args, what, fields->movetype == movetype) ? movetype : MOVETYPE_WALK;
}

void cheat_god(Level *level, ServerClient *client, const Args *args)
{
    switch_flag(level, client, args, "godmode", FL_GODMODE);
}

void cheat_notarget(Level *level, ServerClient *client, const Args *args)
{
    switch_flag(level, client, args, "notarget", FL_NOTARGET);
}

void cheat_noclip(Level *level, ServerClient *client, const Args *args)
{
    switch_movetype(level, client, args, "noclip", MOVETYPE_NOCLIP);
}

void cheat_fly(Level *level, ServerClient *client, const Args *args)
{
    switch_movetype(level, client, args, "flymode", MOVETYPE_FLY);
}

static Vec3 vector_argument(const Args *args, size_t first)
{
    const char *const *words = args->words + first;
    return vec3(text_to_float(words[0]), text_to_float(words[1]), text_to_float(words[2]));
}

void cheat_setpos(Level *level, ServerClient *client, const Args *args)
{
    Fields *fields = entity_fields(level, client->entity);
    if (args->count != 4 && args->count != 7) {
        messages_print(client, "setpos X Y Z [PITCH YAW ROLL]: you are at %.0f %.0f %.0f %.0f %.0f %.0f\n",
                       fields->origin.x, fields->origin.y, fields->origin.z, fields->v_angle.x, fields->v_angle.y,
                       fields->v_angle.z);
        return;
    }
    if (fields->movetype != MOVETYPE_NOCLIP)
        messages_print(client, "noclip ON\n");
    fields->movetype = MOVETYPE_NOCLIP;
    level->sim.cheats |= CHEATED_IN_LEVEL;
    fields->velocity = vec3(0, 0, 0);
    fields->origin = vector_argument(args, 1);
    if (args->count == 7) {
        fields->angles = vector_argument(args, 4);
        fields->fixangle = 1;
    }
    entity_link(&level->world, client->entity);
}

static bool is_rogue(const Qc *qc)
{
    return qc_field_offset(qc, "ammo_lava_nails", PROGS_FLOAT) >= 0;
}

static int32_t weapon_named(const Level *level, const char *name)
{
    if (level->info.dialect.mission_pack && !is_rogue(level->qc)) {
        if (text_equal_fold(name, "6a"))
            return HIPNOTIC_PROXIMITY_GUN;
        if (name[0] == '9' || name[0] == '0')
            return name[0] == '9' ? HIPNOTIC_LASER : HIPNOTIC_HAMMER;
    }
    return name[0] >= '2' && name[0] <= '8' ? ITEM_SHOTGUN << (name[0] - '2') : 0;
}

/* Rogue keeps two stocks of most ammunition, and copies the one in use to the usual field. */
static bool give_ammo(const Level *level, QcEntity player, char letter, float amount)
{
    static const struct {
        char letter;
        bool powered;
        const char *field, *rogue_field;
    } kinds[] = {
        {'s', false, "ammo_shells", "ammo_shells1"},   {'n', false, "ammo_nails", "ammo_nails1"},
        {'r', false, "ammo_rockets", "ammo_rockets1"}, {'c', false, "ammo_cells", "ammo_cells1"},
        {'l', true, "ammo_nails", "ammo_lava_nails"},  {'m', true, "ammo_rockets", "ammo_multi_rockets"},
        {'p', true, "ammo_cells", "ammo_plasma"},
    };
    const bool holds_powered =
        is_rogue(level->qc) && entity_fields(level, player)->weapon >= ROGUE_FIRST_POWERED_WEAPON;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].letter != letter)
            continue;
        const int stock = qc_field_offset(level->qc, kinds[i].rogue_field, PROGS_FLOAT);
        const int shown = qc_field_offset(level->qc, kinds[i].field, PROGS_FLOAT);
        if (stock >= 0)
            qc_entity(level->qc, player)[stock].number = amount;
        if (shown >= 0 && kinds[i].powered == holds_powered)
            qc_entity(level->qc, player)[shown].number = amount;
        return true;
    }
    return false;
}

static void give_armour(const Level *level, Fields *fields, float amount)
{
    static const float protection[] = {0.3f, 0.6f, 0.8f};
    const int grade = amount > 150 ? 2 : amount > 100 ? 1 : 0;
    fields->armorvalue = float_max(amount, 0);
    fields->armortype = protection[grade];
    if (!is_rogue(level->qc)) {
        bits_set(&fields->items, ITEM_ANY_ARMOUR, false);
        bits_set(&fields->items, ITEM_GREEN_ARMOUR << grade, amount > 0);
    }
}

/* Game code refreshes the count on the status bar only when the weapon fires or changes. */
static void show_ammo(Fields *fields)
{
    const float stocks[] = {fields->ammo_shells,  fields->ammo_shells,  fields->ammo_nails, fields->ammo_nails,
                            fields->ammo_rockets, fields->ammo_rockets, fields->ammo_cells};
    for (size_t i = 0; i < COUNT_OF(stocks); i++)
        if (fields->weapon == (float)(ITEM_SHOTGUN << i))
            fields->currentammo = stocks[i];
}

void cheat_give(Level *level, ServerClient *client, const Args *args)
{
    Fields *fields = entity_fields(level, client->entity);
    const char letter = text_lower(args->words[1][0]);
    const float amount = (float)text_to_int(args->words[2]);
    const int32_t weapon = weapon_named(level, args->words[1]);
    if (weapon) {
        bits_set(&fields->items, weapon, true);
    } else if (letter == 'h') {
        fields->health = amount;
    } else if (letter == 'a') {
        give_armour(level, fields, amount);
    } else if (give_ammo(level, client->entity, letter, amount)) {
        show_ammo(fields);
    } else {
        messages_print(client, "give 2 to 8 for a weapon, or give s, n, r, c, h or a and an amount\n");
        return;
    }
    level->sim.cheats |= CHEATED_FOR_ITEMS;
}
