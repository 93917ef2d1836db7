#if INTO_ATLAS
void main()
{
}
#else
#include "output.glsl"

uniform sampler2DShadow atlas;

in vec4 in_atlas;
in vec3 from_feet;
flat in vec2 darkness;

float depth_at(float away)
{
    return 1.0 + 0.5 * frame.clip_rows[2].w / away;
}

float lit_around(vec3 place, vec2 offset)
{
    return textureLod(atlas, place + vec3(offset, 0.0), 0.0) + textureLod(atlas, place - vec3(offset, 0.0), 0.0);
}

void main()
{
    vec3 place = vec3(0.5 + 0.5 * in_atlas.xy / in_atlas.z, depth_at(in_atlas.z));
    // The blur widens away from the model, as a penumbra does.
    float past = clamp(in_atlas.w, 0.0, 1.0);
    vec2 blur = (0.9 + 2.6 * past) / vec2(textureSize(atlas, 0));
    float lit = lit_around(place, blur * vec2(0.92, 0.38)) + lit_around(place, blur * vec2(-0.38, 0.92)) +
                lit_around(place, blur * vec2(0.2, 0.45)) + lit_around(place, blur * vec2(-0.45, 0.2));
    float is_first = textureLod(atlas, vec3(place.x + 0.5, place.y, depth_at(0.985 * in_atlas.z)), 0.0);
    float shadow = darkness.x * (1.0 - lit / 8.0) * is_first * (1.0 - smoothstep(0.4, 1.0, past));
    float near_feet = max(1.0 - dot(from_feet, from_feet), 0.0);
    emit(vec3(0.0), 1.0 - (1.0 - shadow) * (1.0 - darkness.y * near_feet * near_feet));
}
#endif
