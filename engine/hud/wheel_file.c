#include "engine/hud/wheel_file.h"

#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/formats/entity_text.h"
#include "engine/net/protocol.h"

#include <stdlib.h>

/* The file names ammunition by its field's offset in bytes, and by its icon. */
static const struct {
    int offset;
    const char *icon;
    int stat;
} ammunition[] = {{216, "sb_shells", STAT_SHELLS},
                  {220, "sb_nails", STAT_NAILS},
                  {224, "sb_rocket", STAT_ROCKETS},
                  {228, "sb_cells", STAT_CELLS}};

static const char *pass_blanks(const char *at)
{
    while (true) {
        const char *next = lines_pass_comment(at + strspn(at, " \t\n"));
        if (next == at)
            return at;
        at = next;
    }
}

/* A client is not told of a mod's own fields, so for those the icon decides. */
static void read_ammunition(WheelSlot *slot, const char *key, const char *value)
{
    for (size_t i = 0; i < COUNT_OF(ammunition); i++)
        if (text_equal_fold(key, "entvaroffs")
                ? text_to_int(value) == ammunition[i].offset
                : slot->ammo_stat == NO_AMMO && text_equal_fold(value, ammunition[i].icon))
            slot->ammo_stat = ammunition[i].stat;
}

/* `shortname` and `ammostat` are FTEQW's. */
static void read_pair(WheelSlot *slot, const char *key, const char *value)
{
    const int number = text_to_int(value);
    if (text_equal_fold(key, "impulse"))
        slot->impulse = number;
    else if (text_equal_fold(key, "weaponnum"))
        slot->item = (uint32_t)strtoll(value, NULL, 10);
    else if (text_equal_fold(key, "icon"))
        text_copy(slot->icon, sizeof slot->icon, value);
    else if (text_equal_fold(key, "icon_sel"))
        text_copy(slot->chosen_icon, sizeof slot->chosen_icon, value);
    else if (text_equal_fold(key, "shortname"))
        text_copy(slot->name, sizeof slot->name, value);
    else if (text_equal_fold(key, "ammostat") && number >= 0 && number < NET_MAX_STATS)
        slot->ammo_stat = number;
    else if (text_equal_fold(key, "entvaroffs") || text_equal_fold(key, "ammoicon"))
        read_ammunition(slot, key, value);
}

static void insert_in_order(WheelFile *wheel, const WheelSlot *slot)
{
    size_t place = wheel->count++;
    for (; place > 0 && wheel->slots[place - 1].number > slot->number; place--)
        wheel->slots[place] = wheel->slots[place - 1];
    wheel->slots[place] = *slot;
}

/* After its heading, a slot is a block like an entity's. */
static bool read_slot(EntityText *text, WheelFile *wheel, Error *error)
{
    const char *heading = text->at;
    if (!text_starts_fold(heading, "slot"))
        return error_set(error, ERROR_FORMAT, "line %d: expected \"slot\"", entity_text_line(text));
    if (wheel->count == WHEEL_MAX_SLOTS)
        return error_set(error, ERROR_LIMIT, "is past the limit of %d slots", WHEEL_MAX_SLOTS);
    const char *number = pass_blanks(heading + strlen("slot"));
    WheelSlot slot = {text_to_int(number), .ammo_stat = NO_AMMO};
    text->at = number + strspn(number, "0123456789");
    entity_text_next_block(text);
    while (entity_text_next_pair(text))
        read_pair(&slot, text->key, text->value);
    if (slot.impulse < 1 || slot.impulse > UINT8_MAX || !slot.item)
        return error_set(error, ERROR_FORMAT, "line %d: the slot needs an impulse from 1 to 255, and a weaponnum",
                         lines_number_at(text->start, heading));
    insert_in_order(wheel, &slot);
    return true;
}

bool wheel_file_parse(const char *text, WheelFile *wheel, Error *error)
{
    EntityText reader = entity_text_over(text);
    bool good = true;
    wheel->count = 0;
    while (good && reader.fault.kind == ERROR_NONE && *(reader.at = pass_blanks(reader.at)))
        good = read_slot(&reader, wheel, error);
    good = entity_text_finish(&reader, error) && good;
    wheel->count = good ? wheel->count : 0;
    return good;
}
