#include "renderer_gl/models/skinning.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/world/pose.h"
#include "engine/world/skin.h"

enum { MOST_JOBS = 64, VERTICES_WORTH_A_JOB = 16384, MOST_BYTES = 1 << 30 };

static const Shader palette_shader = {"joint_palette.vert", .samplers = {"poses"}, .uniforms = {"joint_count"},
                                      .feedback = {"row_x", "row_y", "row_z"}};

static const Attribute request_attributes[] = {
    {0, 2, GL_UNSIGNED_INT, offsetof(CyclePoint, previous)},
    {1, 1, GL_FLOAT, offsetof(CyclePoint, blend)},
};
static const VertexLayout request_layout = LAYOUT_OF(CyclePoint, request_attributes, true);

static const Attribute skinned_attributes[] = {
    {0, 3, GL_FLOAT, offsetof(SkinnedVertex, position)},
    {2, 3, GL_FLOAT, offsetof(SkinnedVertex, normal)},
};
static const VertexLayout skinned_layout = LAYOUT_OF(SkinnedVertex, skinned_attributes, false);

size_t skinning_block_size(const Gpu *gpu)
{
    return gpu->limits.uniform_block_bytes >= SKINNING_WIDE_BLOCK ? SKINNING_WIDE_BLOCK : SKINNING_NARROW_BLOCK;
}

static size_t palette_size(const StoredModel *stored)
{
    return stored->model->skeletal->joint_count * sizeof(JointMatrix);
}

bool skinning_is_forced_to_cpu(const ModelSettings *settings)
{
    return settings->skinning && text_equal_fold(settings->skinning, "cpu");
}

bool skinning_uses_gpu(const Gpu *gpu, const StoredModel *stored, const ModelSettings *settings)
{
    return stored->poses && palette_size(stored) + (size_t)gpu->limits.uniform_alignment <= skinning_block_size(gpu) &&
           !skinning_is_forced_to_cpu(settings);
}

void skinning_warm_up(Gpu *gpu)
{
    program_warm(gpu, &palette_shader, 0);
}

void skinning_begin(Skinning *skinning, size_t most)
{
    skinning->posings.count = skinning->for_gpu.count = skinning->for_cpu.count = skinning->table.count = 0;
    skinning->palette_bytes = skinning->vertex_bytes = skinning->window = 0;
    skinning->most = most;
}

/* The table is cleared only in frames that use it. */
static bool open_table(Skinning *skinning)
{
    size_t size = 16;
    while (size < 2 * skinning->most)
        size *= 2;
    return array_reserve(&skinning->for_gpu, skinning->most) && array_reserve(&skinning->for_cpu, skinning->most) &&
           array_extend(&skinning->table, size);
}

static CyclePoint simplest(CyclePoint point)
{
    if (!(point.blend > 0))
        return (CyclePoint){point.previous, point.previous, 0};
    return point.blend >= 1 || point.previous == point.current ? (CyclePoint){point.current, point.current, 0} : point;
}

bool skinning_find(Skinning *skinning, Posing wanted, uint32_t *index)
{
    if (skinning->table.count == 0 && !open_table(skinning))
        return false;
    const CyclePoint point = wanted.point = simplest(wanted.point);
    const uint64_t mixed = (uint64_t)wanted.stored->id.slot << 48 ^ (uint64_t)point.previous << 36 ^
                           (uint64_t)point.current << 24 ^ (uint32_t)(point.blend * (1 << 24));
    const size_t mask = skinning->table.count - 1;
    size_t at = (size_t)random_bits(&(Random){mixed}) & mask;
    for (; skinning->table.items[at]; at = (at + 1) & mask) {
        *index = skinning->table.items[at] - 1;
        const Posing *known = &skinning->posings.items[*index];
        if (known->stored == wanted.stored && known->point.previous == point.previous &&
            known->point.current == point.current && known->point.blend == point.blend)
            return true;
    }
    *index = (uint32_t)skinning->posings.count;
    if (!array_push(&skinning->posings, wanted))
        return false;
    skinning->table.items[at] = *index + 1;
    return true;
}

PosePlace skinning_place(Skinning *skinning, const Gpu *gpu, uint32_t index)
{
    Posing *posing = &skinning->posings.items[index];
    if (!posing->placed && posing->on_gpu) {
        posing->offset = (uint32_t)skinning->palette_bytes;
        skinning->palette_bytes += palette_size(posing->stored);
        skinning->for_gpu.items[skinning->for_gpu.count++] = index;
    } else if (!posing->placed) {
        posing->offset = (uint32_t)skinning->vertex_bytes;
        skinning->vertex_bytes += posing->stored->model->skeletal->vertex_count * sizeof(SkinnedVertex);
        skinning->for_cpu.items[skinning->for_cpu.count++] = index;
    }
    posing->placed = true;
    if (!posing->on_gpu)
        return (PosePlace){posing->offset};
    if (posing->offset < skinning->window ||
        posing->offset + palette_size(posing->stored) > skinning->window + skinning_block_size(gpu))
        skinning->window = posing->offset - posing->offset % (uint32_t)gpu->limits.uniform_alignment;
    return (PosePlace){skinning->window, (posing->offset - skinning->window) / 16};
}

typedef struct {
    const Skinning *skinning;
    uint8_t *vertices;
    size_t jobs, joints;
} SkinWork;

static void skin_some(void *context, size_t job)
{
    const SkinWork *work = context;
    const Skinning *skinning = work->skinning;
    JointMatrix *palette = skinning->scratch.items + job * work->joints;
    for (size_t i = job; i < skinning->for_cpu.count; i += work->jobs) {
        const Posing *posing = &skinning->posings.items[skinning->for_cpu.items[i]];
        pose_palette(posing->stored->model->skeletal, posing->point, palette);
        skin_vertices(posing->stored->model->skeletal, palette, (void *)(work->vertices + posing->offset));
    }
}

/* Worker threads write straight into fresh storage of the driver's. */
static bool skin_on_cpu(Skinning *skinning, Gpu *gpu)
{
    const size_t worthwhile = 1 + skinning->vertex_bytes / sizeof(SkinnedVertex) / VERTICES_WORTH_A_JOB;
    SkinWork work = {skinning, .jobs = size_min(size_min(skinning->for_cpu.count, worthwhile), MOST_JOBS)};
    for (size_t i = 0; i < skinning->for_cpu.count; i++)
        work.joints = size_max(
            work.joints, skinning->posings.items[skinning->for_cpu.items[i]].stored->model->skeletal->joint_count);
    if (!array_reserve(&skinning->scratch, work.jobs * work.joints))
        return false;
    if (skinning->vertex_bytes > skinning->vertex_capacity) {
        skinning->vertex_capacity = skinning->vertex_bytes + skinning->vertex_bytes / 4;
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &skinning->vertices, NULL, skinning->vertex_capacity, GL_STREAM_DRAW);
    }
    glBindBuffer(GL_ARRAY_BUFFER, skinning->vertices);
    work.vertices = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)skinning->vertex_bytes,
                                     GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!work.vertices)
        return false;
    jobs_run(&gpu->jobs, skin_some, &work, work.jobs);
    gpu->stats.bytes_uploaded += skinning->vertex_bytes;
    return glUnmapBuffer(GL_ARRAY_BUFFER);
}

bool skinning_prepare(Skinning *skinning, Gpu *gpu, Frame *frame)
{
    CyclePoint *requests =
        stream_add(&frame->stream, skinning->for_gpu.count * sizeof *requests, 16, &skinning->requests);
    if (!requests || skinning->palette_bytes > MOST_BYTES || skinning->vertex_bytes > MOST_BYTES) {
        skinning->for_gpu.count = 0;
        return false;
    }
    for (size_t i = 0; i < skinning->for_gpu.count; i++)
        requests[i] = skinning->posings.items[skinning->for_gpu.items[i]].point;
    return skinning->for_cpu.count == 0 || skin_on_cpu(skinning, gpu);
}

void skinning_build_palettes(Skinning *skinning, Gpu *gpu, const Frame *frame)
{
    const Program *program = skinning->for_gpu.count > 0 ? program_use(gpu, &palette_shader, 0) : NULL;
    if (!program)
        return;
    /* A bound range must be as long as the block, even at the last palette. */
    const size_t needed = skinning->palette_bytes + skinning_block_size(gpu);
    if (needed > skinning->palette_capacity) {
        skinning->palette_capacity = 2 * needed;
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &skinning->palettes, NULL, skinning->palette_capacity, GL_DYNAMIC_COPY);
    }
    attributes_enable(gpu, &skinning->vertex_array, &request_layout);
    const uint32_t *order = skinning->for_gpu.items;
    for (size_t first = 0, end = 0; first < skinning->for_gpu.count; first = end) {
        const Posing *lead = &skinning->posings.items[order[first]];
        while (end < skinning->for_gpu.count && skinning->posings.items[order[end]].stored == lead->stored)
            end++;
        const uint32_t joints = lead->stored->model->skeletal->joint_count;
        glUniform1i(program->uniforms[0], (GLint)joints);
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, lead->stored->poses, SAMPLER_NEAREST);
        attributes_point(&request_layout, frame->stream.buffer, skinning->requests + first * sizeof(CyclePoint));
        glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, skinning->palettes, lead->offset,
                          (GLsizeiptr)((end - first) * palette_size(lead->stored)));
        attributes_capture(gpu, 0, joints, end - first);
    }
}

void skinning_bind(const Skinning *skinning, Gpu *gpu, const Posing *posing, uint32_t offset)
{
    gpu_bind_vertex_array(gpu, posing->on_gpu ? posing->stored->vertex_array : posing->stored->skinned_array);
    if (posing->on_gpu)
        glBindBufferRange(GL_UNIFORM_BUFFER, FIRST_OWN_BLOCK, skinning->palettes, offset,
                          (GLsizeiptr)skinning_block_size(gpu));
    else
        attributes_point(&skinned_layout, skinning->vertices, offset);
}

void skinning_free(Skinning *skinning, Gpu *gpu)
{
    array_free(&skinning->posings);
    array_free(&skinning->table);
    array_free(&skinning->for_gpu);
    array_free(&skinning->for_cpu);
    array_free(&skinning->scratch);
    gpu_delete_buffer(&skinning->palettes);
    gpu_delete_buffer(&skinning->vertices);
    gpu_delete_vertex_array(gpu, &skinning->vertex_array);
    *skinning = (Skinning){0};
}
