#include "renderer_gl/gpu/shader_swap.h"

#include "engine/base/text.h"
#include "renderer_gl/gpu/program.h"

#include <string.h>

static const ShaderFile *copy_texts(const ShaderText *texts, size_t count, Arena *arena)
{
    ShaderFile *files = ARENA_NEW(arena, ShaderFile, count + 1);
    for (size_t i = 0; files && i < count; i++) {
        char *name = arena_copy_text(arena, texts[i].name);
        files[i] = (ShaderFile){name, (const unsigned char *)arena_copy_text(arena, texts[i].text)};
        if (!name || !files[i].text)
            return NULL;
        for (; *name; name++)
            *name = text_lower(*name);
    }
    return files;
}

/* Keeps the first line of the compiler's complaint, and the names of the files that it numbers. */
static void hear_complaint(void *user, LogLevel level, const char *text)
{
    Error *error = user;
    char line[ERROR_TEXT_SIZE];
    text += strspn(text, " ");
    text_format(line, sizeof line, "%s%.*s", error->text[0] ? "; " : "", (int)strcspn(text, "\n"), text);
    text_append(error->text, sizeof error->text, line);
    error->kind = ERROR_FORMAT;
}

/* Builds again, into gpu->programs, each of `old` whose source has changed. */
static bool rebuild(Gpu *gpu, const Programs *old, Error *error)
{
    const Log log = gpu->log;
    const uint32_t errors = gpu->stats.total_driver_errors;
    *error = (Error){0};
    gpu->log = (Log){hear_complaint, error};
    for (size_t i = 0; i < old->count && gpu->stats.total_driver_errors == errors; i++)
        if (program_is_outdated(gpu, old->items[i]))
            program_start(gpu, old->items[i]->shader, old->items[i]->variant);
    /* A debugging driver has complained already, but without the names of the files. */
    const uint32_t complaints = gpu->stats.total_driver_errors;
    for (size_t i = 0; i < gpu->programs.count && gpu->stats.total_driver_errors == complaints; i++)
        program_use(gpu, gpu->programs.items[i]->shader, gpu->programs.items[i]->variant);
    const bool built = gpu->stats.total_driver_errors == errors;
    gpu->stats.total_driver_errors = errors;
    gpu->log = log;
    return built && (array_reserve(&gpu->programs, gpu->programs.count + old->count) || error_out_of_memory(error));
}

/* Moves those of `old` that were not built again to gpu->programs. */
static void keep_the_rest(Gpu *gpu, Programs *old)
{
    size_t outdated = 0;
    for (size_t i = 0; i < old->count; i++) {
        Program *program = old->items[i];
        if (program_is_outdated(gpu, program)) {
            old->items[outdated++] = program;
        } else {
            program->own_files = gpu->own_shaders;
            gpu->programs.items[gpu->programs.count++] = program;
        }
    }
    old->count = outdated;
}

bool shader_swap(Gpu *gpu, const ShaderText *texts, size_t count, Error *error)
{
    if (count == 0 && !gpu->own_shaders)
        return true;
    /* NVIDIA's driver would link an empty fragment shader, and draw whatever it likes. */
    for (size_t i = 0; i < count; i++)
        if (!texts[i].text[strspn(texts[i].text, " \t\r\n")])
            return error_set(error, ERROR_FORMAT, "%s is empty", texts[i].name);
    const ShaderFile *const old_files = gpu->own_shaders;
    Programs old = gpu->programs;
    Arena arena = {0};
    gpu->own_shaders = copy_texts(texts, count, &arena);
    gpu->programs = (Programs){0};
    const bool swapped = (gpu->own_shaders || error_out_of_memory(error)) && rebuild(gpu, &old, error);
    if (!swapped) {
        program_free_all(gpu);
        gpu->programs = old;
        gpu->own_shaders = old_files;
        arena_free(&arena);
        return false;
    }
    keep_the_rest(gpu, &old);
    const Programs fresh = gpu->programs;
    gpu->programs = old;
    program_free_all(gpu);
    gpu->programs = fresh;
    arena_free(&gpu->own_shader_arena);
    gpu->own_shader_arena = arena;
    return true;
}
