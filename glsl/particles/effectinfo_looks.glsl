// A scripted particle's colour, size, turn and cell at its age.
#include "effectinfo_layers.glsl"

uniform sampler2D palette;

const int RING_CELL = 32;
const bool is_script = SCRIPTS != 0; // a draw has the layers of one dialect alone

struct Looks {
    vec3 colour;
    float alpha, size;
    vec2 turning; // the angle now, and the spin
    vec4 cell;
};

// A colour and a cell.
vec4 pick_colour(int layer, int texel, vec2 chance)
{
    vec4 picked = mix(recipe(layer, texel), recipe(layer, texel + 1), chance.xxxy);
    return vec4(picked.rgb, min(floor(picked.w), 255.0));
}

// The colour and alpha at a place among a ramp's stops, and the size there.
vec4 read_ramp(vec4 ramp, float place, out float size)
{
    ivec2 texels = int(ramp.y) + 2 * ivec2(clamp(floor(place) + vec2(0.0, 1.0), 0.0, ramp.z - 1.0));
    float share = int(ramp.x) == RAMP_STEPS ? 0.0 : fract(place);
    size = mix(table_texel(texels.x + 1).x, table_texel(texels.y + 1).x, share);
    return mix(table_texel(texels.x), table_texel(texels.y), share) / vec4(1.0, 1.0, 1.0, 256.0);
}

// In FTEQW's scripts, a particle with a shorter life starts that much older, in all but its size.
void age_by_script(int layer, float seed, float age, inout Looks looks)
{
    float longest = recipe(layer, ORIGIN_JITTER).w;
    float head = (longest - recipe(layer, RELATIVE_ORIGIN).w) * (1.0 - dice(seed, FOR_PLACE).w);
    vec4 chance = dice(seed, FOR_COLOUR), rate = recipe(layer, COLOUR_RATE), ramp = recipe(layer, RAMP);
    looks.colour += recipe(layer, COLOUR_SPREAD).xyz * mix(chance.xyz, chance.www, recipe(layer, COLOUR_SYNC).xyz) +
                    rate.xyz * max(min(head + age, rate.w), head);
    looks.alpha -= recipe(layer, RATES).y * head / 256.0;
    if (int(ramp.x) == RAMP_ADDS) {
        float size, first_size, pace = (ramp.z - 1.0) / longest;
        vec4 added = read_ramp(ramp, (head + age) * pace, size) - read_ramp(ramp, head * pace, first_size);
        looks.colour += added.rgb;
        looks.alpha += added.a;
        looks.size += size - first_size;
    } else if (int(ramp.x) != NO_RAMP) {
        float size;
        vec4 stop = read_ramp(ramp, (head + age) * ramp.z / longest, size);
        looks = Looks(stop.rgb, stop.a, size, looks.turning, looks.cell);
    }
    looks.colour = clamp(looks.colour, 0.0, 1.0);
}

Looks looks_of(vec4 look, ivec4 choices, float age)
{
    int layer = int(look.x), marks = int(look.z), state = marks & STATE_BITS;
    bool is_mark = state == MARK || state == CORNER;
    vec4 size_chance = dice(look.y, FOR_SIZE), chance = dice(look.y, FOR_LOOKS), picked = pick_colour(layer, COLOURS, chance.xy);
    vec2 size_alpha = pick(recipe(layer, SIZE_ALPHA), size_chance.xy);
    Looks looks = Looks(picked.rgb, size_alpha.y / 256.0, size_alpha.x, pick(recipe(layer, ANGLE_SPIN), chance.zw), vec4(0.0));
    if (marks >= IN_PALETTE && (is_script || !is_mark))
        looks.colour = texelFetch(palette, ivec2(marks / IN_PALETTE - 1, 0), 0).rgb;

    if (state == FLYING || is_script) {
        vec4 rates = recipe(layer, RATES);
        looks.size += rates.x * age;
        looks.alpha -= rates.y * age / 256.0;
        looks.turning.x += is_mark ? 0.0 : looks.turning.y * age;
    } else if (state == SPLASH) {
        looks.size = 1.0 + 16.0 * age;
        looks.alpha *= 1.0 - age / SPLASH_SECONDS;
        picked.w = float(RING_CELL);
    } else {
        if (choices.x != DECAL) {
            // A stain's colours are those that it lets through.
            picked = pick_colour(layer, STAIN_COLOURS, size_chance.zw);
            looks.colour = 1.0 - min(2.0 * picked.rgb * (choices.y == DARKENS ? 1.0 - looks.colour : looks.colour), 1.0);
            looks.alpha *= pick(recipe(layer, STAIN_SIZE_ALPHA), size_chance.zw).y;
        }
        looks.alpha = min(2.0 * looks.alpha, 1.0) * min(MARK_SECONDS - age, 1.0);
    }
    if (is_script) {
        age_by_script(layer, look.y, age, looks);
        looks.cell = recipe(layer, OWN_CELL) + vec4(1.0, 0.0, 1.0, 0.0) * (recipe(layer, SIZES).x * picked.w);
        // A run of cells goes on in the next row.
        float rows = max(floor(min(looks.cell.x, looks.cell.z) + 1e-4), 0.0);
        looks.cell += rows * vec2(-1.0, abs(looks.cell.w - looks.cell.y)).xyxy;
    } else {
        looks.cell = table_texel(int(picked.w));
    }
    looks.size = state == MARK ? look.w : looks.size;
    return looks;
}
