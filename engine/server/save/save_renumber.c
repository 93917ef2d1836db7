/* Loading a save into a game with more slots: see save_renumber_entities. */
#include "engine/server/level.h"
#include "engine/server/save/save_read.h"

#include <stdlib.h>

static void renumber(const Save *save, const Level *level, QcWord *word)
{
    if (word->entity > (QcEntity)save->max_clients && word->entity < (QcEntity)save->entities)
        word->entity += (QcEntity)(level->info.max_clients - save->max_clients);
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
