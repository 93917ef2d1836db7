// One triangle that covers the viewport, at the farthest depth.

noperspective out vec2 place; // from 0 to 1

void main()
{
    place = vec2(float(gl_VertexID & 1), float(gl_VertexID >> 1)) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 1.0, 1.0);
}
