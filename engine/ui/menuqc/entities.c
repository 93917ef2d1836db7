/* A menu's entities, which are only records: they are in no map. */
#include "engine/ui/menuqc/state.h"

/* Free entities are taken in turn, since programs go on reading one for a moment after they remove it. */
static void spawn(Qc *qc, void *owner)
{
    MenuProgram *program = ((MenuQc *)owner)->program;
    QcEntity entity = qc->entity_count;
    qc_spend(qc, qc->entity_words);
    if (program->free_count) {
        for (entity = program->next_reused % qc->entity_count; !program->is_free[entity];) {
            entity = (entity + 1) % qc->entity_count;
            qc_spend(qc, 1);
        }
        program->is_free[entity] = false;
        program->free_count--;
        program->next_reused = entity + 1;
        qc_clear_entity(qc, entity);
    } else if (!qc_set_entity_count(qc, entity + 1)) {
        qc_fault(qc, "is past the limit of %u entities", (unsigned)qc->max_entities);
        entity = 0;
    }
    qc_return_entity(qc, entity);
}

static void remove_entity(Qc *qc, void *owner)
{
    MenuProgram *program = ((MenuQc *)owner)->program;
    const QcEntity entity = qc_arg_entity(qc, 0);
    if (entity && !program->is_free[entity]) {
        program->is_free[entity] = true;
        program->free_count++;
    }
}

/* Without a second entity, it makes one. */
static void copyentity(Qc *qc, void *menu)
{
    const QcEntity from = qc_arg_entity(qc, 0);
    if (qc->argument_count > 1)
        qc_return_entity(qc, qc_arg_entity(qc, 1));
    else
        spawn(qc, menu);
    qc_spend(qc, qc->entity_words);
    memmove(qc_entity(qc, qc_result(qc)->entity), qc_entity(qc, from), qc->entity_words * sizeof(QcWord));
}

static const QcBuiltinSpec builtins[] = {
    {0, "spawn", spawn}, {0, "remove", remove_entity}, {0, "copyentity", copyentity}};

const QcBuiltinTable menuqc_entities = {"A menu's entities", QC_SPECS(builtins)};
