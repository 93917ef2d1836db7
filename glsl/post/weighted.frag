// Turns what emit_finished() gathered under OIT into one premultiplied layer.

uniform sampler2D colours;
uniform sampler2D weights;
uniform sampler2D added;

layout(location = 0) out vec4 out_colour;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = texelFetch(colours, pixel, 0);
    vec3 mean = min(sum.rgb, 65504.0) / clamp(texelFetch(weights, pixel, 0).r, 1e-6, 65504.0);
    float cover = 1.0 - sum.a;
    out_colour = vec4(min(mean, 1.0) * cover + texelFetch(added, pixel, 0).rgb, cover);
}
