// Spawns one particle from its burst's record: EffectinfoRecord, in renderer_gl/particles/effectinfo_layers.h.
#include "effectinfo_marks.glsl"

uniform samplerBuffer records;
uniform int record_count;

int find_record()
{
    int low = 0, high = record_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (texelFetch(records, 4 * middle).w <= float(gl_VertexID))
            low = middle;
        else
            high = middle;
    }
    return 4 * low;
}

vec3 in_ball(vec4 chance)
{
    float z = 2.0 * chance.x - 1.0, turn = 6.2832 * chance.y;
    return vec3(sqrt(1.0 - z * z) * vec2(cos(turn), sin(turn)), z) * pow(chance.z + 1e-6, 1.0 / 3.0);
}

// Moves to the nearest wall within `reach`, and gives its normal, or 0. The search starts a step back, since an impact
// may be reported just inside the wall.
vec3 find_wall(inout vec3 position, float reach)
{
    vec3 start = position, normal = vec3(0.0);
    float nearest = 1.0;
    for (int i = 0; i < 6; i++) {
        vec3 way = vec3(equal(ivec3(i / 2), ivec3(0, 1, 2))) * ((i & 1) == 0 ? 1.0 : -1.0);
        Trace trace = walk_world(start - 2.0 * way, way * (reach + 4.0));
        if (trace.end == SOLID && trace.share < nearest) {
            nearest = trace.share;
            normal = trace.normal;
            position = start + way * (trace.share * (reach + 4.0) - 2.0);
        }
    }
    return normal;
}

void main()
{
    int record = find_record();
    vec4 origin_first = texelFetch(records, record), span_layer = texelFetch(records, record + 1);
    vec4 velocity_age = texelFetch(records, record + 2), rest = texelFetch(records, record + 3);
    int layer = int(span_layer.w);
    float index = float(gl_VertexID) - origin_first.w, colour = rest.z;
    float seed = floor(dice(rest.y, int(index)).x * 16777216.0);
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    vec4 offset = recipe(layer, ORIGIN_OFFSET), relative = recipe(layer, RELATIVE_ORIGIN);
    vec4 jitter = recipe(layer, ORIGIN_JITTER), rates = recipe(layer, RATES), place = dice(seed, FOR_PLACE);
    vec2 size_alpha = pick(recipe(layer, SIZE_ALPHA), dice(seed, FOR_SIZE).xy);

    vec3 forward = direction_of(span_layer.xyz, direction_of(velocity_age.xyz, vec3(1.0, 0.0, 0.0)));
    mat2x3 across = plane_of(forward);
    mat3 axes = mat3(forward, across[0], across[1]);
    vec3 position = origin_first.xyz + offset.xyz + axes * relative.xyz, velocity;

    float life = colour > 0.0 ? rest.w : mix(relative.w, jitter.w, place.w);
    life = min(life > 0.0 ? life : LONGEST_LIFE, choices.x == FLEETING ? 1.0 / 60.0 : LONGEST_LIFE);
    life = rates.y > 0.0 ? min(life, size_alpha.y / rates.y) : life;
    life = rates.x < 0.0 ? min(life, size_alpha.x / -rates.x) : life;
    next_look = vec4(span_layer.w, seed, float(FLYING), colour > 0.0 ? min(colour + floor(4.0 * place.w), 256.0) : 0.0);

    if (choices.x == DECAL) {
        position += 0.5 * span_layer.xyz;
        velocity = find_wall(position, abs(jitter.x));
        next_look.zw = vec2(float(MARK), velocity == vec3(0.0) ? 0.0 : fit_mark(position, velocity, size_alpha.x));
        life = next_look.w > 0.0 ? MARK_SECONDS : 0.0;
    } else if (choices.z == BEAM) {
        velocity = span_layer.xyz != vec3(0.0) ? span_layer.xyz : velocity_age.xyz;
    } else {
        // One random vector jitters both position and velocity, so that a burst spreads outwards.
        vec3 scatter = in_ball(dice(seed, FOR_JITTER));
        position += span_layer.xyz * (colour > 0.0 ? place.xyz : vec3(index / rest.x)) + jitter.xyz * scatter;
        velocity = velocity_age.xyz * offset.w + recipe(layer, VELOCITY_OFFSET).xyz +
                   axes * recipe(layer, RELATIVE_VELOCITY).xyz + recipe(layer, VELOCITY_JITTER).xyz * scatter;
    }
    next_position = vec4(position, velocity_age.w);
    next_velocity = vec4(velocity, life);
    gl_Position = vec4(0.0);
}
