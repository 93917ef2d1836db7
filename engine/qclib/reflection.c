/* Builtins by which a program looks at its own fields and functions. A field's index counts its definitions. */
#include "engine/base/text.h"
#include "engine/qc/entity_text.h"
#include "engine/qclib/library.h"

#include <string.h>

enum { STEPS_A_VALUE = 512, STEPS_A_PARSED_LETTER = 32 }; /* for qc_spend */

/* NULL if there is no such field. */
static const ProgsDefinition *field_argument(const Qc *qc)
{
    const uint32_t index = (uint32_t)qc_arg_int(qc, 0);
    return index < qc->progs->field_definition_count ? &qc->progs->field_definitions[index] : NULL;
}

static void numentityfields(Qc *qc, void *lib)
{
    qc_return_float(qc, (float)qc->progs->field_definition_count);
}

static void findentityfield(Qc *qc, void *lib)
{
    const ProgsDefinition *field = qc_find_field(qc, qc_arg_text(qc, 0));
    qc_return_float(qc, field ? (float)(field - qc->progs->field_definitions) : 0);
}

static void entityfieldref(Qc *qc, void *lib)
{
    const ProgsDefinition *field = field_argument(qc);
    qc_result(qc)->bits = field ? field->offset : 0;
}

static void entityfieldname(Qc *qc, void *lib)
{
    const ProgsDefinition *field = field_argument(qc);
    qc_spend(qc, field ? strlen(field->name) : 0);
    qc_return_string(qc, field ? qc_string_keep(qc, field->name) : 0);
}

static void entityfieldtype(Qc *qc, void *lib)
{
    const ProgsDefinition *field = field_argument(qc);
    qc_return_float(qc, (float)(field ? field->type : PROGS_VOID));
}

/* Game code sees numbers with six decimals in other engines. */
static void getentityfieldstring(Qc *qc, void *lib)
{
    const ProgsDefinition *field = field_argument(qc);
    qc_return_string(qc, 0);
    if (!field)
        return;
    const QcWord *value = qc_entity(qc, qc_arg_entity(qc, 1)) + field->offset;
    Writer out = {0};
    if (field->type == PROGS_STRING)
        writer_format(&out, "%s", qc_text(qc, value->string));
    else if (field->type == PROGS_FLOAT)
        writer_format(&out, "%f", value->number);
    else if (field->type == PROGS_VECTOR)
        writer_format(&out, "%f %f %f", value[0].number, value[1].number, value[2].number);
    else if (field->type == PROGS_INTEGER)
        writer_format(&out, "%d", (int32_t)value->bits);
    else
        qc_write_value(qc, field->type, value, &out);
    qc_spend(qc, STEPS_A_VALUE + out.size + (field->type == PROGS_FIELD ? qc->progs->field_definition_count : 0));
    qclib_return_written(qc, &out);
}

/* As with any write by game code, the world is closed once the map has spawned. */
static bool open_for_writing(Qc *qc, QcEntity entity)
{
    if (entity == 0 && qc_world_is_locked(qc))
        qc_fault(qc, "assignment to the world entity");
    qc->written[entity] = true;
    return !qc->faulted;
}

static void putentityfieldstring(Qc *qc, void *lib)
{
    const ProgsDefinition *field = field_argument(qc);
    const QcEntity entity = qc_arg_entity(qc, 1);
    qc_spend(qc, STEPS_A_VALUE);
    qc_return_float(
        qc, field && open_for_writing(qc, entity) &&
                qc_parse_value(qc, field->type, qc_arg_text(qc, 2), false, qc_entity(qc, entity) + field->offset));
}

/* Reads one block from the offset in the third argument, and gives the offset after it, or 0. */
static void parseentitydata(Qc *qc, void *lib)
{
    const QcEntity entity = qc_arg_entity(qc, 0);
    const char *whole = qc_arg_text(qc, 1);
    const size_t offset = (size_t)int_max(float_to_int(qc_arg_float_or(qc, 2, 0)), 0);
    const char *start = whole + size_min(offset, strlen(whole));
    EntityText text = entity_text_over(start);
    const bool found = open_for_writing(qc, entity) && entity_text_next_block(&text);
    if (found)
        qc_read_map_block(qc, entity, &text);
    const char *end = text.at;
    qc_spend(qc, STEPS_A_VALUE + STEPS_A_PARSED_LETTER * (size_t)(end - start));
    Error error;
    qc_return_float(qc, entity_text_finish(&text, &error) && found ? (float)(end - whole) : 0);
}

static void isfunction(Qc *qc, void *lib)
{
    qc_return_float(qc, qc_find_function(qc, qc_arg_text(qc, 0)) != 0);
}

/* The last argument is the name, and the others are already where the function reads them. */
static void callfunction(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    const char *name = qc->argument_count > 0 ? qc_arg_text(qc, qc->argument_count - 1) : "";
    const QcFunction function = qc_find_function(qc, name);
    if (function && !qc->progs->functions[function].is_builtin)
        qc_call(qc, function);
    else
        log_debug(&lib->desc.log, "callfunction: the game code has no function \"%s\"", name);
}

static void checkbuiltin(Qc *qc, void *lib)
{
    qc_return_float(qc, qc_can_call(qc, qc_parameter(qc, 0)->function));
}

static void builtin_find(Qc *qc, void *lib)
{
    qc_spend(qc, 4 * (size_t)STEPS_A_VALUE);
    qc_return_float(qc, (float)qc_builtin_number(qc, qc_arg_text(qc, 0)));
}

static void checkextension(Qc *qc, void *lib)
{
    qc_spend(qc, STEPS_A_VALUE);
    qc_return_float(qc, qc_has_extension(qc, qc_arg_text(qc, 0)));
}

static const QcBuiltinSpec builtins[] = {
    {99, "checkextension", checkextension},
    {100, "builtin_find", builtin_find},
    {0, "checkbuiltin", checkbuiltin},
    {496, "numentityfields", numentityfields},
    {497, "entityfieldname", entityfieldname},
    {498, "entityfieldtype", entityfieldtype},
    {499, "getentityfieldstring", getentityfieldstring},
    {500, "putentityfieldstring", putentityfieldstring},
    {0, "findentityfield", findentityfield},
    {0, "entityfieldref", entityfieldref},
    {605, "callfunction", callfunction},
    {607, "isfunction", isfunction},
    {613, "parseentitydata", parseentitydata},
};

const QcBuiltinTable qclib_reflection = {"Reflection", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_ENTITYDATA")};
