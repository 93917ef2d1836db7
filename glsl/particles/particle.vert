// One classic particle, worked out from its burst's record and its entry in the table. There are no attributes:
// the vertex's number says which it is. See renderer_gl/particles/particle_pool.h and particle_table.h.
#include "frame.glsl"

uniform usampler2D records;
uniform sampler2D table;
uniform sampler2D colours;
uniform vec4 state; // the clock, gravity, and the side of a particle in units and in pixels at a depth of 1

flat out int packed_colour; // ten bits for each channel, and then whether the rim is hard

const float CLOCK_SECONDS = 64.0;
// Below this width a soft rim is under a quarter of a pixel, and a GPU writes whole pixels sooner than it blends them.
const float SOFT_RIM_PIXELS = 8.0;

void main()
{
    int slot = gl_VertexID & 1023;
    bool in_runs = (gl_VertexID & 1024) != 0;
    int index = in_runs ? slot & 7 : slot;
    int record = (gl_VertexID >> 11) * 16 + (in_runs ? slot >> 3 : 0);
    ivec2 at = ivec2((record & 511) * 2, record >> 9);
    vec4 start = uintBitsToFloat(texelFetch(records, at, 0));
    uvec4 rest = texelFetch(records, at + ivec2(1, 0), 0);
    vec3 vector = uintBitsToFloat(rest.xyz);
    int bits = int(rest.w & 0x7FFFFFFFu);
    bool trail = rest.w >= 0x80000000u;

    int entry = (bits & 4095) * 8 + index;
    at = ivec2((entry & 255) * 3, entry >> 8);
    vec4 offset_life = texelFetch(table, at, 0);
    vec4 velocity_colour = texelFetch(table, at + ivec2(1, 0), 0);
    vec4 motion = texelFetch(table, at + ivec2(2, 0), 0);

    float age = state.x - start.w;
    age = max(age - CLOCK_SECONDS * floor(age / CLOCK_SECONDS + 0.5), 0.0);

    // With a velocity that grows by k of itself each second, the way covered is (e^kt - 1) / k.
    bvec2 steady = equal(motion.xy, vec2(0.0));
    vec2 rate = mix(motion.xy, vec2(1.0), steady);
    vec2 travel = mix((exp(rate * age) - 1.0) / rate, vec2(age), steady);
    float fall = steady.y ? 0.5 * age * age : (travel.y - age) / rate.y;

    vec3 side = vec3(-vector.y, vector.x, 0.0) * inversesqrt(max(dot(vector, vector), 1e-12));
    vec3 velocity = trail ? side * velocity_colour.y : velocity_colour.xyz + vector;
    vec3 offset = start.xyz - frame.eye.xyz + offset_life.xyz + velocity * travel.xxy;
    offset += vector * (trail ? float(index) : 0.0);
    offset.z -= motion.z * state.y * fall;

    // Far particles are enlarged, so that they do not vanish. Each hangs up and to the right of its position.
    vec4 clip = project_offset(offset);
    float scale = 1.0 + 0.004 * max(clip.w, 20.0);
    clip.xy += 0.5 * scale * state.z / vec2(frame.right.w, frame.up.w);
    bool alive = age <= offset_life.w && (index & 7) <= bits >> 28;
    gl_Position = alive ? clip : vec4(2.0, 2.0, 2.0, 1.0);
    float pixels = scale * state.w / max(clip.w, 1.0);
    gl_PointSize = max(pixels, 1.0);

    float spread = float((bits >> 20 & 255) + 1);
    float number = floor(velocity_colour.w + motion.w * age) + floor(mod(float(index) + 0.5, spread));
    int shade = min(int(number) + (bits >> 12 & 255), textureSize(colours, 0).x - 1);
    vec3 colour = clamp(finish(texelFetch(colours, ivec2(shade, 0), 0).rgb, clip.w), 0.0, 1.0);
    ivec3 channels = ivec3(colour * 1023.0 + 0.5) << ivec3(0, 10, 20);
    packed_colour = channels.r | channels.g | channels.b | int(pixels < SOFT_RIM_PIXELS) << 30;
}
