/* Copies what the builtins remember for a program, so that it can be rewound. */
#include "engine/qcui/state.h"

void qcui_write_snapshot(const QcUi *ui, Writer *out)
{
    writer_u8(out, ui->pointer.is_free);
    writer_put(out, &ui->cursor, sizeof ui->cursor);
    writer_u32(out, ui->first_free);
    writer_u32(out, ui->last_free);
    writer_put_sized(out, (Bytes){(const uint8_t *)ui->freed.items, ui->freed.count * sizeof *ui->freed.items});
}

/* The list only grows, so it has room. */
void qcui_read_snapshot(QcUi *ui, Reader *in)
{
    ui->pointer.is_free = reader_u8(in);
    reader_copy(in, &ui->cursor, sizeof ui->cursor);
    ui->first_free = reader_u32(in);
    ui->last_free = reader_u32(in);
    const size_t size = reader_u32(in);
    if (size > 0)
        reader_copy(in, ui->freed.items, size);
}
