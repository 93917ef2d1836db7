#include "renderer_gl/gpu/program.h"

#include "engine/base/text.h"
#include "engine/base/writer.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INCLUDES = 16, INFO_LOG_SIZE = 2048 };

typedef struct {
    const ShaderFile *own_files;
    Writer text;
    const ShaderFile *files[MAX_INCLUDES]; /* a file's place here is its number in the driver's messages */
    size_t file_count;
} Source;

static const ShaderFile *find_file(const ShaderFile *files, const char *name, size_t length)
{
    for (const ShaderFile *file = files; file && file->name; file++)
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0)
            return file;
    return NULL;
}

static void add_file(Source *source, const char *name, size_t name_length)
{
    static const char directive[] = "#include \"";
    const ShaderFile *file = find_file(source->own_files, name, name_length);
    file = file ? file : find_file(shader_files, name, name_length);
    for (size_t i = 0; i < source->file_count; i++)
        if (source->files[i] == file)
            return;
    if (!file || source->file_count == MAX_INCLUDES) {
        writer_format(&source->text, "#error cannot include %.*s\n", (int)name_length, name);
        return;
    }
    const size_t number = source->file_count++;
    source->files[number] = file;
    writer_format(&source->text, "#line 1 %zu\n", number);
    const char *line = (const char *)file->text;
    for (size_t line_number = 1; *line; line_number++) {
        const size_t length = strcspn(line, "\n");
        if (text_starts(line, directive)) {
            const char *included = line + strlen(directive);
            add_file(source, included, strcspn(included, "\"\n"));
            writer_format(&source->text, "#line %zu %zu\n", line_number + 1, number);
        } else {
            /* Some compilers refuse letters outside ASCII even in a comment. */
            const char *comment = strstr(line, "//");
            writer_put(&source->text, line, comment ? size_min(length, (size_t)(comment - line)) : length);
            writer_u8(&source->text, '\n');
        }
        line += length + (line[length] != '\0');
    }
}

static void add_switches(Source *source, const Program *program)
{
    static const char *const shared[] = {"FOG", "GAMMA", "OIT", "DITHER", "BLOOM", "MULTISAMPLED", "GLOWING"};
    for (size_t bit = 0; bit < SHADER_SWITCHES + COUNT_OF(shared); bit++) {
        const char *name = bit < SHADER_SWITCHES ? program->shader->switches[bit] : shared[bit - SHADER_SWITCHES];
        if (name)
            writer_format(&source->text, "#define %s %u\n", name, (unsigned)(program->variant >> bit & 1));
    }
}

static Source source_of(const Program *program, const char *name)
{
    Source source = {program->own_files};
    writer_format(&source.text, "#version 330 core\n");
    add_switches(&source, program);
    add_file(&source, name, strlen(name));
    return source;
}

static GLuint attach_stage(const Program *program, GLenum kind, const char *name)
{
    Source source = source_of(program, name);
    const char *text = writer_as_text(&source.text);
    const GLuint stage = glCreateShader(kind);
    glShaderSource(stage, 1, &text, NULL);
    glCompileShader(stage);
    glAttachShader(program->name, stage);
    writer_free(&source.text);
    return stage;
}

/* Queries no status, since that would wait for the driver's compiler threads. */
static void start_build(Gpu *gpu, Program *program)
{
    const Shader *shader = program->shader;
    gpu->stats.total_shaders_compiled++;
    program->queued = false;
    program->name = glCreateProgram();
    program->stages[0] = attach_stage(program, GL_VERTEX_SHADER, shader->vertex);
    if (shader->fragment)
        program->stages[1] = attach_stage(program, GL_FRAGMENT_SHADER, shader->fragment);
    GLsizei captured = 0;
    while (captured < SHADER_FEEDBACK && shader->feedback[captured])
        captured++;
    if (captured > 0)
        glTransformFeedbackVaryings(program->name, captured, shader->feedback, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program->name);
}

static void explain_failure(Gpu *gpu, const Program *program)
{
    char reason[INFO_LOG_SIZE] = "";
    const char *const names[] = {program->shader->vertex, program->shader->fragment};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        GLint compiled = GL_FALSE;
        glGetShaderiv(program->stages[i], GL_COMPILE_STATUS, &compiled);
        if (compiled)
            continue;
        glGetShaderInfoLog(program->stages[i], sizeof reason, NULL, reason);
        log_error(&gpu->log, "%s (variant 0x%X) does not compile: %s", names[i], (unsigned)program->variant, reason);
        Source source = source_of(program, names[i]);
        for (size_t file = 0; file < source.file_count; file++)
            log_info(&gpu->log, "  file %zu is %s", file, source.files[file]->name);
        writer_free(&source.text);
        return;
    }
    glGetProgramInfoLog(program->name, sizeof reason, NULL, reason);
    log_error(&gpu->log, "%s (variant 0x%X) does not link: %s", names[0], (unsigned)program->variant, reason);
}

static void drop_stages(Program *program)
{
    for (size_t i = 0; i < COUNT_OF(program->stages); i++) {
        if (program->stages[i])
            glDetachShader(program->name, program->stages[i]);
        glDeleteShader(program->stages[i]);
        program->stages[i] = 0;
    }
}

static void bind_block(GLuint program, const char *name, GLuint binding)
{
    const GLuint index = glGetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX)
        glUniformBlockBinding(program, index, binding);
}

static void make_current(Gpu *gpu, GLuint program)
{
    if (gpu->program != program)
        glUseProgram(program);
    gpu->program = program;
}

static void finish_build(Gpu *gpu, Program *program)
{
    const Shader *shader = program->shader;
    GLint linked = GL_FALSE;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked)
        explain_failure(gpu, program);
    drop_stages(program);
    if (!linked) {
        glDeleteProgram(program->name);
        program->name = 0;
        gpu->stats.total_driver_errors++;
        return;
    }
    make_current(gpu, program->name);
    bind_block(program->name, "Frame", 0);
    for (GLuint i = 0; i < SHADER_BLOCKS && shader->blocks[i]; i++)
        bind_block(program->name, shader->blocks[i], FIRST_OWN_BLOCK + i);
    for (GLint unit = 0; unit < GPU_TEXTURE_UNITS; unit++)
        if (shader->samplers[unit])
            glUniform1i(glGetUniformLocation(program->name, shader->samplers[unit]), unit);
    for (int i = 0; i < SHADER_UNIFORMS; i++)
        program->uniforms[i] = shader->uniforms[i] ? glGetUniformLocation(program->name, shader->uniforms[i]) : -1;
}

static Program *find_or_queue(Gpu *gpu, const Shader *shader, uint32_t variant)
{
    for (size_t i = gpu->programs.count; i-- > 0;) {
        Program *program = gpu->programs.items[i];
        if (program->variant == variant && program->shader == shader)
            return program;
    }
    Program *program = calloc(1, sizeof *program);
    if (!program || !array_push(&gpu->programs, program)) {
        free(program);
        return NULL;
    }
    program->shader = shader;
    program->variant = variant;
    program->own_files = gpu->own_shaders;
    program->queued = true;
    return program;
}

const Program *program_use(Gpu *gpu, const Shader *shader, uint32_t variant)
{
    Program *program = find_or_queue(gpu, shader, variant);
    if (program && program->queued)
        start_build(gpu, program);
    if (program && program->stages[0])
        finish_build(gpu, program);
    /* A modder's shader may fail in a variant that was not in use when it was taken. */
    if (program && program->name == 0 && program->own_files) {
        program->own_files = NULL;
        start_build(gpu, program);
        finish_build(gpu, program);
    }
    if (!program || program->name == 0)
        return NULL;
    make_current(gpu, program->name);
    return program;
}

/* NVIDIA's driver caches a program only once its status has been queried, so even those that no frame uses are
 * finished. One is not left current, since that driver would complain of its unbound textures. Returns whether the
 * driver was done. */
static bool finish_if_done(Gpu *gpu, const Program *program)
{
    GLint done = GL_TRUE;
    if (gpu->extensions.compiles_in_parallel)
        glGetProgramiv(program->name, EXTENSION_COMPLETION_STATUS, &done);
    if (done && program_use(gpu, program->shader, program->variant))
        program_use_none(gpu);
    return done;
}

void program_start(Gpu *gpu, const Shader *shader, uint32_t variant)
{
    Program *program = find_or_queue(gpu, shader, variant);
    if (program && program->queued) {
        start_build(gpu, program);
        finish_if_done(gpu, program);
    }
}

void program_warm(Gpu *gpu, const Shader *shader, uint32_t variant)
{
    find_or_queue(gpu, shader, variant);
}

/* NVIDIA's threads do only the middle of the work: to start or to finish a program that is not in its cache takes the
 * caller 2 to 20 ms. So a frame does one or the other, once. */
void program_continue_warming(Gpu *gpu)
{
    for (size_t i = 0; i < gpu->programs.count; i++) {
        if (gpu->programs.items[i]->stages[0]) {
            finish_if_done(gpu, gpu->programs.items[i]);
            return;
        }
    }
    for (size_t i = 0; i < gpu->programs.count; i++) {
        Program *program = gpu->programs.items[i];
        if (!program->queued)
            continue;
        start_build(gpu, program);
        if (!finish_if_done(gpu, program))
            return;
    }
}

bool program_is_outdated(const Gpu *gpu, const Program *program)
{
    Program fresh = *program;
    fresh.own_files = gpu->own_shaders;
    const char *const names[] = {program->shader->vertex, program->shader->fragment};
    bool outdated = false;
    for (size_t i = 0; i < COUNT_OF(names) && names[i] && !outdated; i++) {
        Source old = source_of(program, names[i]), now = source_of(&fresh, names[i]);
        outdated = !text_equal(writer_as_text(&old.text), writer_as_text(&now.text));
        writer_free(&old.text);
        writer_free(&now.text);
    }
    return outdated;
}

void program_use_none(Gpu *gpu)
{
    make_current(gpu, 0);
}

void program_free_all(Gpu *gpu)
{
    program_use_none(gpu);
    for (size_t i = 0; i < gpu->programs.count; i++) {
        drop_stages(gpu->programs.items[i]);
        glDeleteProgram(gpu->programs.items[i]->name);
        free(gpu->programs.items[i]);
    }
    array_free(&gpu->programs);
}
