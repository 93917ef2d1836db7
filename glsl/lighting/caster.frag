#if FENCE
uniform sampler2DArray colours;

in vec3 texture_place;
#endif

void main()
{
#if FENCE
    if (texture(colours, texture_place).a < 0.666)
        discard;
#endif
}
