// The colour of the sky in a direction. Part of brush.frag.

uniform samplerCube skybox;
uniform vec3 flat_colour;

vec3 sky_colour(vec3 direction)
{
#if FLAT_SKY
    vec3 colour = flat_colour;
#elif SKYBOX
    vec3 colour = texture(skybox, vec3(-direction.y, direction.z, direction.x)).rgb;
#else
    // The layers lie on a dome three times as wide as it is high, 378 texels in radius, and repeat every 128.
    direction.z *= 3.0;
    vec2 place = direction.xy * (inversesqrt(dot(direction, direction)) * (378.0 / 128.0)) + brushes.motion.y;
    vec3 back = texture(colours, vec3(place, 0.0)).rgb;
    vec4 front = texture(colours, vec3(place + brushes.motion.y, 1.0));
    vec3 colour = mix(back, front.rgb, front.a * brushes.motion.z);
#endif
#if FOG
    colour = mix(colour, frame.fog.rgb, clamp(frame.grade.z, 0.0, 1.0));
#endif
    return colour;
}
