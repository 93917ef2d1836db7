// Makes one new particle, for the shaders that spawn and step them.
#include "effectinfo_marks.glsl"
#include "effectinfo_patterns.glsl"

// BurstForm, and two that only records have.
const int FORM_POINT = 0, FORM_TRAIL = 1, FORM_TRIANGLE = 2, FORM_CORNER = 3, FORM_BOX = 4, FORM_CHILD = 5;

out vec4 next_position;
out vec4 next_velocity;
out vec4 next_look;

void store(Particle particle)
{
    next_position = particle.position_age;
    next_velocity = particle.velocity_life;
    next_look = particle.look;
    gl_Position = vec4(0.0);
}

vec3 in_ball(vec4 chance)
{
    float z = 2.0 * chance.x - 1.0, turn = 6.2832 * chance.y;
    return vec3(sqrt(1.0 - z * z) * vec2(cos(turn), sin(turn)), z) * pow(chance.z + 1e-6, 1.0 / 3.0);
}

float life_of(int layer, float seed, ivec4 choices, float given)
{
    vec4 rates = recipe(layer, RATES);
    vec2 size_alpha = pick(recipe(layer, SIZE_ALPHA), dice(seed, FOR_SIZE).xy);
    float life = given > 0.0 ? given : mix(recipe(layer, RELATIVE_ORIGIN).w, recipe(layer, ORIGIN_JITTER).w, dice(seed, FOR_PLACE).w);
    life = min(life > 0.0 ? life : LONGEST_LIFE, choices.x == FLEETING ? 1.0 / 60.0 : LONGEST_LIFE);
    if (choices.x == DECAL && (choices.w & IS_SCRIPT) == 0)
        return MARK_SECONDS;
    if ((choices.w & HAS_CHILDREN) != 0)
        return life;
    life = rates.y > 0.0 ? min(life, size_alpha.y / rates.y) : life;
    return rates.x < 0.0 ? min(life, size_alpha.x / -rates.x) : life;
}

// The part of a particle's marks that gives its colour in the palette.
int palette_marks(int layer, float seed, int flags, Source source)
{
    vec2 range = vec2(source.colour, source.colour_count);
    if (range.y == 0.0 && (flags & IS_SCRIPT) != 0)
        range = recipe(layer, PALETTE_RANGE).xy;
    if (range.y == 0.0)
        return 0;
    int colour = int(range.x + range.y * dice(seed, FOR_PLACE).w);
    if (source.is_trail && (flags & ALTERNATES) != 0)
        colour += 2 * (tracer_step(layer, source.travelled) & 4);
    return IN_PALETTE * (1 + ((flags & IS_SCRIPT) != 0 ? colour & 255 : min(colour, 255)));
}

// `forward` is what effectinfo.txt's relative offsets go by.
Particle make_particle(int layer, float seed, Source source, vec3 forward)
{
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    vec4 offset = recipe(layer, ORIGIN_OFFSET);
    vec3 jitter = recipe(layer, ORIGIN_JITTER).xyz, position, velocity;
    bool is_last = source.index + 1.0 >= source.count;
    bool is_plain = source.is_trail && ((source.index == 0.0 && (choices.w & PLAIN_FIRST) != 0) || (is_last && (choices.w & PLAIN_LAST) != 0));
    if (!is_of_script(choices)) {
        mat2x3 across = plane_of(forward);
        mat3 axes = mat3(forward, across[0], across[1]);
        position = source.origin + axes * recipe(layer, RELATIVE_ORIGIN).xyz;
        velocity = source.velocity * offset.w + axes * recipe(layer, RELATIVE_VELOCITY).xyz;
    } else if (choices.x == DECAL) {
        position = source.origin;
        velocity = vec3(0.0);
    } else if (source.is_trail) {
        place_on_trail(layer, seed, source, is_plain, position, velocity);
    } else {
        place_at_point(layer, seed, source, choices.z == RIBBON, position, velocity);
    }
    position += offset.xyz;

    float life = life_of(layer, seed, choices, source.life), number = source.is_trail ? source.travelled : source.index;
    int marks = palette_marks(layer, seed, choices.w, source) + (is_last ? LAST : 0);
    if (choices.x == DECAL) {
        velocity = find_wall(position, abs(jitter.x));
        float size = pick(recipe(layer, SIZE_ALPHA), dice(seed, FOR_SIZE).xy).x;
        number = velocity == vec3(0.0) ? 0.0 : fit_mark(position, velocity, size);
        life = number > 0.0 ? life : 0.0;
        marks += MARK;
    } else if (choices.z != BEAM && !is_plain) {
        // One random vector jitters both position and velocity, so that a burst spreads outwards.
        vec3 scatter = in_ball(dice(seed, FOR_JITTER));
        position += jitter * scatter;
        velocity += recipe(layer, VELOCITY_OFFSET).xyz + recipe(layer, VELOCITY_JITTER).xyz * scatter;
    }
    return Particle(vec4(position, 0.0), vec4(velocity, life), vec4(float(layer), seed, float(marks), number));
}
