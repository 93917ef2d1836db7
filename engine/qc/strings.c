/* A string of 0 or more is an offset into the program's own. Counting down from -1 come the temporaries,
 * and then the slots of those that are kept or allocated. */
#include "engine/base/text.h"
#include "engine/qc/machine.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STRING_MEBIBYTES = 256, STRING_OVERHEAD = 48 };
enum { STEPS_A_TEMPORARY = 64 }; /* for qc_spend: most temporaries are formatted first */

static QcString string_of_slot(uint32_t slot)
{
    return -1 - (QcString)(QC_TEMPORARY_STRINGS + slot);
}

const char *qc_text(const Qc *qc, QcString string)
{
    const Machine *machine = const_machine_of(qc);
    if (string >= 0)
        return (size_t)string < machine->progs.string_size ? machine->progs.strings + string : "";
    const size_t index = (size_t)(-1 - string);
    if (index < QC_TEMPORARY_STRINGS)
        return machine->temporaries[index];
    const size_t slot = index - QC_TEMPORARY_STRINGS;
    return slot < machine->strings.count && machine->strings.items[slot].text ? machine->strings.items[slot].text : "";
}

QcString qc_string_temporary(Qc *qc, const char *text)
{
    Machine *machine = machine_of(qc);
    const uint32_t index = (uint32_t)(machine->next_temporary++ % QC_TEMPORARY_STRINGS);
    const size_t length = size_min(strlen(text), QC_TEMPORARY_SIZE - 1);
    qc_spend(qc, STEPS_A_TEMPORARY + length);
    memmove(machine->temporaries[index], text, length); /* the text may be the very one that it replaces */
    machine->temporaries[index][length] = '\0';
    return -1 - (QcString)index;
}

static bool reserve_bytes(Machine *machine, const char *text)
{
    const size_t length = strlen(text);
    if (length > PROGS_MAX_STRING_LENGTH) {
        qc_fault(&machine->qc, "a string is longer than the limit of %d bytes", PROGS_MAX_STRING_LENGTH);
        return false;
    }
    qc_spend(&machine->qc, length);
    machine->string_bytes += length + STRING_OVERHEAD;
    if (machine->string_bytes <= (size_t)MAX_STRING_MEBIBYTES << 20)
        return true;
    qc_fault(&machine->qc, "strings take more than the limit of %d MiB", MAX_STRING_MEBIBYTES);
    return false;
}

static QcString out_of_memory(Qc *qc)
{
    qc_fault(qc, "out of memory");
    return 0;
}

QcString qc_string_keep(Qc *qc, const char *text)
{
    Machine *machine = machine_of(qc);
    uint32_t slot;
    machine->kept_strings.exact_case = true;
    if (name_map_find(&machine->kept_strings, text, &slot))
        return string_of_slot(slot);
    if (!reserve_bytes(machine, text))
        return 0;
    slot = (uint32_t)machine->strings.count;
    const char *copy = arena_copy_text(&machine->arena, text);
    if (!copy || !array_push(&machine->strings, (DynamicString){.text = copy}) ||
        !name_map_set(&machine->kept_strings, copy, slot))
        return out_of_memory(qc);
    return string_of_slot(slot);
}

QcString qc_string_allocate(Qc *qc, const char *text)
{
    Machine *machine = machine_of(qc);
    if (!reserve_bytes(machine, text))
        return 0;
    const bool reuse = machine->free_strings.count > 0;
    if (!reuse && !array_add(&machine->strings, 1))
        return out_of_memory(qc);
    const uint32_t slot =
        reuse ? machine->free_strings.items[--machine->free_strings.count] : (uint32_t)machine->strings.count - 1;
    char *copy = text_duplicate(text);
    machine->strings.items[slot] = (DynamicString){copy, copy};
    return copy ? string_of_slot(slot) : out_of_memory(qc);
}

void qc_string_free(Qc *qc, QcString string)
{
    Machine *machine = machine_of(qc);
    if (string > string_of_slot(0))
        return;
    const uint32_t slot = (uint32_t)(string_of_slot(0) - string);
    if (slot >= machine->strings.count || !machine->strings.items[slot].allocation)
        return;
    DynamicString *made = &machine->strings.items[slot];
    machine->string_bytes -= strlen(made->text) + STRING_OVERHEAD;
    free(made->allocation);
    *made = (DynamicString){0};
    (void)array_push(&machine->free_strings, slot); /* on failure, the slot is merely not used again */
}

typedef enum { SLOT_FREE, SLOT_KEPT, SLOT_ALLOCATED } SlotKind;

/* The pages of the others have never been touched. */
static size_t count_used_temporaries(const Machine *machine)
{
    return machine->next_temporary < QC_TEMPORARY_STRINGS ? (size_t)machine->next_temporary : QC_TEMPORARY_STRINGS;
}

static void read_temporaries(Machine *machine, Reader *in)
{
    const size_t former_count = count_used_temporaries(machine);
    reader_copy(in, &machine->next_temporary, sizeof machine->next_temporary);
    const size_t count = count_used_temporaries(machine);
    for (size_t i = 0; i < size_max(count, former_count); i++)
        text_copy(machine->temporaries[i], QC_TEMPORARY_SIZE, i < count ? reader_text(in) : "");
}

void machine_write_strings(const Machine *machine, Writer *out)
{
    writer_put(out, &machine->next_temporary, sizeof machine->next_temporary);
    for (size_t i = 0; i < count_used_temporaries(machine); i++)
        writer_text(out, machine->temporaries[i]);
    writer_u32(out, (uint32_t)machine->string_bytes);
    writer_u32(out, (uint32_t)machine->free_strings.count);
    for (size_t i = 0; i < machine->free_strings.count; i++)
        writer_u32(out, machine->free_strings.items[i]);
    writer_u32(out, (uint32_t)machine->strings.count);
    for (size_t i = 0; i < machine->strings.count; i++) {
        const DynamicString *made = &machine->strings.items[i];
        writer_u8(out, made->allocation ? SLOT_ALLOCATED : made->text ? SLOT_KEPT : SLOT_FREE);
        writer_text(out, made->text ? made->text : "");
    }
}

/* A kept string that the slot still holds keeps its copy, so that restoring again and again does not grow the arena. */
static bool read_slot(Machine *machine, uint32_t slot, Reader *in)
{
    const SlotKind kind = reader_u8(in);
    const char *text = reader_text(in);
    DynamicString *made = &machine->strings.items[slot];
    const char *kept = made->text && !made->allocation && text_equal(made->text, text) ? made->text : NULL;
    free(made->allocation);
    *made = (DynamicString){0};
    if (kind == SLOT_ALLOCATED)
        made->text = made->allocation = text_duplicate(text);
    else if (kind == SLOT_KEPT)
        made->text = kept ? kept : arena_copy_text(&machine->arena, text);
    if (kind == SLOT_KEPT && made->text)
        return name_map_set(&machine->kept_strings, made->text, slot);
    return kind == SLOT_FREE || made->text;
}

void machine_read_strings(Machine *machine, Reader *in)
{
    read_temporaries(machine, in);
    machine->string_bytes = reader_u32(in);

    bool ok = true;
    machine->free_strings.count = 0;
    for (uint32_t left = reader_u32(in); left > 0; left--) {
        const uint32_t slot = reader_u32(in);
        ok &= array_push(&machine->free_strings, slot);
    }
    const uint32_t count = reader_u32(in);
    while (machine->strings.count > count)
        free(machine->strings.items[--machine->strings.count].allocation);
    name_map_free(&machine->kept_strings);
    ok = ok && array_extend(&machine->strings, count);
    for (uint32_t slot = 0; ok && slot < count; slot++)
        ok = read_slot(machine, slot, in);
    if (!ok) {
        machine->free_strings.count = 0;
        out_of_memory(&machine->qc);
    }
}

bool machine_view_strings(Machine *view, Reader *in)
{
    view->temporaries = calloc(QC_TEMPORARY_STRINGS, QC_TEMPORARY_SIZE);
    if (!view->temporaries)
        return false;
    read_temporaries(view, in);
    view->string_bytes = reader_u32(in);
    reader_skip(in, reader_u32(in) * sizeof *view->free_strings.items);
    const size_t count = reader_u32(in);
    if (!array_extend(&view->strings, count))
        return false;
    for (size_t slot = 0; slot < count; slot++) {
        reader_skip(in, 1);
        view->strings.items[slot].text = reader_text(in);
    }
    return true;
}

void machine_free_strings(Machine *machine)
{
    for (size_t i = 0; i < machine->strings.count; i++)
        free(machine->strings.items[i].allocation);
    array_free(&machine->strings);
    array_free(&machine->free_strings);
    name_map_free(&machine->kept_strings);
    free(machine->temporaries);
}
