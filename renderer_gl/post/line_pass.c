#include "renderer_gl/post/line_pass.h"

#include "renderer_gl/gpu/attributes.h"

typedef struct {
    Vec3 position;
    Colour colour;
} LineVertex;

static const Attribute attributes[] = {
    {0, 3, GL_FLOAT, offsetof(LineVertex, position)},
    {1, 4, GL_UNSIGNED_BYTE, offsetof(LineVertex, colour), true},
};
static const VertexLayout layout = LAYOUT_OF(LineVertex, attributes, false);

typedef struct {
    GLuint vertex_array;
    size_t offset;
    size_t hidden_by_walls, through_walls; /* vertices, in that order */
} LinePass;

static const Shader line_shader = {"line.vert", "line.frag"};

static bool create(void *self, Gpu *gpu, Error *error)
{
    LinePass *pass = self;
    attributes_enable(gpu, &pass->vertex_array, &layout);
    return true;
}

static void destroy(void *self, Gpu *gpu)
{
    LinePass *pass = self;
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

static size_t write_lines(const Scene *scene, bool through_walls, LineVertex *vertices)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->lines.count; i++) {
        const SceneLine *line = &scene->lines.items[i];
        if (line->through_walls == through_walls) {
            vertices[count++] = (LineVertex){line->from, line->colour};
            vertices[count++] = (LineVertex){line->to, line->colour};
        }
    }
    return count;
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    LinePass *pass = self;
    const size_t size = 2 * frame->scene->lines.count * sizeof(LineVertex);
    LineVertex *vertices = size > 0 ? stream_add(&frame->stream, size, 16, &pass->offset) : NULL;
    pass->hidden_by_walls = vertices ? write_lines(frame->scene, false, vertices) : 0;
    pass->through_walls = vertices ? write_lines(frame->scene, true, vertices + pass->hidden_by_walls) : 0;
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    const LinePass *pass = self;
    if (stage != STAGE_EFFECTS || pass->hidden_by_walls + pass->through_walls == 0 ||
        !program_use(gpu, &line_shader, frame->variant & VARIANT_GAMMA))
        return;
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    gpu_set_state(gpu, (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_TEST});
    gpu_draw_arrays(gpu, GL_LINES, 0, pass->hidden_by_walls, 1);
    gpu_set_state(gpu, (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_IGNORE});
    gpu_draw_arrays(gpu, GL_LINES, pass->hidden_by_walls, pass->through_walls, 1);
}

const PassType line_pass = {
    .size = sizeof(LinePass),
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .draw = draw,
};
