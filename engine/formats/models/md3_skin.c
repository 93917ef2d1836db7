/* Parses a .skin file, which names the image for each surface of an MD3. */
#include "engine/formats/models/md3.h"

#include "engine/base/encoding.h"

/* Ends `text` at the first `mark`, and returns what follows that; NULL if there is none. */
static char *cut_at(char *text, const char *mark)
{
    char *found = strstr(text, mark);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(mark);
}

static const char *trim(char *text)
{
    static const char padding[] = " \t\"";
    for (size_t length = strlen(text); length > 0 && strchr(padding, text[length - 1]);)
        text[--length] = '\0';
    return text + strspn(text, padding);
}

bool md3_parse_skin(Bytes file, Arena *arena, SkinFile *skin, Error *error)
{
    char *line = encoding_file_text(file, arena, error);
    size_t most = 1;
    for (const char *at = line; at && *at; at++)
        most += *at == ',';
    SkinLine *lines = ARENA_NEW(arena, SkinLine, most);
    *skin = (SkinFile){lines};
    if (!line || !lines)
        return line && error_out_of_memory(error);
    for (char *next; line; line = next) {
        next = cut_at(line, "\n");
        cut_at(line, "//");
        char *image = cut_at(line, ",");
        const SkinLine pair = {trim(line), image ? trim(image) : ""};
        if (pair.image[0])
            lines[skin->count++] = pair;
    }
    return true;
}
