#include "output.glsl"

flat in vec4 line_colour;

void main()
{
    emit(line_colour.rgb, line_colour.a);
}
