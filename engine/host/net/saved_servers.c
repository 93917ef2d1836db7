#include "engine/host/net/saved_servers.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"

#define FILE_NAME "servers.txt"
#define SPACES " \t"

enum { MAX_FILE_BYTES = 1 << 16 };

typedef enum { LINE_FAVOURITE, LINE_RECENT, LINE_EMPTY, LINE_BAD } LineKind;

/* A file that is not there reads as an empty one. */
static char *read_text(char path[PATH_SIZE], const char *user_root, Arena *arena, Error *error)
{
    Bytes file = bytes_of_text("");
    DiskInfo info;
    if (disk_resolve(path, user_root, FILE_NAME) && disk_stat(path, &info)) {
        if (info.size > MAX_FILE_BYTES) {
            error_write(error, ERROR_LIMIT, "%s: is over the limit of %d bytes", path, MAX_FILE_BYTES);
            return NULL;
        }
        if (!disk_read(path, arena, &file, error))
            return NULL;
    }
    char *text = encoding_file_text(file, arena, error);
    if (!text)
        (void)error_in(error, "%s", path);
    return text;
}

static bool pass_word(const char **line, const char *word)
{
    if (!text_starts_fold(*line, word) || strcspn(*line, SPACES) != strlen(word))
        return false;
    *line += strlen(word);
    *line += strspn(*line, SPACES);
    return true;
}

static bool is_blank(const char *text)
{
    text += strspn(text, SPACES);
    return !*text || *text == '#' || text_starts(text, "//");
}

static LineKind parse_line(const char *line, char address[ADDRESS_NAME_SIZE])
{
    if (is_blank(line))
        return LINE_EMPTY;
    line += strspn(line, SPACES);
    const bool is_recent =
        !pass_word(&line, "favourite") && !pass_word(&line, "favorite") && pass_word(&line, "recent");
    const size_t length = strcspn(line, SPACES "\"");
    if (length >= ADDRESS_NAME_SIZE || !is_blank(line + length))
        return LINE_BAD;
    text_copy(address, length + 1, line);
    char host[ADDRESS_NAME_SIZE];
    uint16_t port;
    Error error;
    return !address_split(address, host, &port, &error) ? LINE_BAD : is_recent ? LINE_RECENT : LINE_FAVOURITE;
}

static int limit_of(LineKind kind)
{
    return kind == LINE_RECENT ? MAX_RECENT_SERVERS : MAX_FAVOURITE_SERVERS;
}

void saved_servers_read(const char *user_root, const Log *log, SavedServerVisitor *visit, void *user)
{
    if (!user_root)
        return;
    Arena arena = {0};
    Error error;
    char path[PATH_SIZE], address[ADDRESS_NAME_SIZE];
    char *text = read_text(path, user_root, &arena, &error);
    if (!text)
        log_warning(log, "%s", error.text);
    int counts[LINE_BAD + 1] = {0};
    for (int number = 1; text && *text; number++) {
        const LineKind kind = parse_line(lines_cut(&text), address);
        const int before = counts[kind]++;
        if (kind == LINE_BAD && before == 0)
            log_warning(log, "%s:%d: is not \"favourite HOST[:PORT]\" or \"recent HOST[:PORT]\"", path, number);
        else if (kind <= LINE_RECENT && before == limit_of(kind))
            log_warning(log, "%s:%d: only the first %d servers of this kind are listed", path, number, before);
        else if (kind <= LINE_RECENT && before < limit_of(kind))
            visit(user, address, kind == LINE_FAVOURITE);
    }
    arena_free(&arena);
}

/* The newest recent server comes first among its kind, and the newest favourite last. */
static bool edit(char *text, LineKind kind, const char *address, bool add, Writer *out, Error *error)
{
    bool is_owed = add;
    int others = 0;
    while (*text) {
        char other[ADDRESS_NAME_SIZE];
        const char *line = lines_cut(&text);
        const bool is_same_kind = parse_line(line, other) == kind;
        if (is_same_kind && kind == LINE_RECENT && is_owed) {
            writer_format(out, "recent %s\n", address);
            is_owed = false;
        }
        if (is_same_kind && text_equal_fold(other, address))
            continue;
        others += is_same_kind;
        if (!is_same_kind || kind == LINE_FAVOURITE || others < MAX_RECENT_SERVERS)
            writer_format(out, "%s\n", line);
    }
    if (is_owed && others >= MAX_FAVOURITE_SERVERS)
        return error_set(error, ERROR_LIMIT, FILE_NAME ": has the limit of %d favourites", MAX_FAVOURITE_SERVERS);
    if (is_owed)
        writer_format(out, "%s %s\n", kind == LINE_RECENT ? "recent" : "favourite", address);
    return !out->failed || error_out_of_memory(error);
}

static void change(const char *user_root, const Log *log, LineKind kind, const char *address, bool add)
{
    if (!user_root)
        return;
    Arena arena = {0};
    Writer out = {0};
    Error error;
    char path[PATH_SIZE];
    FILE *lock = disk_lock(user_root);
    char *text = read_text(path, user_root, &arena, &error);
    if (!text || !edit(text, kind, address, add, &out, &error) ||
        !disk_write(path, bytes_of_text(writer_as_text(&out)), &error))
        log_warning(log, "%s", error.text);
    disk_unlock(lock);
    writer_free(&out);
    arena_free(&arena);
}

void saved_servers_add_recent(const char *user_root, const Log *log, const char *address)
{
    change(user_root, log, LINE_RECENT, address, true);
}

void saved_servers_set_favourite(const char *user_root, const Log *log, const char *address, bool is_favourite)
{
    change(user_root, log, LINE_FAVOURITE, address, is_favourite);
}
