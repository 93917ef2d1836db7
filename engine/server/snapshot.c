#include "engine/server/snapshot.h"

#include "engine/qclib/qclib.h"
#include "engine/server/level.h"
#include "engine/world/visibility.h"

static size_t reserved_bodies_size(const Level *level)
{
    return (size_t)level->info.max_clients * level->qc->entity_words * sizeof(QcWord);
}

void snapshot_take(const Level *level, Writer *out)
{
    writer_put(out, &level->sim, sizeof level->sim);
    writer_put(out, level->reserved_bodies, reserved_bodies_size(level));
    qclib_write_lists(level->qclib, out);
    writer_u8(out, 0);
    qc_write_snapshot(level->qc, out);
    entity_world_write_snapshot(&level->world, out);
}

void snapshot_restore(Level *level, Bytes snapshot)
{
    Reader in = reader_over(snapshot);
    reader_copy(&in, &level->sim, sizeof level->sim);
    reader_copy(&in, level->reserved_bodies, reserved_bodies_size(level));
    qclib_forget_lists(level->qclib);
    qclib_read_lists(level->qclib, reader_text(&in));
    qc_read_snapshot(level->qc, &in);
    if (!level->qc->faulted)
        entity_world_read_snapshot(&level->world, &in);
    visibility_row(level->info.bsp, level->sim.check.leaf, level->check_pvs);
}
