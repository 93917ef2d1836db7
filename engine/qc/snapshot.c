/* Copies of a machine's memory. The entities of a large mod fill tens of megabytes that are mostly zeros, so they are
 * packed and unpacked in spans, side by side. A table of where each span ends comes before them. */
#include "engine/base/scalar.h"
#include "engine/qc/machine.h"

#include <stdlib.h>
#include <string.h>

enum { SPAN_BYTES = 512 << 10 };

typedef struct {
    const Qc *qc;
    size_t count, entities; /* of spans, and in each */
    size_t room;            /* for one span, however little of it is zero */
    uint8_t *ends, *packed;
} Spans;

static size_t entity_bytes(const Qc *qc)
{
    return qc->entity_words * sizeof(QcWord);
}

static Spans plan_spans(const Qc *qc)
{
    const size_t entities = size_min(SPAN_BYTES / entity_bytes(qc) + 1, qc->entity_count);
    return (Spans){qc, (qc->entity_count + entities - 1) / entities, entities,
                   entities * writer_sparse_limit(entity_bytes(qc)) + 1};
}

static size_t end_of(const Spans *spans, size_t index)
{
    size_t end;
    memcpy(&end, spans->ends + index * sizeof end, sizeof end);
    return end;
}

static void set_end(const Spans *spans, size_t index, size_t end)
{
    memcpy(spans->ends + index * sizeof end, &end, sizeof end);
}

/* Each span is packed into room of its own, and its end counts from there for now. */
static void pack_span(void *context, size_t first, size_t end)
{
    const Spans *spans = context;
    const size_t index = first / spans->entities;
    Writer out = {spans->packed + index * spans->room, .capacity = spans->room};
    for (size_t entity = first; entity < end; entity++)
        writer_put_sparse(&out, qc_entity(spans->qc, (QcEntity)entity), entity_bytes(spans->qc));
    set_end(spans, index, out.size);
}

static void write_entities(const Qc *qc, Writer *out)
{
    Spans spans = plan_spans(qc);
    spans.ends = writer_make_room(out, spans.count * (sizeof(size_t) + spans.room));
    if (!spans.ends)
        return;
    spans.packed = spans.ends + spans.count * sizeof(size_t);
    jobs_run_spans(&const_machine_of(qc)->jobs, pack_span, &spans, qc->entity_count, spans.entities);
    size_t end = end_of(&spans, 0);
    for (size_t index = 1; index < spans.count; index++) {
        memmove(spans.packed + end, spans.packed + index * spans.room, end_of(&spans, index));
        end += end_of(&spans, index);
        set_end(&spans, index, end);
    }
    out->size = (size_t)(spans.packed - out->data) + end;
}

void qc_write_snapshot(const Qc *qc, Writer *out)
{
    writer_u32(out, qc->entity_count);
    writer_put(out, qc->globals, qc->progs->global_count * sizeof(QcWord));
    machine_write_strings(const_machine_of(qc), out);
    write_entities(qc, out);
    writer_put(out, qc->written, qc->entity_count);
}

static void unpack_span(void *context, size_t first, size_t end)
{
    const Spans *spans = context;
    const size_t index = first / spans->entities;
    Reader in = reader_over((Bytes){spans->packed, end_of(spans, index)});
    reader_skip(&in, index > 0 ? end_of(spans, index - 1) : 0);
    for (size_t entity = first; entity < end; entity++)
        reader_copy_sparse(&in, qc_entity(spans->qc, (QcEntity)entity), entity_bytes(spans->qc));
}

void qc_read_snapshot(Qc *qc, Reader *in)
{
    qc->entity_count = reader_u32(in);
    reader_copy(in, qc->globals, qc->progs->global_count * sizeof(QcWord));
    machine_read_strings(machine_of(qc), in);
    if (qc->faulted)
        return;
    Spans spans = plan_spans(qc);
    spans.ends = (uint8_t *)reader_take(in, spans.count * sizeof(size_t));
    spans.packed = (uint8_t *)reader_take(in, end_of(&spans, spans.count - 1));
    jobs_run_spans(&machine_of(qc)->jobs, unpack_span, &spans, qc->entity_count, spans.entities);
    reader_copy(in, qc->written, qc->entity_count);
}

bool qc_view_snapshot(Qc *view, Reader *in)
{
    Machine *machine = machine_of(view);
    view->globals = ARENA_NEW(&machine->arena, QcWord, view->progs->global_count + VECTOR_OVERHANG);
    view->entities = calloc(view->entity_words + VECTOR_OVERHANG, sizeof(QcWord));
    if (!view->globals || !view->entities)
        return false;
    view->entity_count = reader_u32(in);
    reader_copy(in, view->globals, view->progs->global_count * sizeof(QcWord));
    const bool has_strings = machine_view_strings(machine, in);
    reader_skip(in, plan_spans(view).count * sizeof(size_t));
    return has_strings;
}

void qc_view_next_entity(Qc *view, Reader *in)
{
    reader_copy_sparse(in, view->entities, entity_bytes(view));
}
