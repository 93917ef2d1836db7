/* The least that a frame can cost: the screen filled once with a mipmapped texture and a lightmap, with depth written.
 * The benchmark runs it like an engine, as `fill_floor ... -width W -height H ...`, and ends it. */
#define GL_GLEXT_PROTOTYPES
#include <SDL2/SDL.h>
#include <SDL2/SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 500, IMAGE_SIDE = 128, MS_TO_BE_ENDED = 10000 };

static const char vertex_shader[] = "#version 330 core\n"
                                    "const vec2 corners[3] = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));\n"
                                    "out vec2 on_wall, on_light;\n"
                                    "void main()\n"
                                    "{\n"
                                    "    gl_Position = vec4(corners[gl_VertexID], 0, 1);\n"
                                    "    on_wall = 3.0 * gl_Position.xy;\n"
                                    "    on_light = on_wall / 16.0;\n"
                                    "}\n";
static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform sampler2D wall, light;\n"
                                      "in vec2 on_wall, on_light;\n"
                                      "out vec4 pixel;\n"
                                      "void main()\n"
                                      "{\n"
                                      "    pixel = 2.0 * texture(wall, on_wall) * texture(light, on_light);\n"
                                      "}\n";

static int number_after(char **words, const char *flag)
{
    while (words[0] && words[1] && strcmp(words[0], flag) != 0)
        words++;
    return words[0] && words[1] ? (int)strtol(words[1], NULL, 10) : 0;
}

static void use_shaders(void)
{
    const char *const sources[] = {vertex_shader, fragment_shader};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "light"), 1);
}

/* The images are noise, which no driver can compress. */
static void bind_images(void)
{
    Uint32 noise[IMAGE_SIDE * IMAGE_SIDE] = {1};
    for (size_t i = 1; i < SDL_arraysize(noise); i++)
        noise[i] = noise[i - 1] * 1664525u + 1013904223u;
    GLuint images[2];
    glGenTextures(2, images);
    for (GLuint i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, images[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, i ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, IMAGE_SIDE, IMAGE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    const int width = number_after(argv, "-width"), height = number_after(argv, "-height");
    SDL_Window *window = SDL_CreateWindow("Fill floor", 0, 0, width, height, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        puts(SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);
    use_shaders();
    bind_images();
    GLuint no_vertices;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glEnable(GL_DEPTH_TEST);

    for (int frame = 0; frame < FRAMES; frame++) {
        glClear(GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        SDL_GL_SwapWindow(window);
    }
    if (glGetError() != GL_NO_ERROR) {
        puts("OpenGL reported an error");
        return 1;
    }
    printf("%d frames\n", FRAMES);
    fflush(stdout);
    SDL_Delay(MS_TO_BE_ENDED);
    return 0;
}
