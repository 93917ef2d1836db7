/* Loading a save into a game with more slots: see save_renumber_entities and save_carry_globals. */
#include "engine/base/text.h"
#include "engine/server/level.h"
#include "engine/server/save/save_read.h"

#include <stdlib.h>

static void renumber(const Save *save, const Level *level, QcWord *word)
{
    if (word->entity > (QcEntity)save->max_clients && word->entity < (QcEntity)save->entities)
        word->entity += (QcEntity)(level->info.max_clients - save->max_clients);
}

void save_carry_globals(const Save *save, const Level *old, Level *level)
{
    const Progs *progs = level->qc->progs;
    /* The file may have been compiled again since the level began. */
    if (old->qc->progs->checksum != progs->checksum || old->qc->progs->global_count != progs->global_count)
        return;
    for (size_t i = 0; i < progs->global_definition_count; i++) {
        const ProgsDefinition *global = &progs->global_definitions[i];
        if (global->saved || global->type == PROGS_VOID)
            continue;
        const QcWord *from = &old->qc->globals[global->offset];
        QcWord *to = &level->qc->globals[global->offset];
        if (global->type == PROGS_STRING) {
            const char *text = qc_text(old->qc, from->string);
            if (!text_equal(text, qc_text(level->qc, to->string)))
                to->string = from->string ? qc_string_keep(level->qc, text) : 0;
        } else if (global->type == PROGS_VECTOR) {
            qc_write_vector(to, qc_read_vector(from));
        } else {
            *to = *from;
        }
        if (global->type == PROGS_ENTITY)
            renumber(save, level, to);
    }
}

bool save_renumber_entities(const Save *save, Level *level)
{
    Qc *qc = level->qc;
    const Progs *progs = qc->progs;
    /* Two names may stand for one word. */
    bool *fields_done = calloc(qc->entity_words + progs->global_count, sizeof *fields_done);
    if (!fields_done)
        return false;
    bool *globals_done = fields_done + qc->entity_words;
    for (size_t i = 0; i < progs->field_definition_count; i++) {
        const ProgsDefinition *field = &progs->field_definitions[i];
        if (field->type != PROGS_ENTITY || fields_done[field->offset])
            continue;
        fields_done[field->offset] = true;
        for (QcEntity entity = 0; entity < qc->entity_count; entity++)
            renumber(save, level, qc_entity(qc, entity) + field->offset);
    }
    for (size_t i = 0; i < progs->global_definition_count; i++) {
        const ProgsDefinition *global = &progs->global_definitions[i];
        if (global->type != PROGS_ENTITY || !global->saved || globals_done[global->offset] ||
            qc_find_global(qc, global->name) != global)
            continue;
        globals_done[global->offset] = true;
        renumber(save, level, &qc->globals[global->offset]);
    }
    free(fields_done);
    for (QcEntity entity = 1; entity < qc->entity_count; entity++)
        entity_link(&level->world, entity);
    return true;
}
