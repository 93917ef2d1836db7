#include "engine/qc/entity_text.h"

#include "engine/base/text.h"
#include "engine/qc/machine.h"

#include <string.h>

static void set_value(Qc *qc, const ProgsDefinition *definition, QcWord *words, const EntityText *text)
{
    const Log *log = &machine_of(qc)->log;
    if (!definition)
        log_debug(log, "\"%s\" is not a name in the game code", text->key);
    else if (!qc_parse_value(qc, definition->type, text->value, text->own_escapes, words + definition->offset))
        log_warning(log, "\"%s\" cannot be set to \"%s\"", text->key, text->value);
}

void qc_read_map_block(Qc *qc, QcEntity entity, EntityText *text)
{
    QcWord *fields = qc_entity(qc, entity);
    while (entity_text_next_pair(text)) {
        const int angles = text_equal(text->key, "angle") ? qc_field_offset(qc, "angles", PROGS_VECTOR) : -1;
        if (angles >= 0)
            qc_write_vector(fields + angles, vec3(0, text_to_float(text->value), 0));
        else if (text->key[0] != '_')
            set_value(qc, qc_find_field(qc, text_equal(text->key, "light") ? "light_lev" : text->key), fields, text);
    }
}

bool qc_read_saved_entity(Qc *qc, QcEntity entity, EntityText *text)
{
    bool has_keys = false;
    for (; entity_text_next_pair(text); has_keys = true)
        set_value(qc, qc_find_field(qc, text->key), qc_entity(qc, entity), text);
    return has_keys;
}

void qc_read_saved_globals(Qc *qc, EntityText *text)
{
    while (entity_text_next_pair(text)) {
        const ProgsDefinition *global = qc_find_global(qc, text->key);
        if (!global || global->type != PROGS_STRING || *text->value) {
            set_value(qc, global, qc->globals, text);
            continue;
        }
        /* The format spells null and empty alike, and `if` tells them apart. */
        QcWord *word = &qc->globals[global->offset];
        if (*qc_text(qc, word->string))
            word->string = 0;
    }
}

static bool is_zero(const QcWord *value, ProgsType type)
{
    return !value[0].bits && (type != PROGS_VECTOR || !(value[1].bits | value[2].bits));
}

/* Compilers follow a vector's definition with one for each of its parts. */
static bool is_vector_part(const ProgsDefinition *definitions, size_t index)
{
    for (uint32_t axis = 0; axis < 3 && axis < index; axis++) {
        const ProgsDefinition *whole = &definitions[index - 1 - axis];
        if (whole->type == PROGS_VECTOR && whole->offset + axis == definitions[index].offset)
            return true;
    }
    return false;
}

/* The next field from `*index` on that is worth showing, or NULL. */
static const ProgsDefinition *next_set_field(const Qc *qc, const QcWord *fields, size_t *index)
{
    const ProgsDefinition *definitions = qc->progs->field_definitions;
    while (*index < qc->progs->field_definition_count) {
        const ProgsDefinition *field = &definitions[(*index)++];
        if (!is_zero(fields + field->offset, field->type) && field->type != PROGS_VOID && *field->name &&
            !is_vector_part(definitions, *index - 1))
            return field;
    }
    return NULL;
}

static void write_pair(const Qc *qc, const ProgsDefinition *definition, const QcWord *words, Writer *out)
{
    writer_u8(out, '"');
    qc_write_escaped(definition->name, out);
    writer_put(out, "\" \"", 3);
    qc_write_value(qc, definition->type, words + definition->offset, out);
    writer_put(out, "\"\n", 2);
}

void qc_write_saved_entity(const Qc *qc, QcEntity entity, Writer *out)
{
    const QcWord *fields = qc_entity(qc, entity);
    writer_put(out, "{\n", 2);
    const size_t start = out->size;
    size_t index = 0;
    for (const ProgsDefinition *field; (field = next_set_field(qc, fields, &index));)
        write_pair(qc, field, fields, out);
    /* An empty block would read as a free entity. */
    if (out->size == start)
        writer_format(out, "\"origin\" \"0 0 0\"\n");
    writer_put(out, "}\n", 2);
}

static bool belongs_in_save(const Qc *qc, size_t index)
{
    const Progs *progs = qc->progs;
    const ProgsDefinition *global = &progs->global_definitions[index];
    if (!global->saved || qc_find_global(qc, global->name) != global)
        return false;
    switch (global->type) {
    case PROGS_STRING:
    case PROGS_FLOAT:
    case PROGS_ENTITY:
        return true;
    case PROGS_VECTOR: /* as its parts, if it has them */
        return index + 1 == progs->global_definition_count || !global[1].saved || global[1].offset != global->offset;
    case PROGS_VOID:
        return false;
    default:
        return qc->globals[global->offset].bits != progs->globals[global->offset];
    }
}

void qc_write_saved_globals(const Qc *qc, Writer *out)
{
    writer_put(out, "{\n", 2);
    for (size_t i = 0; i < qc->progs->global_definition_count; i++)
        if (belongs_in_save(qc, i))
            write_pair(qc, &qc->progs->global_definitions[i], qc->globals, out);
    writer_put(out, "}\n", 2);
}

void qc_print_entity(const Qc *qc, QcEntity entity, const Log *log)
{
    const QcWord *fields = qc_entity(qc, entity);
    log_info(log, "EDICT %u:", entity);
    size_t index = 0;
    for (const ProgsDefinition *field; (field = next_set_field(qc, fields, &index));) {
        char value[QC_TEMPORARY_SIZE];
        log_info(log, "%-14s %s", field->name,
                 qc_describe_value(qc, field->type, fields + field->offset, value, sizeof value));
    }
}
