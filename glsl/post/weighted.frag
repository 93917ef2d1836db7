// Turns what emit_finished() gathered under OIT into one premultiplied layer. With MARKS it skips the pixels that
// nothing touched, so that the rest can be marked. With WIPES it writes what an untouched pixel holds.

const vec4 UNTOUCHED = vec4(0.0, 0.0, 0.0, 1.0);

#if WIPES
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_weight;
layout(location = 2) out vec4 out_added;

void main()
{
    out_colour = out_weight = out_added = UNTOUCHED;
}
#else
uniform sampler2D colours;
uniform sampler2D weights;
uniform sampler2D added;

#if GLOWING
layout(location = 0, index = 0) out vec4 out_colour;
layout(location = 0, index = 1) out vec4 out_cover;
#else
layout(location = 0) out vec4 out_colour;
#endif

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float weight = texelFetch(weights, pixel, 0).r;
    vec3 light = texelFetch(added, pixel, 0).rgb;
    vec4 sum = texelFetch(colours, pixel, 0);
#if MARKS
    if (sum == UNTOUCHED && weight == 0.0 && light == vec3(0.0))
        discard;
#endif
    vec3 mean = min(sum.rgb, 65504.0) / clamp(weight, 1e-6, 65504.0);
    float cover = 1.0 - sum.a;
    out_colour = vec4(min(mean, 1.0) * cover + light, cover);
#if GLOWING
    float dark = texelFetch(added, pixel, 0).a;
    out_colour.a = cover * dark;
    out_cover = vec4(vec3(cover), 1.0 - sum.a * dark);
#endif
}
#endif
