#include "packaging/reference/builtins_page.h"

#include "engine/base/text.h"
#include "engine/csqc/csqc.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/qclib/effects.h"
#include "engine/qclib/qclib.h"
#include "engine/qcui/qcui.h"
#include "engine/server/builtins/builtins.h"
#include "engine/ui/menuqc/menuqc.h"

enum { MOST_LISTS = 4 };

static const struct {
    const char *heading;
    const QcBuiltinTable *const *lists[MOST_LISTS];
} sections[] = {
    {"For all game code", {qclib_tables}},
    {"For the server and client QuakeC", {qclib_file_tables, entity_world_tables, qclib_effect_tables}},
    {"For the server", {builtins_tables}},
    {"For client QuakeC and menus", {qcui_tables}},
    {"For client QuakeC", {csqc_tables}},
    {"For menus alone", {menuqc_tables}},
};

/* Counts through the tables of a section. NULL after the last. */
static const QcBuiltinTable *table_at(size_t section, size_t index)
{
    for (size_t list = 0; list < MOST_LISTS; list++)
        for (const QcBuiltinTable *const *table = sections[section].lists[list]; table && *table; table++)
            if (index-- == 0)
                return *table;
    return NULL;
}

static void write_names(const QcBuiltinTable *table, Writer *builtins, Writer *extensions)
{
    for (const QcBuiltinSpec *spec = table->specs; spec < table->specs + table->count; spec++) {
        writer_format(builtins, "%s", builtins->size ? ", " : "");
        if (spec->number)
            writer_format(builtins, "%zu%s ", spec->number, spec->needs_name ? "†" : "");
        writer_format(builtins, "`%s`", spec->name);
    }
    for (const char *const *name = table->extensions; name && *name; name++)
        writer_format(extensions, "%s`%s`", extensions->size ? ", " : "", *name);
}

/* Tables with the same title share the row of the first. */
static void write_row(size_t section, size_t index, Writer *out)
{
    const char *title = table_at(section, index)->title;
    for (size_t i = 0; i < index; i++)
        if (text_equal(table_at(section, i)->title, title))
            return;
    Writer builtins = {0}, extensions = {0};
    for (size_t i = index; table_at(section, i); i++)
        if (text_equal(table_at(section, i)->title, title))
            write_names(table_at(section, i), &builtins, &extensions);
    writer_format(out, "| %s | %s | %s |\n", title, writer_as_text(&builtins), writer_as_text(&extensions));
    out->failed |= builtins.failed || extensions.failed;
    writer_free(&builtins);
    writer_free(&extensions);
}

static void write_menu_numbers(Writer *out)
{
    const QcNumbering *menu = &menuqc_numbering;
    writer_format(
        out, "\n## A menu's numbers\n\n[A menu](menus.md) also has the builtins for all game code, those for files, "
             "and those for client QuakeC and menus. It numbers these differently:\n\n");
    for (size_t i = 0; i < menu->number_count; i++)
        writer_format(out, "%s%u `%s`", i ? ", " : "", (unsigned)menu->numbers[i].number, menu->numbers[i].name);
    writer_format(out, "\n\nThe rest keep their numbers, except that those");
    for (size_t i = 0; i < menu->range_count; i++)
        writer_format(out, "%s from %u to %u", i ? " and" : "", (unsigned)menu->own_ranges[i].first,
                      (unsigned)menu->own_ranges[i].last);
    writer_format(out, " are found only by name.\n");
}

void builtins_page_write(Writer *out)
{
    writer_format(out, "# Builtins and extensions\n\n"
                       "Made from the tables in the code: after changing one, run\n"
                       "`cmake --build --preset dev --target remake-reference`.\n"
                       "[QuakeC](modding.md) says how they behave.\n\n"
                       "A function declared `= #0` is found by its name. A number marked † has two meanings, and has\n"
                       "this one only under this name. `checkextension` says yes to these extensions alone.\n");
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        writer_format(out, "\n## %s\n\n| Group | Builtins | Extensions |\n| --- | --- | --- |\n",
                      sections[section].heading);
        for (size_t i = 0; table_at(section, i); i++)
            write_row(section, i, out);
    }
    write_menu_numbers(out);
}
