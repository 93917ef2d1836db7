#include "engine/catalog/installs/pairs.h"

#include "engine/base/encoding.h"
#include "engine/files/disk.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE_BYTES = 16 << 20, HEX_DIGITS = 4 };

/* `at` follows an opening quote. Ends the string with a NUL, and returns what follows its closing one. */
static char *unescape(char *at)
{
    char *out = at;
    while (*at && *at != '"') {
        if (*at != '\\' || !at[1]) {
            *out++ = *at++;
        } else if (at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= HEX_DIGITS) {
            const char digits[HEX_DIGITS + 1] = {at[2], at[3], at[4], at[5]};
            out += encoding_write_utf8(out, (uint32_t)strtoul(digits, NULL, 16));
            at += 2 + HEX_DIGITS;
        } else {
            *out++ = (char)(at[1] == 'n' || at[1] == 't' ? ' ' : at[1]);
            at += 2;
        }
    }
    at += *at != '\0';
    *out = '\0';
    return at;
}

void pairs_read(char *text, void (*visit)(void *user, const char *key, const char *value), void *user)
{
    const char *key = NULL;
    while (*text) {
        const char letter = *text++;
        if (letter == '"') {
            const char *string = text;
            text = unescape(text);
            if (key)
                visit(user, key, string);
            key = key ? NULL : string;
        } else if (strchr("{}[],", letter)) {
            key = NULL;
            if (letter == '}')
                visit(user, "", "");
        }
    }
}

char *pairs_load(const char *folder, const char *name, Arena *arena)
{
    char path[PATH_SIZE];
    DiskInfo info;
    Bytes file;
    Error ignored;
    if (!folder || !disk_resolve(path, folder, name) || !disk_stat(path, &info) || info.size > LARGEST_FILE_BYTES ||
        !disk_read(path, arena, &file, &ignored))
        return NULL;
    return encoding_clean_text(file, arena);
}
