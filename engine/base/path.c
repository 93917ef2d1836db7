#include "engine/base/path.h"

#include "engine/base/text.h"

#include <string.h>

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

const char *path_leaf(const char *path)
{
    const char *leaf = path;
    for (; *path; path++)
        if (is_slash(*path))
            leaf = path + 1;
    return leaf;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_leaf(path), '.');
    return dot ? dot : path + strlen(path);
}

static bool splice(char *out, size_t size, const char *path, size_t kept, const char *tail)
{
    const bool fits = kept < size;
    if (!fits)
        kept = size - 1;
    memmove(out, path, kept);
    return text_copy(out + kept, size - kept, tail) && fits;
}

bool path_with_extension(char *out, size_t size, const char *path, const char *extension)
{
    return splice(out, size, path, (size_t)(path_extension(path) - path), extension);
}

bool path_folder(char *out, size_t size, const char *path)
{
    const size_t with_slash = (size_t)(path_leaf(path) - path);
    return splice(out, size, path, with_slash > 1 ? with_slash - 1 : with_slash, "");
}

bool path_with_plain_slashes(char *out, size_t size, const char *path)
{
    size_t length = 0;
    for (; *path && length + 1 < size; path++)
        if (!is_slash(*path) || !length || out[length - 1] != '/')
            out[length++] = (char)(is_slash(*path) ? '/' : *path);
    const bool fits = !*path;
    out[length] = '\0';
    return fits;
}

bool path_join(char *out, size_t size, const char *path, const char *name)
{
    const size_t length = strlen(path);
    const char *slash = length && !is_slash(path[length - 1]) ? "/" : "";
    return splice(out, size, path, length, slash) && text_append(out, size, name);
}

const char *const path_sound_extensions[] = {".ogg", ".opus", ".flac", ".mp3", ".wav", NULL};
static const char *const module_extensions[] = {".it", ".s3m", ".xm", ".mod", ".umx", NULL};

bool path_ends_with_any(const char *path, const char *const *extensions)
{
    while (*extensions && !text_ends_fold(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool path_is_music(const char *path)
{
    return path_ends_with_any(path, path_sound_extensions) || path_ends_with_any(path, module_extensions);
}
