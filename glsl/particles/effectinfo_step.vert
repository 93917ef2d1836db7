// Simulates one effectinfo.txt particle for some steps. Transform feedback stores the result.
#include "effectinfo_marks.glsl"

layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_life;
layout(location = 2) in vec4 look;

uniform vec4 stepping; // how many steps, the seconds in each, and gravity

const float FLUTTERS_A_SECOND = 4.0;

bool cannot_be_in(int kind, int contents)
{
    if (kind == RAIN || kind == SNOW)
        return contents != EMPTY && contents != SKY;
    if (kind == BUBBLE)
        return !is_liquid(contents) || contents == LAVA;
    return kind == BLOOD && (contents == SOLID || contents == LAVA);
}

void main()
{
    vec3 position = position_age.xyz, velocity = velocity_life.xyz;
    float age = position_age.w, life = velocity_life.w, number = look.w;
    int layer = int(look.x), state = int(look.z);
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    vec4 forces = recipe(layer, FORCES);
    int kind = choices.x;
    bool collides = forces.y != 0.0, feels = collides || forces.w != 0.0 || kind != PLAIN;

    for (int i = 0; i < int(stepping.x) && age < life; i++) {
        age += stepping.y;
        float seconds = clamp(age, 0.0, stepping.y);
        if (state != FLYING || choices.z == BEAM || seconds == 0.0)
            continue;

        vec3 move = velocity * seconds;
        if (kind == SNOW) {
            vec2 gust = dice(look.y, FOR_FLUTTER + int(age * FLUTTERS_A_SECOND + fract(look.y / 64.0))).xy;
            move.xy += (2.0 * gust - 1.0) * (SNOW_FLUTTER * seconds);
        }
        Trace trace = Trace(EMPTY, EMPTY, 1.0, vec3(0.0));
        if (feels)
            trace = trace_line(position, collides ? move : vec3(0.0), kind == RAIN || kind == SNOW);
        position += move * trace.share;

        bool swims = forces.w != 0.0 && is_liquid(trace.start);
        velocity.z -= swims && kind == BLOOD ? 0.0 : forces.x * stepping.z * seconds;
        velocity *= clamp(1.0 - (swims ? forces.w : forces.z) * seconds, 0.0, 2.0);
        velocity = clamp(velocity, -1e6, 1e6);

        bool hit = trace.share < 1.0;
        if (cannot_be_in(kind, trace.start) || (collides && trace.start == SOLID) || (hit && trace.end == SKY)) {
            life = 0.0;
        } else if (hit && forces.y > 0.0 && kind != BLOOD) {
            position += 0.1 * trace.normal;
            velocity -= trace.normal * (forces.y * min(dot(velocity, trace.normal), 0.0));
        } else if (hit) {
            state = choices.w != 0 ? MARK : SPLASH;
            life = state == MARK ? MARK_SECONDS : kind == RAIN ? SPLASH_SECONDS : 0.0;
            age = 0.0;
            velocity = trace.normal;
        }
    }
    if (state == MARK && int(look.z) == FLYING) {
        vec4 chance = dice(look.y, FOR_SIZE);
        number = fit_mark(position, velocity,
                          pick(recipe(layer, SIZE_ALPHA), chance.xy).x * pick(recipe(layer, STAIN_SIZE_ALPHA), chance.zw).x);
    }
    next_position = vec4(position, age);
    next_velocity = vec4(velocity, life);
    next_look = vec4(look.xy, float(state), number);
    gl_Position = vec4(0.0);
}
