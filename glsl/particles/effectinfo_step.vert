// Simulates one scripted particle for some steps. Transform feedback stores the result. DRIFTING is for those
// that never feel the world.
#include "effectinfo_spawn.glsl"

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

#if CHILDREN
uniform samplerBuffer particles; // as they were before these steps

// A waiting particle is born once its parent has landed or is old enough, and ends if the parent ends first.
// make_child in effectinfo_birth.vert says what it holds.
Particle wake(Particle child)
{
    Particle parent = fetch_particle(particles, gl_VertexID - int(child.look.w));
    int state = int(parent.look.z) & STATE_BITS, trigger = int(child.velocity_life.y), layer = int(child.look.x);
    float late = parent.position_age.w - child.position_age.x;
    if (trigger == ON_HIT ? state != LANDED : state == WAITING || late < 0.0) {
        child.velocity_life.w = parent.position_age.w < parent.velocity_life.w ? 1.0 : 0.0;
        return child;
    }
    vec3 velocity = parent.velocity_life.xyz, origin = parent.position_age.xyz - (state == LANDED ? vec3(0.0) : velocity * late);
    int barred = int(child.velocity_life.x);
    if (barred != 0) {
        int contents = walk_world(origin, vec3(0.0)).start;
        if ((barred & (contents >= SKY ? 1 << (-contents - 1) : 4)) != 0)
            return Particle(child.position_age, vec4(0.0), child.look);
    }
    float index = child.position_age.y, count = child.velocity_life.z > 0.0 ? index + 1.0 : child.position_age.z;
    Source source = Source(origin, trigger == AS_TRAIL ? direction_of(velocity, vec3(0.0, 0.0, 1.0)) : velocity,
                           trigger == AS_TRAIL, index, count, index * recipe(layer, SPAWN).w, 0.0, 0.0, 0.0);
    return make_particle(layer, child.look.y, source, vec3(1.0, 0.0, 0.0));
}
#endif

// FTEQW's gravity is its own, its friction may differ by the axis, and a flurry is a push at intervals.
vec3 drag(int layer, vec3 velocity, float age, float seconds)
{
    vec4 forces = recipe(layer, DRAG);
    velocity.z -= forces.w * seconds;
    velocity *= clamp(1.0 - forces.xyz * seconds, 0.0, 2.0);
    vec2 gusts = floor(vec2(age, age - seconds) * FLUTTERS_A_SECOND + fract(look.y / 64.0));
    if (gusts.x != gusts.y)
        velocity.xy += (2.0 * dice(look.y, FOR_FLUTTER + int(gusts.x)).xy - 1.0) * recipe(layer, COLOUR_SPREAD).w;
    return velocity;
}

void main()
{
#if CHILDREN
    if (int(look.z) == WAITING) {
        Particle child = Particle(position_age, velocity_life, look);
        if (velocity_life.w > 0.0)
            child = wake(child);
        store(child);
        return;
    }
#endif
    vec3 position = position_age.xyz, velocity = velocity_life.xyz;
    float age = position_age.w, life = velocity_life.w, number = look.w;
    int layer = int(look.x), marks = int(look.z), state = marks & STATE_BITS;
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    vec4 forces = recipe(layer, FORCES);
    int kind = choices.x;
    bool collides = forces.y != 0.0, feels = collides || forces.w != 0.0 || kind != PLAIN;
    bool is_script = is_of_script(choices);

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
#if !DRIFTING
        if (feels)
            trace = trace_line(position, collides ? move : vec3(0.0), kind == RAIN || kind == SNOW);
#endif
        position += move * trace.share;

        bool swims = forces.w != 0.0 && is_liquid(trace.start);
        velocity.z -= swims && kind == BLOOD ? 0.0 : forces.x * stepping.z * seconds;
        velocity *= clamp(1.0 - (swims ? forces.w : forces.z) * seconds, 0.0, 2.0);
        if (is_script)
            velocity = drag(layer, velocity, age, seconds);
        velocity = clamp(velocity, -1e6, 1e6);

        bool hit = trace.share < 1.0;
        if (cannot_be_in(kind, trace.start) || (collides && trace.start == SOLID) || (hit && trace.end == SKY)) {
            life = 0.0;
        } else if (hit && forces.y > 0.0 && kind != BLOOD) {
            position += 0.1 * trace.normal;
            velocity -= trace.normal * (forces.y * min(dot(velocity, trace.normal), 0.0));
            if (is_script && forces.y < 0.01)
                velocity = vec3(0.0);
        } else if (hit && is_script) {
            float speed = recipe(layer, COLOUR_SYNC).w;
            state = LANDED;
            life = 0.0;
            position += 0.1 * trace.normal;
            velocity = speed != 0.0 ? trace.normal * speed : direction_of(velocity, vec3(0.0));
        } else if (hit) {
            state = (choices.w & STAINS) != 0 ? MARK : SPLASH;
            life = state == MARK ? MARK_SECONDS : kind == RAIN ? SPLASH_SECONDS : 0.0;
            age = 0.0;
            velocity = trace.normal;
        }
    }
    if (state == MARK && (marks & STATE_BITS) == FLYING) {
        vec4 chance = dice(look.y, FOR_SIZE);
        number = fit_mark(position, velocity,
                          pick(recipe(layer, SIZE_ALPHA), chance.xy).x * pick(recipe(layer, STAIN_SIZE_ALPHA), chance.zw).x);
    }
    store(Particle(vec4(position, age), vec4(velocity, life), vec4(look.xy, float((marks & ~STATE_BITS) + state), number)));
}
