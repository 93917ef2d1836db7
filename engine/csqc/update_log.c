#include "engine/csqc/update_log.h"

#include "engine/csqc/program.h"
#include "engine/net/extensions/deltas.h"

#include <string.h>

/* The first two are for one entity, whose updates must fit in a block of a demo. */
enum { MOST_UPDATES = 16, MOST_ENTITY_BYTES = 20 << 10, MOST_BYTES = 16 << 20 };

typedef struct {
    uint32_t reads;
    size_t start, end;
} Update;

void csqc_update_log_free(CsqcUpdateLog *log)
{
    for (size_t number = 0; number < log->entities.count; number++)
        writer_free(&log->entities.items[number]);
    array_free(&log->entities);
}

static size_t list_updates(const Writer *kept, Update updates[MOST_UPDATES + 1])
{
    size_t count = 0;
    for (Reader in = reader_over(writer_bytes(kept)); reader_remaining(&in) > 0; count++) {
        updates[count].start = in.at;
        updates[count].reads = reader_u32(&in);
        reader_take_sized(&in);
        updates[count].end = in.at;
    }
    return count;
}

/* The first stays, since it made the entity and is whole. */
static const Update *choose_least_needed(const Update *updates, size_t count)
{
    for (size_t older = 1; older < count; older++)
        for (size_t newer = older + 1; newer < count; newer++)
            if (updates[older].reads == updates[newer].reads)
                return &updates[older];
    return &updates[1];
}

static void shorten(Writer *kept)
{
    Update updates[MOST_UPDATES + 1];
    size_t count;
    while ((count = list_updates(kept, updates)) > 1 && (count > MOST_UPDATES || kept->size > MOST_ENTITY_BYTES)) {
        const Update *dropped = choose_least_needed(updates, count);
        memmove(kept->data + dropped->start, kept->data + dropped->end, kept->size - dropped->end);
        kept->size -= dropped->end - dropped->start;
        if (kept->size <= MOST_ENTITY_BYTES)
            return;
    }
}

void csqc_update_log_add(CsqcUpdateLog *log, uint32_t number, uint32_t reads, Bytes update)
{
    if (!array_extend(&log->entities, (size_t)number + 1))
        return;
    Writer *kept = &log->entities.items[number];
    kept->failed |= log->bytes > MOST_BYTES && kept->size + update.size >= kept->capacity;
    log->bytes -= kept->capacity;
    writer_u32(kept, reads);
    writer_put_sized(kept, update);
    log->bytes += kept->capacity;
    if (!kept->failed)
        shorten(kept);
}

void csqc_update_log_remove(CsqcUpdateLog *log, uint32_t number)
{
    if (number < log->entities.count)
        writer_clear(&log->entities.items[number]);
}

bool csqc_update_log_restate(void *user, uint32_t *next, Writer *out)
{
    const CsqcProgram *program = csqc_running(user);
    while (program && *next < program->updates.entities.count) {
        const uint32_t number = (*next)++;
        const Writer *kept = &program->updates.entities.items[number];
        if (kept->size == 0 || kept->failed)
            continue;
        writer_u8(out, SVC_CSQC_ENTITIES);
        for (Reader in = reader_over(writer_bytes(kept)); reader_remaining(&in) > 0;) {
            reader_skip(&in, sizeof(uint32_t));
            const Bytes update = reader_take_sized(&in);
            net_write_entry(out, number);
            writer_put(out, update.data, update.size);
        }
        net_write_deltas_end(out);
        return true;
    }
    return false;
}
