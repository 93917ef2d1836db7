#include "renderer_gl/post/film_target.h"

#include "renderer_gl/gpu/program.h"

static const Shader film_shader = {"screen.vert", "film.frag", .samplers = {"picture"}};

static size_t frame_bytes(const FilmTarget *film)
{
    return (size_t)film->planes.width * (size_t)film->planes.height;
}

static bool create_picture(FilmTarget *film, Gpu *gpu, int width, int height)
{
    if (!small_target_fit(&film->picture, gpu, GL_RGBA8, width, height))
        return false;
    glGenRenderbuffers(1, &film->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, film->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, film->depth);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool film_target_create(FilmTarget *film, Gpu *gpu, int width, int height, Error *error)
{
    const int rows = height + height / 2;
    const bool made = int_max(width, rows) <= gpu->limits.texture_size && create_picture(film, gpu, width, height) &&
                      small_target_fit(&film->planes, gpu, GL_R8, width, rows) && program_use(gpu, &film_shader, 0);
    for (size_t i = 0; made && i < FILM_QUEUE_FRAMES; i++) {
        glGenBuffers(1, &film->buffers[i]);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, film->buffers[i]);
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)frame_bytes(film), NULL, GL_STREAM_READ);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (gpu_check(gpu) && made)
        return true;
    film_target_free(film, gpu);
    return error_set(error, ERROR_LIMIT, "the graphics driver cannot draw %d by %d pixels", width, height);
}

void film_target_free(FilmTarget *film, Gpu *gpu)
{
    small_target_free(&film->picture, gpu);
    small_target_free(&film->planes, gpu);
    glDeleteRenderbuffers(1, &film->depth);
    glDeleteBuffers(FILM_QUEUE_FRAMES, film->buffers);
    *film = (FilmTarget){0};
}

static void unmap(FilmTarget *film)
{
    if (!film->is_mapped)
        return;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, film->buffers[(film->taken - 1) % FILM_QUEUE_FRAMES]);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    film->is_mapped = false;
}

void film_target_queue(FilmTarget *film, Gpu *gpu)
{
    unmap(film);
    glBindFramebuffer(GL_FRAMEBUFFER, film->planes.framebuffer);
    glViewport(0, 0, film->planes.width, film->planes.height);
    if (program_use(gpu, &film_shader, 0)) {
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, film->picture.texture, SAMPLER_LINEAR);
        gpu_set_state(gpu, (DrawState){.depth = DEPTH_IGNORE, .two_sided = true});
        gpu_bind_vertex_array(gpu, gpu->no_vertices);
        gpu_draw_arrays(gpu, GL_TRIANGLES, 0, 3, 1);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, film->buffers[film->queued++ % FILM_QUEUE_FRAMES]);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, film->planes.width, film->planes.height, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->window);
    /* No swap follows to send the work on its way. */
    glFlush();
}

const uint8_t *film_target_take(FilmTarget *film)
{
    unmap(film);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, film->buffers[film->taken++ % FILM_QUEUE_FRAMES]);
    const uint8_t *frame = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)frame_bytes(film), GL_MAP_READ_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    film->is_mapped = frame != NULL;
    return frame;
}

void film_target_preview(const FilmTarget *film, int window_width, int window_height)
{
    const SmallTarget *picture = &film->picture;
    if (!picture->framebuffer)
        return;
    const float scale =
        float_min((float)window_width / (float)picture->width, (float)window_height / (float)picture->height);
    const int width = (int)(scale * (float)picture->width), height = (int)(scale * (float)picture->height);
    const int x = (window_width - width) / 2, y = (window_height - height) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}
