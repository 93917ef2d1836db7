/* Exchanges the sources of shaders while the renderer runs, for live reload. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* As Renderer.replace_shaders. */
bool shader_swap(Gpu *gpu, const ShaderText *texts, size_t count, Error *error);
