/* Drawing in 2D that is not rectangles. */
#pragma once

#include "engine/base/arena.h"
#include "engine/scene/canvas.h"

/* The corners' places are in the canvas's units. The list then points into `arena`. A NULL picture is plain colour. */
void canvas_triangle(const Canvas *canvas, const DrawCorner corners[3], const Picture *picture, Arena *arena);
/* Takes out of the list's rectangles whatever lies in `hole`. Triangles stay. */
void draw_list_erase(DrawList *list, Rect hole);
