// Spawns one particle from its burst's record: EffectinfoRecord, in renderer_gl/particles/effectinfo_layers.h.
#include "effectinfo_spawn.glsl"

uniform samplerBuffer records;
uniform int record_count;

const int RECORD_TEXELS = 6;

int find_record()
{
    int low = 0, high = record_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (texelFetch(records, RECORD_TEXELS * middle).w <= float(gl_VertexID))
            low = middle;
        else
            high = middle;
    }
    return RECORD_TEXELS * low;
}

// While it waits, its position is its time in its parent's life and its place among those that are born with it, and
// its velocity is the contents that it is barred from, its trigger, and whether it is the last of its record.
Particle make_child(int layer, float seed, Source source, vec3 timing, ivec3 counts, int parents, float barred)
{
    int index = int(source.index), event = index / counts.y % counts.x;
    float time = timing.x + timing.y * float(event) + timing.z * dice(seed, FOR_AXIS).w;
    vec2 among = counts.z == AS_TRAIL ? vec2(float(event), float(counts.x)) : vec2(float(index % counts.y), float(counts.y));
    return Particle(vec4(time, among, 0.0), vec4(barred, float(counts.z), source.index + 1.0 >= source.count ? 1.0 : 0.0, 1.0),
                    vec4(float(layer), seed, float(WAITING), float(gl_VertexID - parents - index / (counts.x * counts.y))));
}

void main()
{
    int record = find_record();
    vec4 origin_first = texelFetch(records, record), span_layer = texelFetch(records, record + 1);
    vec4 velocity_age = texelFetch(records, record + 2), numbers = texelFetch(records, record + 3);
    vec4 side_form = texelFetch(records, record + 4), rest = texelFetch(records, record + 5);
    int layer = int(span_layer.w), form = int(side_form.w);
    vec3 span = span_layer.xyz;
    Source source = Source(origin_first.xyz, velocity_age.xyz, form == FORM_TRAIL, float(gl_VertexID) - origin_first.w,
                           numbers.x, rest.y, numbers.z, rest.z, numbers.w);
    float seed = floor(dice(numbers.y, int(source.index)).x * 16777216.0), age = velocity_age.w;
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    vec3 place = dice(seed, FOR_PLACE).xyz;

    if (form == FORM_CHILD) {
        store(make_child(layer, seed, source, source.origin, ivec3(span), int(velocity_age.x), rest.w));
        return;
    }
    if (form == FORM_CORNER) {
        store(Particle(vec4(source.origin, age), vec4(source.velocity, life_of(layer, seed, choices, 0.0)),
                       vec4(span_layer.w, seed, float(CORNER + palette_marks(layer, seed, choices.w, source)), 0.0)));
        return;
    }
    if (form == FORM_BOX) {
        source.origin += span * place;
    } else if (form == FORM_TRIANGLE) {
        source.origin += mat2x3(span, side_form.xyz) * (place.x + place.y > 1.0 ? 1.0 - place.xy : place.xy);
        age -= rest.x * place.z;
    } else if (form == FORM_TRAIL) {
        float share = source.index / max(source.count - ((choices.w & REACHES_END) != 0 ? 1.0 : 0.0), 1.0);
        source.origin += span * share;
        source.velocity = direction_of(span, vec3(0.0, 0.0, 1.0));
        source.travelled = share < 1.0 ? mix(rest.y, side_form.x, share) : side_form.x;
        // Two pieces of a ribbon each have a particle where they meet, and these must go the same way.
        if (choices.z == RIBBON && rest.x > 0.0 && (share == 0.0 || share == 1.0))
            seed = floor(dice(floor(16.0 * source.travelled), layer).x * 16777216.0);
    } else {
        source.origin += span * (choices.x == DECAL ? 0.5 : source.index / source.count);
    }
    Particle particle = make_particle(layer, seed, source, direction_of(span, direction_of(velocity_age.xyz, vec3(1.0, 0.0, 0.0))));
    if (choices.z == BEAM && choices.x != DECAL)
        particle.velocity_life.xyz = span != vec3(0.0) ? span : velocity_age.xyz;
    particle.position_age.w = age;
    store(particle);
}
