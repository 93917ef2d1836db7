// The colour of the sky in a direction. Part of brush.frag.

uniform samplerCube skybox;
uniform vec3 flat_colour;

#if REFLECTIVE
uniform sampler2DArray sky_layers;
#else
#define sky_layers colours
#endif

#define WINDY_SKYBOX (SKYBOX && FLAT_SKY)

vec4 box_texel(vec3 direction)
{
    return texture(skybox, vec3(-direction.y, direction.z, direction.x));
}

// A copy of the clouds that is `age` of the way through its drift, premultiplied. It shows fully at half way.
vec4 drifting_clouds(vec3 direction, float age)
{
    vec4 texel = box_texel(direction - brushes.wind.xyz * (age - 0.5));
    return vec4(texel.rgb, 1.0) * (texel.a * (1.0 - abs(2.0 * age - 1.0)));
}

vec3 sky_colour(vec3 direction)
{
#if WINDY_SKYBOX
    direction = normalize(direction);
    vec4 clouds = drifting_clouds(direction, brushes.wind.w) + drifting_clouds(direction, fract(brushes.wind.w + 0.5));
    vec3 colour = box_texel(direction).rgb * (1.0 - clouds.a) + clouds.rgb;
#elif FLAT_SKY
    vec3 colour = flat_colour;
#elif SKYBOX
    vec3 colour = box_texel(direction).rgb;
#else
    // The layers lie on a dome three times as wide as it is high, 378 texels in radius, and repeat every 128.
    direction.z *= 3.0;
    vec2 place = direction.xy * (inversesqrt(dot(direction, direction)) * (378.0 / 128.0)) + brushes.motion.y;
    vec3 back = texture(sky_layers, vec3(place, 0.0)).rgb;
    vec4 front = texture(sky_layers, vec3(place + brushes.motion.y, 1.0));
    vec3 colour = mix(back, front.rgb, front.a * brushes.motion.z);
#endif
#if FOG
    colour = mix(colour, frame.fog.rgb, clamp(frame.grade.z, 0.0, 1.0));
#endif
    return colour;
}
