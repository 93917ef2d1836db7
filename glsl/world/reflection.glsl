// What a liquid reflects: the view's opaque things, found by marching along a copy of their depth, or else the sky.
// Part of brush.frag. See renderer_gl/world/reflections.h.

uniform sampler2D view_depth;
uniform sampler2D view_colour; // finished

const int STEPS = 12, REFINEMENTS = 4;
const float WEAPON_NEARNESS = 0.7; // it is squeezed into the nearest depths

// The slope of a few crossing waves. The warp's phase wraps at a whole turn, so their speeds are whole numbers.
vec2 ripples(vec2 place)
{
    const mat4x2 WAVES = mat4x2(0.071, 0.023, -0.043, 0.097, 0.131, -0.109, -0.19, -0.083);
    return WAVES * (sin(place * WAVES + vec4(1.0, 2.0, 2.0, 3.0) * brushes.motion.x) * vec4(0.2, 0.14, 0.07, 0.04));
}

// A place in the view from 0 to 1, and the near plane's distance over the depth. All three are linear along a ray.
vec3 in_view(vec3 offset)
{
    vec4 clip = project_offset(offset);
    return vec3(0.5 * (clip.xy + clip.w), -0.5 * frame.clip_rows[2].w) / clip.w;
}

float nearness_at(vec3 point)
{
    float nearness = 1.0 - textureLod(view_depth, point.xy, 0.0).r;
    return nearness < WEAPON_NEARNESS ? nearness : 0.0;
}

// The colour that a ray meets, and how sure that is. `glow` is the part of it that is its own light.
vec4 march(vec3 ray, inout float glow)
{
    if (dot(ray, frame.forward.xyz) < 0.05)
        return vec4(0.0);
    vec3 from = in_view(from_eye), way = in_view(from_eye + ray * 16384.0) - from;
    // A ray that leaves by a side goes on along that edge, where the same wall most likely stands.
    way *= min(abs((step(0.0, way.y) - from.y) / (way.y + 1e-9)), 1.0);
    // What is nearer than the ray was a step ago only hides it. It counts as met if the ray never comes out again.
    float high = -1.0;
    for (int i = 1; i <= STEPS; i++) {
        float along = float(i) / float(STEPS);
        vec3 point = from + way * along;
        float nearness = nearness_at(point);
        if (nearness < point.z) {
            high = -1.0;
        } else if (nearness < 1.08 * (point.z - way.z / float(STEPS))) {
            high = along;
            break;
        } else if (high < 0.0) {
            high = along;
        }
    }
    if (high < 0.0)
        return vec4(0.0);
    float low = high - 1.0 / float(STEPS);
    for (int i = 0; i < REFINEMENTS; i++) {
        float along = 0.5 * (low + high);
        vec3 point = from + way * along;
        if (nearness_at(point) >= point.z)
            high = along;
        else
            low = along;
    }
    vec2 place = from.xy + way.xy * high;
    vec4 pixel = textureLod(view_colour, place, 0.0);
    glow = 1.0 - pixel.a;
    return vec4(pixel.rgb, smoothstep(0.0, 0.15, min(place.y, 1.0 - place.y)));
}

void emit_reflective(vec3 colour, vec3 mean_colour, float alpha)
{
    vec3 to_surface = normalize(from_eye);
    // Far waves would be smaller than a pixel, and would shimmer.
    float calm = 1.0 / (1.0 + fragment_depth() * (1.0 / 400.0));
    vec3 normal = normalize(vec3(ripples(from_eye.xy + frame.eye.xy) * calm, 1.0));
    vec3 ray = reflect(to_surface, normal);
    ray.z = abs(ray.z);
    // Fresnel's law, made gentler than water's own, so that a reflection shows from above too.
    float grazing = 1.0 - abs(dot(to_surface, normal));
    float share = mirror.x * (0.17 + 0.7 * grazing * grazing);

    float glow = 0.0;
    vec4 met = share > 0.0 ? march(ray, glow) : vec4(0.0);
    // A low ray that has left the view more likely meets a wall than the sky.
    float sky = mirror.y * (1.0 - met.a) * smoothstep(0.15, 0.7, ray.z);
    vec3 reflected = met.rgb * met.a + apply_tone(sky_colour(ray)) * sky;
    vec3 own = min(dither(finish(colour, fragment_depth())), 1.0);
    share *= fog_clearness(fragment_depth());
    float lost = share * (met.a + sky);
    // A liquid is often unlit, and far brighter or darker than its room. So that the view keeps its brightness, the
    // reflection is brought nearer to the liquid's, and a dark one takes less of the liquid's colour. What glows is
    // brighter than the picture can show, and outshines the rest.
    float usual = sqrt(0.17 * largest(reflected) / (met.a + sky + 1e-3)) + 0.01;
    float mean = largest(finish(mean_colour, fragment_depth()));
    float gain = clamp(0.95 * sqrt(mean / usual), 0.4, 1.6) + 2.0 * glow;
    float kept = 1.0 - lost * mix(0.2, 1.0, min(gain * usual * usual / (0.17 * mean + 1e-3), 1.0));
    vec4 finished = vec4(own * alpha * kept + reflected * (share * gain), mix(alpha, 1.0, lost));
#if BLENDED
    emit_finished(vec4(min(finished.rgb, finished.a), finished.a));
#else
    out_colour = vec4(finished.rgb, BLOOM == 1 ? 1.0 - own_glow() : 1.0);
#endif
}
