#include "engine/server/snapshot.h"

#include "engine/qclib/qclib.h"
#include "engine/server/level.h"
#include "engine/world/visibility.h"

#include <string.h>

static size_t reserved_bodies_size(const Level *level)
{
    return (size_t)level->info.max_clients * level->qc->entity_words * sizeof(QcWord);
}

void snapshot_take(const Level *level, Writer *out)
{
    qc_write_snapshot(level->qc, out);
    writer_put_sparse(out, &level->sim, offsetof(Simulation, entities));
    writer_put(out, level->reserved_bodies, reserved_bodies_size(level));
    qclib_write_snapshot(level->qclib, out);
    writer_put(out, level->sim.entities, level->qc->entity_count * sizeof *level->sim.entities);
    entity_world_write_snapshot(&level->world, out);
}

void snapshot_restore(Level *level, Bytes snapshot)
{
    Reader in = reader_over(snapshot);
    const size_t former_count = level->qc->entity_count;
    qc_read_snapshot(level->qc, &in);
    if (level->qc->faulted)
        return;
    reader_copy_sparse(&in, &level->sim, offsetof(Simulation, entities));
    reader_copy(&in, level->reserved_bodies, reserved_bodies_size(level));
    qclib_read_snapshot(level->qclib, &in);
    memset(level->sim.entities, 0, former_count * sizeof *level->sim.entities);
    reader_copy(&in, level->sim.entities, level->qc->entity_count * sizeof *level->sim.entities);
    entity_world_read_snapshot(&level->world, former_count, &in);
    visibility_row(level->info.bsp, level->sim.check.leaf, level->check_pvs);
}
