/* The text files of game code. All lie below the game folder's data/. */
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/qc/entity_text.h"
#include "engine/qclib/library.h"

#include <string.h>

/* So that one program cannot fill memory or the disk. A new file takes a block of the allowance even if it is empty. */
enum { MOST_FILE_BYTES = 16 << 20, ALLOWANCE_BYTES = 64 << 20, BLOCK_BYTES = 4096 };
enum { STEPS_TO_OPEN = 1 << 15, STEPS_TO_WRITE = 1 << 21 }; /* for qc_spend; a write waits for the disk */
enum { STEPS_A_LINE = 16, STEPS_A_FIELD = 16 };
enum { MODE_READ, MODE_APPEND, MODE_WRITE };

static const char folder[] = "data/";

static bool charge(QcLib *lib, const char *name, size_t bytes, Error *error)
{
    if (lib->is_replaying)
        return true;
    if (lib->bytes_written + bytes > ALLOWANCE_BYTES)
        return error_set(error, ERROR_LIMIT, "%s: past the limit of %d MiB written in one level", name,
                         ALLOWANCE_BYTES >> 20);
    lib->bytes_written += bytes;
    return true;
}

static bool load_text(const QcLib *lib, DataFile *file, size_t most_bytes, Error *error)
{
    Arena scratch = {0};
    Bytes bytes = {0};
    const bool read = files_read_part(lib->desc.files, file->name, 0, most_bytes, &scratch, &bytes, error);
    if (read)
        writer_put(&file->text, bytes.data, bytes.size);
    arena_free(&scratch);
    if (read && (file->text.failed || file->text.size > MOST_FILE_BYTES))
        return error_set(error, ERROR_LIMIT, "%s: is past the limit of %d MiB", file->name, MOST_FILE_BYTES >> 20);
    return read;
}

static bool prepare_file(QcLib *lib, DataFile *file, const char *name, int32_t mode, Error *error)
{
    enum { SAVE_START_BYTES = 4096 };
    if (mode == MODE_READ && lib->desc.reads_saves && text_ends_fold(name, ".sav") &&
        files_find(lib->desc.files, name, NULL) && text_copy(file->name, sizeof file->name, name))
        return load_text(lib, file, SAVE_START_BYTES, error);
    if (!text_format(file->name, sizeof file->name, "%s%s", text_starts_fold(name, folder) ? "" : folder, name) ||
        !files_name_is_safe(file->name))
        return error_set(error, ERROR_FORMAT, "%s: is not a plain name inside %s", name, folder);
    if (mode == MODE_READ)
        return load_text(lib, file, MOST_FILE_BYTES + 1, error);
    if (mode != MODE_APPEND && mode != MODE_WRITE)
        return error_set(error, ERROR_UNSUPPORTED, "%s: there is no mode %d", name, mode);
    char path[PATH_SIZE];
    if (!files_write_path(lib->desc.files, file->name, path, error))
        return false;
    file->writable = true;
    if (!files_find(lib->desc.files, file->name, NULL))
        return charge(lib, name, BLOCK_BYTES, error);
    file->replaces = mode == MODE_WRITE;
    return file->replaces || load_text(lib, file, MOST_FILE_BYTES + 1, error);
}

static void forget_file(DataFile *file)
{
    writer_free(&file->text);
    memset(file, 0, sizeof *file);
}

/* Opens the file that the first argument names, or logs why not. */
static bool open_file(Qc *qc, QcLib *lib, DataFile *file, int32_t mode)
{
    Error error;
    const bool opened = prepare_file(lib, file, qc_arg_text(qc, 0), mode, &error);
    qc_spend(qc, STEPS_TO_OPEN + file->text.size + (opened && file->writable ? STEPS_TO_WRITE : 0));
    file->position = file->writable ? file->text.size : 0;
    if (!opened) {
        forget_file(file);
        log_line(&lib->desc.log, error.kind == ERROR_MISSING ? LOG_DEBUG : LOG_WARNING, "fopen: %s", error.text);
    }
    return opened;
}

static void close_file(const QcLib *lib, DataFile *file)
{
    Error error;
    const bool is_cut_short = file->text.failed || (file->replaces && lib->qc->faulted);
    if (file->writable && !is_cut_short && !lib->is_replaying &&
        !files_write(lib->desc.files, file->name, writer_bytes(&file->text), &error))
        log_warning(&lib->desc.log, "fclose: %s", error.text);
    forget_file(file);
}

void qclib_close_files(QcLib *lib)
{
    for (size_t slot = 0; slot < MOST_OPEN_FILES; slot++)
        close_file(lib, &lib->files[slot]);
}

static void open_builtin(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    size_t slot = 0;
    while (slot < MOST_OPEN_FILES && lib->files[slot].name[0])
        slot++;
    if (slot == MOST_OPEN_FILES) {
        qc_spend(qc, STEPS_TO_OPEN);
        log_warning(&lib->desc.log, "fopen: the limit is %d open files", MOST_OPEN_FILES);
    }
    const bool opened = slot < MOST_OPEN_FILES && open_file(qc, lib, &lib->files[slot], qc_arg_int(qc, 1));
    qc_return_float(qc, opened ? (float)slot : -1);
}

/* NULL unless the first argument is an open file. Handles that come from a saved game are not. */
static DataFile *file_argument(const Qc *qc, QcLib *lib)
{
    const uint32_t slot = (uint32_t)qc_arg_int(qc, 0);
    return slot < MOST_OPEN_FILES && lib->files[slot].name[0] ? &lib->files[slot] : NULL;
}

static void close_builtin(Qc *qc, void *lib)
{
    DataFile *file = file_argument(qc, lib);
    if (file)
        close_file(lib, file);
}

/* False at the file's end. */
static bool take_line(Qc *qc, DataFile *file, char line[QC_TEMPORARY_SIZE])
{
    const size_t start = file->position;
    if (start == 0 && text_starts(writer_as_text(&file->text), "\xEF\xBB\xBF"))
        file->position = 3;
    size_t length = 0;
    while (file->position < file->text.size) {
        const char letter = (char)file->text.data[file->position++];
        if (letter == '\n')
            break;
        if (letter != '\r' && length + 1 < QC_TEMPORARY_SIZE)
            line[length++] = letter;
    }
    line[length] = '\0';
    qc_spend(qc, file->position - start);
    return file->position > start;
}

/* An empty line is "", and the file's end the null string. */
static void get_line(Qc *qc, void *lib)
{
    DataFile *file = file_argument(qc, lib);
    char line[QC_TEMPORARY_SIZE];
    qclib_return_optional(qc, file && !file->writable && take_line(qc, file, line) ? line : NULL);
}

/* Writes over what lies at the file's position, and on past its end. `file` may be NULL. */
static void put(Qc *qc, QcLib *lib, DataFile *file, const char *text)
{
    if (!file || !file->writable)
        return;
    const size_t length = strlen(text), over = size_min(length, file->text.size - file->position);
    Error error;
    if (file->position + length > MOST_FILE_BYTES) {
        qc_fault(qc, "fputs: %s: would pass the limit of %d MiB", file->name, MOST_FILE_BYTES >> 20);
    } else if (!charge(lib, file->name, length, &error)) {
        qc_fault(qc, "fputs: %s", error.text);
    } else {
        if (over > 0)
            memcpy(file->text.data + file->position, text, over);
        writer_put(&file->text, text + over, length - over);
        file->position = size_min(file->position + length, file->text.size);
    }
    if (file->text.failed)
        qc_fault(qc, "out of memory");
}

static void put_text(Qc *qc, void *lib)
{
    for (uint32_t i = 1; i < qc->argument_count; i++)
        put(qc, lib, file_argument(qc, lib), qc_arg_text(qc, i));
}

/* It gives the old position. Both are of the type `int`. */
static void seek(Qc *qc, void *lib)
{
    DataFile *file = file_argument(qc, lib);
    qc_result(qc)->bits = file ? (uint32_t)file->position : 0;
    if (file && qc->argument_count > 1)
        file->position = size_min((size_t)int_max((int32_t)qc_parameter(qc, 1)->bits, 0), file->text.size);
}

static void writetofile(Qc *qc, void *lib)
{
    DataFile *file = file_argument(qc, lib);
    const QcEntity entity = qc_arg_entity(qc, 1);
    Writer block = {0};
    if (qclib_is_free(lib, entity))
        writer_format(&block, "{\n}\n");
    else if (file && file->writable)
        qc_write_saved_entity(qc, entity, &block);
    qc_spend(qc, STEPS_A_FIELD * qc->progs->field_definition_count + block.size);
    put(qc, lib, file, writer_as_text(&block));
    if (block.failed)
        qc_fault(qc, "out of memory");
    writer_free(&block);
}

static void buf_loadfile(Qc *qc, void *owner)
{
    QcLib *lib = owner;
    StringList *buffer = qclib_buffer_argument(qc, lib, 1);
    DataFile file = {0};
    const bool opened = buffer && open_file(qc, lib, &file, MODE_READ);
    for (char line[QC_TEMPORARY_SIZE]; opened && !qc->faulted && take_line(qc, &file, line);)
        string_lists_set(qc, &lib->lists, buffer, buffer->strings.count, line);
    forget_file(&file);
    qc_return_float(qc, opened);
}

/* The last two arguments, which may be left out, are the first string and a count. */
static void buf_writefile(Qc *qc, void *lib)
{
    DataFile *file = file_argument(qc, lib);
    const StringList *buffer = qclib_buffer_argument(qc, lib, 1);
    const bool can_write = file && file->writable && buffer;
    const float size = can_write ? (float)buffer->strings.count : 0;
    const size_t first = (size_t)float_clamp(qc_arg_float_or(qc, 2, 0), 0, size);
    const size_t end = (size_t)float_clamp((float)first + qc_arg_float_or(qc, 3, size), 0, size);
    for (size_t i = first; can_write && i < end && !qc->faulted; i++) {
        qc_spend(qc, STEPS_A_LINE);
        if (buffer->strings.items[i]) {
            put(qc, lib, file, buffer->strings.items[i]);
            put(qc, lib, file, "\n");
        }
    }
    qc_return_float(qc, can_write);
}

static const QcBuiltinSpec builtins[] = {
    {110, "fopen", open_builtin},
    {111, "fclose", close_builtin},
    {112, "fgets", get_line},
    {113, "fputs", put_text},
    {0, "fseek", seek},
    {535, "buf_loadfile", buf_loadfile},
    {536, "buf_writefile", buf_writefile},
    {606, "writetofile", writetofile},
};

const QcBuiltinTable qclib_data_files = {"Files", QC_SPECS(builtins), QC_EXTENSIONS("FRIK_FILE")};
