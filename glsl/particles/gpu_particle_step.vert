// Simulates one GPU particle for some steps. Transform feedback stores the result.
#include "gpu_particle_kinds.glsl"
#include "gpu_particle_world.glsl"

layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_life;
layout(location = 2) in vec4 look; // colour, size, kind and seed

uniform vec4 stepping; // how many steps, the seconds in each, and gravity

out vec4 next_position;
out vec4 next_velocity;
out vec4 next_look;

// Each component depends only on the other two, so the flow has no sinks for particles to gather in.
vec3 swirl(vec3 position, float phase)
{
    return sin(position.yzx * 0.045 + phase) + 0.6 * cos(position.zxy * 0.11 - 1.7 * phase);
}

void main()
{
    vec3 position = position_age.xyz, velocity = velocity_life.xyz;
    float age = position_age.w, life = velocity_life.w, size = look.y;
    int kind = int(look.z);

    for (int i = 0; i < int(stepping.x) && age < life; i++) {
        age += stepping.y;
        float seconds = clamp(age, 0.0, stepping.y);
        vec4 physics = PHYSICS[kind];
        vec3 push = physics.z * swirl(position, 2.0 * age + 6.0 * look.w) - vec3(0.0, 0.0, physics.y * stepping.z);
        velocity = (velocity + push * seconds) * exp(-physics.x * seconds);

        Trace trace = trace_line(position, velocity * seconds, false);
        int contents = trace.end;
        position += velocity * (seconds * trace.share);
        if (contents == SOLID && trace.share < 1.0) {
            position += 0.25 * trace.normal;
            vec3 into = dot(velocity, trace.normal) * trace.normal;
            velocity = (velocity - into) * (kind == BLOOD ? 0.05 : 0.75) - into * physics.w;
            continue;
        }
        if (contents == SKY || (contents == EMPTY && kind == BUBBLE)) {
            life = 0.0;
        } else if (contents < SOLID && kind == BLOOD) {
            kind = SMOKE;
            size *= 4.0;
        } else if (contents < SOLID && (kind == SPARK || kind == EMBER)) {
            kind = BUBBLE;
            size = 0.8 + 1.4 * look.w;
        }
    }
    next_position = vec4(position, age);
    next_velocity = vec4(velocity, life);
    next_look = vec4(look.x, size, float(kind), look.w);
    gl_Position = vec4(0.0);
}
