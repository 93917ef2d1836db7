#include "engine/host/net/ban_list.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"

#include <string.h>

enum { LINE_SIZE = 512, MOST_WARNINGS = 5 };

static const char heading[] = "# One ban on each line: an address or a range, a player's key, or both.\n";

void ban_list_free(BanList *list)
{
    writer_free(&list->text);
    array_free(&list->bans);
}

bool ban_take_word(Ban *ban, const char *word)
{
    if (!ban->has_subnet && subnet_parse(word, &ban->subnet)) {
        ban->has_subnet = true;
        return true;
    }
    if (player_id_is_set(ban->player))
        return false;
    ban->player = player_id_parse(word, true);
    return player_id_is_set(ban->player);
}

void ban_write(const Ban *ban, Writer *out)
{
    const bool has_key = player_id_is_set(ban->player);
    writer_format(out, "%s%s%s%s", ban->has_subnet ? subnet_text(ban->subnet).text : "",
                  ban->has_subnet && has_key ? " " : "", has_key ? player_id_text(ban->player).text : "",
                  ban->note[0] ? " # " : "");
    /* A note holds a stranger's name, which must not start a line of its own. */
    for (const char *at = ban->note; *at; at++)
        writer_u8(out, (uint8_t)*at < ' ' ? ' ' : (uint8_t)*at);
}

static bool parse_line(char *line, Ban *ban)
{
    char *note = strchr(line, '#');
    if (note) {
        *note++ = '\0';
        text_copy(ban->note, sizeof ban->note, note + strspn(note, " \t"));
        encoding_drop_stump(ban->note);
    }
    for (char *word = line + strspn(line, " \t"), *next; *word; word = next) {
        char *end = word + strcspn(word, " \t");
        next = end + strspn(end, " \t");
        *end = '\0';
        if (!ban_take_word(ban, word))
            return false;
    }
    return true;
}

static void parse(BanList *list)
{
    const char *text = writer_as_text(&list->text);
    int number = 1, faults = 0;
    list->bans.count = 0;
    for (size_t start = 0; text[start]; number++) {
        char line[LINE_SIZE];
        const size_t length = strcspn(text + start, "\n"), kept = length < sizeof line ? length : sizeof line - 1;
        memcpy(line, text + start, kept);
        line[kept] = '\0';
        Ban ban = {.start = start, .end = start + length + (text[start + length] != '\0')};
        start = ban.end;
        if (!parse_line(line, &ban) && faults++ < MOST_WARNINGS)
            log_warning(&list->log, BAN_LIST_FILE_NAME ":%d: expected an address, a key or both, and then # and a note",
                        number);
        if (!ban.has_subnet && !player_id_is_set(ban.player))
            continue;
        if (list->bans.count == BAN_LIST_MAX_BANS || !array_push(&list->bans, ban)) {
            log_error(&list->log, BAN_LIST_FILE_NAME ":%d: no room for more than %d bans, so the rest are not in force",
                      number, (int)list->bans.count);
            return;
        }
    }
}

static bool read_file(BanList *list, const char *path, Error *error)
{
    if (list->seen.size > BAN_LIST_MAX_BYTES)
        return error_set(error, ERROR_FORMAT, "%s: is larger than %d bytes", path, BAN_LIST_MAX_BYTES);
    Arena arena = {0};
    Bytes file;
    bool truncated = false;
    const bool was_read = disk_read(path, &arena, &file, error);
    const char *text = was_read ? encoding_normalise_newlines(encoding_decode(file, &arena, &truncated, error)) : NULL;
    if (truncated) {
        error_write(error, ERROR_FORMAT, "%s: is not plain text; save it as UTF-8", path);
    } else if (text) {
        writer_clear(&list->text);
        writer_put(&list->text, text, strlen(text));
    } else if (was_read) {
        (void)error_in(error, "%s", path);
    }
    arena_free(&arena);
    return text && !truncated && (!list->text.failed || error_out_of_memory(error));
}

void ban_list_refresh(BanList *list)
{
    char path[PATH_SIZE];
    DiskInfo info = {0};
    if (!*list->user_root || !path_join(path, sizeof path, *list->user_root, BAN_LIST_FILE_NAME))
        return;
    const bool exists = disk_stat(path, &info);
    if (info.size == list->seen.size && !disk_is_older(info, list->seen) && !disk_is_older(list->seen, info))
        return;
    list->seen = info;
    if (!exists)
        writer_clear(&list->text);
    Error error;
    list->unreadable = exists && !read_file(list, path, &error);
    if (list->unreadable)
        log_error(&list->log, "%s", error.text);
    else
        parse(list);
}

bool ban_list_stops(const BanList *list, Address address, PlayerId player)
{
    for (size_t i = 0; i < list->bans.count; i++) {
        const Ban *ban = &list->bans.items[i];
        if ((ban->has_subnet && subnet_contains(ban->subnet, address)) || player_id_equal(ban->player, player))
            return true;
    }
    return false;
}

static bool is_like(const Ban *ban, const Ban *like)
{
    return (!like->has_subnet || (ban->has_subnet && subnet_equal(ban->subnet, like->subnet))) &&
           (!player_id_is_set(like->player) || player_id_equal(ban->player, like->player));
}

static bool write_with(const BanList *list, const Ban *ban, Writer *out, Error *error)
{
    const Bytes text =
        list->text.size ? writer_bytes(&list->text) : (Bytes){(const uint8_t *)heading, sizeof heading - 1};
    writer_put(out, text.data, text.size);
    for (size_t i = 0; i < list->bans.count; i++)
        if (is_like(&list->bans.items[i], ban))
            return true;
    if (text.data[text.size - 1] != '\n')
        writer_u8(out, '\n');
    ban_write(ban, out);
    writer_u8(out, '\n');
    return (list->bans.count < BAN_LIST_MAX_BANS && out->size <= BAN_LIST_MAX_BYTES) ||
           error_set(error, ERROR_FORMAT, BAN_LIST_FILE_NAME " is full: lift a ban, or join some into a range");
}

static bool write_without(const BanList *list, const Ban *like, Writer *out, Error *error)
{
    size_t from = 0;
    for (size_t i = 0; i < list->bans.count; i++) {
        const Ban *ban = &list->bans.items[i];
        if (is_like(ban, like)) {
            writer_put(out, list->text.data + from, ban->start - from);
            from = ban->end;
        }
    }
    if (from == 0)
        return error_set(error, ERROR_MISSING, "there is no such ban; \"banlist\" shows them");
    writer_put(out, list->text.data + from, list->text.size - from);
    return true;
}

static bool store(BanList *list, const Writer *text, Error *error)
{
    char path[PATH_SIZE];
    if (text->failed)
        return error_out_of_memory(error);
    if (!*list->user_root)
        return true;
    if (!path_join(path, sizeof path, *list->user_root, BAN_LIST_FILE_NAME))
        return error_set(error, ERROR_SYSTEM, "%s: the path is too long", *list->user_root);
    if (!disk_write(path, writer_bytes(text), error))
        return false;
    (void)disk_stat(path, &list->seen);
    return true;
}

/* Several servers may share the folder, so the file is read and written under its lock. */
static bool change(BanList *list, bool (*edit)(const BanList *, const Ban *, Writer *, Error *), const Ban *ban,
                   Error *error)
{
    FILE *lock = *list->user_root ? disk_lock(*list->user_root) : NULL;
    ban_list_refresh(list);
    Writer text = {0};
    const bool changed =
        (!list->unreadable || error_set(error, ERROR_FORMAT, BAN_LIST_FILE_NAME " cannot be read; mend it first")) &&
        edit(list, ban, &text, error) && store(list, &text, error);
    disk_unlock(lock);
    writer_free(changed ? &list->text : &text);
    if (changed) {
        list->text = text;
        parse(list);
    }
    return changed;
}

bool ban_list_add(BanList *list, const Ban *ban, Error *error)
{
    return change(list, write_with, ban, error);
}

bool ban_list_remove(BanList *list, const Ban *like, Error *error)
{
    return change(list, write_without, like, error);
}
