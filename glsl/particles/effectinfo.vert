// One corner of an effectinfo.txt particle's quad. There are no attributes: gl_VertexID gives the particle and the
// corner.
#include "frame.glsl"
#include "effectinfo_layers.glsl"
#include "soft_vertex.glsl"

uniform samplerBuffer particles;
uniform sampler2D palette;
uniform float lead; // seconds since the last step

out vec2 in_atlas;
flat out vec4 colour; // premultiplied

const int RING_CELL = 32;
const float STEP_SECONDS = 1.0 / 60.0;
const float LONGEST_FADE = 20.0; // any longer, and a billboard would be drawn through a wall of 16 units

// A colour and a cell.
vec4 pick_looks(int layer, int texel, vec2 chance)
{
    vec4 looks = mix(recipe(layer, texel), recipe(layer, texel + 1), chance.xxxy);
    return vec4(looks.rgb, min(floor(looks.w), 255.0));
}

void main()
{
    int particle = gl_VertexID / 6, vertex = gl_VertexID - 6 * particle;
    vec2 corner = vec2(vertex == 1 || vertex == 2 || vertex == 4 ? 1.0 : -1.0, vertex == 2 || vertex >= 4 ? 1.0 : -1.0);
    vec4 position_age = texelFetch(particles, 3 * particle);
    vec4 velocity_life = texelFetch(particles, 3 * particle + 1);
    vec4 look = texelFetch(particles, 3 * particle + 2);
    int layer = int(look.x), state = int(look.z);
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    int kind = choices.x, blend = state == MARK ? DARKENS : choices.y, shape = state == FLYING ? choices.z : ORIENTED;
    float age = position_age.w + lead;
    if (age < 0.0 || age >= velocity_life.w || (blend == DARKENS) != (DARKENING != 0)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }

    vec4 size_chance = dice(look.y, FOR_SIZE), chance = dice(look.y, FOR_LOOKS);
    vec4 looks = pick_looks(layer, COLOURS, chance.xy), rates = recipe(layer, RATES);
    vec2 size_alpha = pick(recipe(layer, SIZE_ALPHA), size_chance.xy), turning = pick(recipe(layer, ANGLE_SPIN), chance.zw);
    float size = size_alpha.x, alpha = size_alpha.y / 256.0, stretch = 1.0;
    vec3 offset = position_age.xyz - frame.eye.xyz, velocity = velocity_life.xyz;
    if (state != MARK && look.w > 0.0)
        looks.rgb = texelFetch(palette, ivec2(int(look.w) - 1, 0), 0).rgb;

    if (state == FLYING) {
        size += rates.x * age;
        alpha -= rates.y * age / 256.0;
        stretch = rates.z;
        turning.x += turning.y * age;
        // Weather is shown a step late, so that it is never seen beyond the roof that is about to stop it.
        if (shape != BEAM)
            offset += velocity * (min(lead, age) - (kind == RAIN || kind == SNOW ? STEP_SECONDS : 0.0));
    } else if (state == SPLASH) {
        size = 1.0 + 16.0 * age;
        alpha *= 1.0 - age / SPLASH_SECONDS;
        looks.w = float(RING_CELL);
    } else {
        if (kind != DECAL) {
            // A stain's colours are those that it lets through.
            vec4 stain = pick_looks(layer, STAIN_COLOURS, size_chance.zw);
            looks = vec4(1.0 - min(2.0 * stain.rgb * (choices.y == DARKENS ? 1.0 - looks.rgb : looks.rgb), 1.0), stain.w);
            alpha *= pick(recipe(layer, STAIN_SIZE_ALPHA), size_chance.zw).y;
        }
        size = look.w;
        alpha = min(2.0 * alpha, 1.0) * min(MARK_SECONDS - age, 1.0);
    }
    if (state != FLYING)
        offset += 0.125 * velocity;

    // What is thinner than a pixel would flicker, so it is drawn wider and fainter.
    float depth = dot(offset, frame.forward.xyz);
    float widening = max(1.2 * depth * frame.up.w / (frame.screen.y * max(size, 1e-3)), 1.0);
    alpha = size > 0.0 ? clamp(alpha, 0.0, 1.0) / widening : 0.0;
    vec2 in_cell = 0.5 + 0.5 * vec2(corner.x, -corner.y);

    if (shape == SPARK || shape == BEAM) {
        vec3 along = shape == BEAM ? 0.5 * velocity
                                   : direction_of(velocity, frame.up.xyz) *
                                         max(stretch * STREAK_SECONDS * length(velocity), 0.5 * size * widening);
        offset += along * (corner.y + (shape == BEAM ? 1.0 : kind == RAIN ? -1.0 : 0.0));
        offset += direction_of(cross(along, offset), frame.right.xyz) * (corner.x * size * widening);
        in_cell = 1.0 - in_cell.yx; // the cell's right side leads
    } else {
        mat2x3 plane = shape == ORIENTED ? plane_of(direction_of(velocity, vec3(0.0, 0.0, 1.0)))
                                         : mat2x3(frame.right.xyz, frame.up.xyz);
        float sine = sin(radians(turning.x)), cosine = cos(radians(turning.x));
        // Effects were tuned in DarkPlaces, where a billboard that turns is mirrored, and a stretch leaves it square.
        mat2 turn = shape == BILLBOARD && turning != vec2(0.0) ? mat2(stretch * cosine, -sine, -sine, -stretch * cosine)
                                                               : mat2(stretch * cosine, stretch * sine, -sine, cosine);
        offset += plane * (turn * corner) * (size * widening);
        alpha /= widening;
    }
#if SOFT
    float fade = shape == BILLBOARD ? clamp(size - HARD_SIZE, 0.0, LONGEST_FADE) : 0.0;
    offset = draw_nearer(offset, depth, fade);
    soften(project_offset(offset), fade);
#endif
    gl_Position = alpha > 0.002 ? project_offset(offset) : vec4(2.0, 2.0, 2.0, 1.0);

    vec4 cell = table_texel(int(looks.w));
    in_atlas = mix(cell.xy, cell.zw, in_cell);
#if DARKENING
    colour = vec4(looks.rgb * (alpha * fog_clearness(depth)), 0.0);
#else
    colour = alpha * (blend == ADDS ? vec4(finish_additive(looks.rgb, depth), 0.0)
                                    : vec4(min(finish(looks.rgb, depth), 1.0), 1.0));
#endif
}
