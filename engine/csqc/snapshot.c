#include "engine/csqc/snapshot.h"

#include "engine/base/text.h"
#include "engine/sound/mixer.h"

void csqc_snapshot_take(const CsqcProgram *program, Writer *out)
{
    qc_write_snapshot(program->qc, out);
    qclib_write_snapshot(program->library, out);
    qcui_write_snapshot(program->ui, out);
    entity_world_write_snapshot(&program->world, out);
    for (QcEntity entity = 0; entity < program->qc->entity_count; entity++)
        writer_u32(out, program->slots.items[entity].server_number);
    writer_put(out, &program->random, sizeof program->random);
    writer_put(out, &program->entity_text, sizeof program->entity_text);
    writer_put(out, program->input.offered, sizeof program->input.offered);
    writer_f32(out, program->input.mouse_scale);
    writer_text(out, program->printed);
    writer_u32(out, (uint32_t)program->loops.count);
    writer_u32(out, (uint32_t)program->statics.count);
}

/* Both lists only grow, so they have room. */
static void read_slots(CsqcProgram *program, Reader *in)
{
    for (size_t number = 0; number < program->networked.count; number++)
        program->networked.items[number] = 0;
    for (QcEntity entity = 0; entity < program->slots.count; entity++) {
        const uint32_t number = entity < program->qc->entity_count ? reader_u32(in) : 0;
        program->slots.items[entity] = (CsqcSlot){.server_number = number};
        if (number)
            program->networked.items[number] = entity;
    }
}

static void keep_loops(CsqcProgram *program, size_t count)
{
    const ClientServices *services = program->game->services;
    while (program->loops.count > count) {
        const CsqcLoop *loop = &program->loops.items[--program->loops.count];
        if (loop->sample && services->player == 0)
            mixer_remove_static(services->mixer, loop->sample, loop->origin);
    }
}

void csqc_snapshot_restore(CsqcProgram *program, Bytes snapshot)
{
    Reader in = reader_over(snapshot);
    const size_t former_count = program->qc->entity_count;
    qc_read_snapshot(program->qc, &in);
    if (program->qc->faulted)
        return;
    qclib_read_snapshot(program->library, &in);
    qcui_read_snapshot(program->ui, &in);
    entity_world_read_snapshot(&program->world, former_count, &in);
    read_slots(program, &in);
    reader_copy(&in, &program->random, sizeof program->random);
    reader_copy(&in, &program->entity_text, sizeof program->entity_text);
    reader_copy(&in, program->input.offered, sizeof program->input.offered);
    program->input.mouse_scale = reader_f32(&in);
    text_copy(program->printed, sizeof program->printed, reader_text(&in));
    keep_loops(program, reader_u32(&in));
    program->statics.count = size_min(program->statics.count, reader_u32(&in));
    program->effects.count = program->pending.entities.count = 0;
}
