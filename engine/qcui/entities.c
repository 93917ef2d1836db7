/* The builtins that make and remove a program's own entities. Free ones are used again in the order of their removal.
 */
#include "engine/qcui/state.h"

#include <string.h>

/* Game code goes on reading an entity for a moment after it is removed. */
static const double seconds_before_reuse = 0.5;

static void tell(const QcUi *ui, QcEntity entity, QcEntityChange change)
{
    if (ui->desc.hooks.note_entity)
        ui->desc.hooks.note_entity(ui->desc.hooks.user, entity, change);
}

static bool may_reuse(const QcUi *ui, QcEntity entity)
{
    const QcUiHooks *hooks = &ui->desc.hooks;
    return !hooks->reuse_clock || ui->qc->entity_count == ui->qc->max_entities ||
           fabs(hooks->reuse_clock(hooks->user) - ui->freed.items[entity].time) > seconds_before_reuse;
}

QcEntity qcui_spawn(QcUi *ui)
{
    Qc *qc = ui->qc;
    QcEntity entity = ui->first_free;
    qc_spend(qc, qc->entity_words);
    if (entity && may_reuse(ui, entity)) {
        ui->first_free = ui->freed.items[entity].next;
        qc_clear_entity(qc, entity);
    } else {
        entity = qc->entity_count;
        if (!array_extend(&ui->freed, (size_t)entity + 1) || !qc_set_entity_count(qc, entity + 1)) {
            qc_fault(qc, "is past the limit of %u entities", (unsigned)entity);
            return 0;
        }
    }
    ui->desc.is_free[entity] = false;
    tell(ui, entity, QCUI_SPAWNED);
    return qc->faulted ? 0 : entity;
}

void qcui_remove(QcUi *ui, QcEntity entity)
{
    const QcUiHooks *hooks = &ui->desc.hooks;
    if (!entity || ui->desc.is_free[entity])
        return;
    ui->desc.is_free[entity] = true;
    ui->freed.items[entity] = (FreedEntity){0, hooks->reuse_clock ? hooks->reuse_clock(hooks->user) : 0};
    *(ui->first_free ? &ui->freed.items[ui->last_free].next : &ui->first_free) = entity;
    ui->last_free = entity;
    tell(ui, entity, QCUI_REMOVED);
}

static void spawn(Qc *qc, void *ui)
{
    qc_return_entity(qc, qcui_spawn(ui));
}

static void remove_entity(Qc *qc, void *ui)
{
    qcui_remove(ui, qc_arg_entity(qc, 0));
}

/* With no entity to copy to, it spawns one. */
static void copyentity(Qc *qc, void *ui)
{
    const QcEntity from = qc_arg_entity(qc, 0);
    const QcEntity to = qc->argument_count > 1 ? qc_arg_entity(qc, 1) : qcui_spawn(ui);
    qc_spend(qc, qc->entity_words);
    memmove(qc_entity(qc, to), qc_entity(qc, from), qc->entity_words * sizeof(QcWord));
    tell(ui, to, QCUI_OVERWRITTEN);
    qc_return_entity(qc, to);
}

static const QcBuiltinSpec builtins[] = {
    {14, "spawn", spawn}, {15, "remove", remove_entity}, {400, "copyentity", copyentity}};

const QcBuiltinTable qcui_entities = {"Entities", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_COPYENTITY")};
