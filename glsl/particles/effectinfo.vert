// One corner of a scripted particle's quad. There are no attributes: gl_VertexID gives the particle and the corner.
#include "frame.glsl"
#include "effectinfo_looks.glsl"
#include "soft_vertex.glsl"

uniform samplerBuffer particles;
uniform float lead; // seconds since the last step

out vec2 in_atlas;
#if TILED
out vec4 colour;     // premultiplied
flat out vec2 tile;  // the left side of what repeats, and its width; in_atlas.x counts the repeats
#else
flat out vec4 colour;
#endif

const float STEP_SECONDS = 1.0 / 60.0;
const float LONGEST_FADE = 20.0; // any longer, and a billboard would be drawn through a wall of 16 units
const float BEAM_TILE = 64.0;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

bool is_shown(Particle particle)
{
    float age = particle.position_age.w + lead;
    return age >= 0.0 && age < particle.velocity_life.w && (int(particle.look.z) & STATE_BITS) != WAITING;
}

vec3 flown(Particle particle)
{
    return particle.velocity_life.xyz * min(lead, particle.position_age.w + lead);
}

#if TILED
// A ribbon's particle draws the band to the next one. This moves on to the end that the vertex lies at, and gives the
// ribbon's direction there.
bool follow_ribbon(int index, bool is_far_end, inout Particle particle, out vec3 along)
{
    along = vec3(0.0);
    if ((int(particle.look.z) & LAST) != 0)
        return false;
    Particle next = fetch_particle(particles, index + 1);
    along = next.position_age.xyz - particle.position_age.xyz;
    if (is_far_end) {
        particle = next;
        if ((int(next.look.z) & LAST) == 0) {
            Particle after = fetch_particle(particles, index + 2);
            along = is_shown(after) ? after.position_age.xyz - next.position_age.xyz : along;
        }
    }
    return is_shown(next);
}
#endif

// Half the length of a spark.
float streak_of(int layer, float speed, float size)
{
    float reach = recipe(layer, RATES).z * STREAK_SECONDS * speed;
    if (!is_script)
        return max(reach, 0.5 * size);
    vec4 sizes = recipe(layer, SIZES);
    return max(reach, max(sizes.z, sizes.w * size));
}

vec3 turn_corner(int shape, vec3 velocity, vec2 turning, float stretch, vec2 corner)
{
    mat2x3 plane = shape == BILLBOARD ? mat2x3(frame.right.xyz, frame.up.xyz)
                                      : plane_of(direction_of(shape == LEVEL ? vec3(0.0) : velocity, vec3(0.0, 0.0, 1.0)));
    float sine = sin(radians(turning.x)), cosine = cos(radians(turning.x));
    // Effects were tuned in DarkPlaces, where a billboard that turns is mirrored, and a stretch leaves it square.
    mat2 turn = shape == BILLBOARD && turning != vec2(0.0) ? mat2(stretch * cosine, -sine, -sine, -stretch * cosine)
                                                           : mat2(stretch * cosine, stretch * sine, -sine, cosine);
    return plane * (turn * corner);
}

void main()
{
    int index = gl_VertexID / 6, vertex = gl_VertexID - 6 * index;
    vec2 corner = vec2(vertex == 1 || vertex == 2 || vertex == 4 ? 1.0 : -1.0, vertex == 2 || vertex >= 4 ? 1.0 : -1.0);
    Particle particle = fetch_particle(particles, index);
    gl_Position = NOWHERE;
    if (!is_shown(particle))
        return;
    int layer = int(particle.look.x), state = int(particle.look.z) & STATE_BITS;
    ivec4 choices = ivec4(recipe(layer, CHOICES));
    int kind = choices.x, blend = !is_script && (state == MARK || state == CORNER) ? DARKENS : choices.y;
    int shape = state == FLYING ? choices.z : ORIENTED;
    if ((blend == DARKENS) != (DARKENING != 0))
        return;
    vec3 along = vec3(0.0);
#if TILED
    if (shape == RIBBON && !follow_ribbon(index, corner.y > 0.0, particle, along))
        return;
#endif
    if (state == CORNER) {
        // Each corner from the third on draws one triangle of a fan.
        int before = int(particle.velocity_life.z);
        if (before < 2 || vertex > 2)
            return;
        particle = fetch_particle(particles, index - (vertex == 0 ? before : 2 - vertex));
    }

    Looks looks = looks_of(particle.look, choices, particle.position_age.w + lead);
    vec3 offset = particle.position_age.xyz - frame.eye.xyz, velocity = particle.velocity_life.xyz;
    // Weather is shown a step late, so that it is never seen beyond the roof that is about to stop it.
    if (state == FLYING && shape != BEAM)
        offset += flown(particle) - velocity * (kind == RAIN || kind == SNOW ? STEP_SECONDS : 0.0);
    else if (state == MARK || state == SPLASH)
        offset += 0.125 * velocity;

    float depth = dot(offset, frame.forward.xyz), pixel = depth * frame.up.w / frame.screen.y, size = looks.size;
    if (shape == HAIR) {
        size = 1.2 * max(pixel, 1e-3);
    } else if (is_script && shape == BILLBOARD) {
        float growth = recipe(layer, SIZES).y;
        size = growth > 0.0 ? 0.265 + size * mix(1.0, max(depth, 0.0) / 250.0, growth) : size;
    }
    // What is thinner than a pixel would flicker, so it is drawn wider and fainter.
    float widening = state == CORNER ? 1.0 : max(1.2 * pixel / max(size, 1e-3), 1.0);
    float alpha = size > 0.0 ? clamp(looks.alpha, 0.0, 1.0) / widening : 0.0;
    vec2 in_cell = 0.5 + 0.5 * vec2(corner.x, -corner.y);

    if (state == CORNER) {
        in_cell = velocity.xy;
    } else if (shape == BILLBOARD || shape == ORIENTED || shape == LEVEL) {
        offset += turn_corner(shape, velocity, looks.turning, state == FLYING ? recipe(layer, RATES).z : 1.0, corner) * (size * widening);
        alpha /= widening;
    } else {
        if (shape != RIBBON) {
            along = shape == BEAM ? 0.5 * velocity
                                  : direction_of(velocity, frame.up.xyz) * streak_of(layer, length(velocity), size * widening);
            offset += along * (corner.y + (shape == BEAM ? 1.0 : kind == RAIN || shape != SPARK ? -1.0 : 0.0));
        }
        offset += direction_of(cross(along, offset), frame.right.xyz) * (corner.x * max(size, 0.0) * widening);
        in_cell = 1.0 - in_cell.yx; // the cell's right side leads
    }
#if SOFT
    float fade = shape == BILLBOARD ? clamp(size - HARD_SIZE, 0.0, LONGEST_FADE) : 0.0;
    offset = draw_nearer(offset, depth, fade);
    soften(project_offset(offset), fade);
#endif
    if (alpha > 0.002 || shape == RIBBON)
        gl_Position = project_offset(offset);

    in_atlas = mix(looks.cell.xy, looks.cell.zw, in_cell);
#if TILED
    if (shape == RIBBON) {
        vec2 tiling = recipe(layer, PALETTE_RANGE).zw;
        tile = vec2(0.0, 1.0);
        in_atlas.x = particle.look.w * tiling.x + fract(frame.eye.w * tiling.y);
    } else {
        vec3 place = particle.position_age.xyz + velocity * in_cell.x;
        tile = vec2(looks.cell.x, looks.cell.z - looks.cell.x);
        in_atlas.x = dot(place, direction_of(velocity, vec3(0.0))) * recipe(layer, RATES).z / BEAM_TILE;
    }
#endif
#if DARKENING
    colour = vec4(looks.colour * (alpha * fog_clearness(depth)), 0.0);
#else
    colour = alpha * (blend == ADDS ? vec4(finish_additive(looks.colour, depth), 0.0)
                                    : vec4(min(finish(looks.colour, depth), 1.0), 1.0));
#endif
}
