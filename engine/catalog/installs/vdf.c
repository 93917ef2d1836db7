#include "engine/catalog/installs/vdf.h"

#include <stddef.h>

/* `at` follows an opening quote. Ends the string with a NUL, and returns what follows its closing quote. */
static char *unescape(char *at)
{
    char *out = at;
    while (*at && *at != '"') {
        at += *at == '\\' && at[1];
        *out++ = *at++;
    }
    at += *at != '\0';
    *out = '\0';
    return at;
}

void vdf_read(char *text, void (*visit)(void *user, const char *key, const char *value), void *user)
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
        } else if (letter == '{' || letter == '}') {
            key = NULL;
        }
    }
}
