/* Copies what the library holds for a program between its calls. */
#include "engine/base/text.h"
#include "engine/qclib/library.h"

static void write_file(const DataFile *file, Writer *out)
{
    writer_text(out, file->name);
    writer_u32(out, (uint32_t)file->position);
    writer_u8(out, file->writable);
    writer_u8(out, file->replaces);
    writer_put_sized(out, writer_bytes(&file->text));
    out->failed |= file->text.failed;
}

void qclib_write_snapshot(const QcLib *lib, Writer *out)
{
    qclib_write_lists(lib, out);
    writer_u8(out, 0);
    writer_text(out, lib->command);
    writer_put_sized(out, writer_bytes(&lib->token_texts));
    writer_put_sized(out, (Bytes){(const uint8_t *)lib->tokens.items, lib->tokens.count * sizeof(Token)});
    for (size_t slot = 0; slot < MOST_OPEN_FILES; slot++)
        write_file(&lib->files[slot], out);
}

static bool read_bytes(Reader *in, Writer *into)
{
    const Bytes bytes = reader_take_sized(in);
    writer_clear(into);
    if (bytes.size > 0)
        writer_put(into, bytes.data, bytes.size);
    return !into->failed;
}

static bool read_file(Reader *in, DataFile *file)
{
    text_copy(file->name, sizeof file->name, reader_text(in));
    file->position = reader_u32(in);
    file->writable = reader_u8(in);
    file->replaces = reader_u8(in);
    writer_free(&file->text);
    return read_bytes(in, &file->text);
}

static bool read_tokens(Reader *in, QcLib *lib)
{
    const bool has_texts = read_bytes(in, &lib->token_texts);
    Reader tokens = reader_over(reader_take_sized(in));
    lib->tokens.count = 0;
    for (Token token; has_texts && reader_remaining(&tokens) > 0;) {
        reader_copy(&tokens, &token, sizeof token);
        if (!array_push(&lib->tokens, token))
            return false;
    }
    return has_texts;
}

void qclib_read_snapshot(QcLib *lib, Reader *in)
{
    qclib_forget_lists(lib);
    qclib_read_lists(lib, reader_text(in));
    text_copy(lib->command, sizeof lib->command, reader_text(in));
    bool is_whole = read_tokens(in, lib);
    for (size_t slot = 0; slot < MOST_OPEN_FILES; slot++)
        is_whole &= read_file(in, &lib->files[slot]);
    if (!is_whole)
        qc_fault(lib->qc, "out of memory");
}

void qclib_set_replaying(QcLib *lib, bool replaying)
{
    lib->is_replaying = replaying;
}
