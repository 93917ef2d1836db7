// The table of scripted layers, which renderer_gl/particles/effectinfo_layers.c fills, and the state of their particles.
// A particle's `look` holds its layer, its seed, its marks, and a number that depends on its state. Whatever is chosen at
// birth and never changes is recomputed from the seed.

uniform sampler2D table;

const int PLAIN = 0, RAIN = 1, SNOW = 2, BUBBLE = 3, BLOOD = 4, DECAL = 5, FLEETING = 6;
const int COVERS = 0, ADDS = 1, DARKENS = 2;
const int BILLBOARD = 0, SPARK = 1, ORIENTED = 2, BEAM = 3, LEVEL = 4, RIBBON = 5, TAIL = 6, HAIR = 7;
const int NO_RAMP = 0, RAMP_STEPS = 1, RAMP_BLENDS = 2, RAMP_ADDS = 3;
const int ON_HIT = 0, AT_TIMES = 1, AS_TRAIL = 2;
const int STAINS = 1, IS_SCRIPT = 2, HAS_CHILDREN = 4, PLAIN_FIRST = 8, PLAIN_LAST = 16, REACHES_END = 32, ALTERNATES = 64;

// The marks are the state, LAST for the end of a ribbon, and IN_PALETTE times 1 more than a colour of the palette.
const int STATE_BITS = 7, LAST = 8, IN_PALETTE = 16;
const int FLYING = 0;  // the number is how far along its trail it lies
const int SPLASH = 1;  // its velocity is the surface's normal, as a mark's is
const int MARK = 2;    // a stain, or a decal that is a flat square; the number is its size
const int CORNER = 3;  // of a decal that was cut to the walls: see FORM_CORNER
const int WAITING = 4; // to be given off by the particle that lies the number before it: see effectinfo_step.vert
const int LANDED = 5;  // it has ended at a wall; its velocity is the one for what it gives off there

// SCRIPTS is 0 where no layer is one of FTEQW's, so that their code is left out.
bool is_of_script(ivec4 choices)
{
    return SCRIPTS != 0 && (choices.w & IS_SCRIPT) != 0;
}

struct Particle {
    vec4 position_age, velocity_life, look;
};

Particle fetch_particle(samplerBuffer particles, int index)
{
    return Particle(texelFetch(particles, 3 * index), texelFetch(particles, 3 * index + 1),
                    texelFetch(particles, 3 * index + 2));
}

const float LONGEST_LIFE = 120.0, MARK_SECONDS = 21.0, SPLASH_SECONDS = 0.4, STREAK_SECONDS = 0.04, SNOW_FLUTTER = 32.0;
const float HARD_SIZE = 3.0; // r_softparticles fades only the billboards that are larger

// A layer's texels.
const int CHOICES = 0;           // kind, blend, shape and flags
const int FORCES = 1;            // gravity, bounce, friction in air, and in liquid
const int ORIGIN_OFFSET = 2;     // w: the share of the burst's velocity
const int RELATIVE_ORIGIN = 3;   // w: one bound of its life
const int ORIGIN_JITTER = 4;     // w: the other
const int VELOCITY_OFFSET = 5, RELATIVE_VELOCITY = 6, VELOCITY_JITTER = 7;
const int COLOURS = 8;           // two texels; w: the bounds of its cell
const int SIZE_ALPHA = 10;       // the bounds of each
const int ANGLE_SPIN = 11;
const int RATES = 12;            // growth, fade, stretch
const int STAIN_COLOURS = 13, STAIN_SIZE_ALPHA = 15;
// The rest are for FTEQW's scripts alone.
const int OWN_CELL = 16;
const int SIZES = 17;            // the stride of cells, growth with distance, and a spark's least length and stretch
const int SPAWN = 18;            // the pattern, its two values, and the spacing of a trail
const int SPREAD = 19;           // of the place and of the push, each across and along
const int LEAD_SHARE = 20;
const int PALETTE_RANGE = 21;    // the first colour and the count; zw: a ribbon's tiling and scroll
const int COLOUR_SPREAD = 22;    // w: flurry
const int COLOUR_SYNC = 23;      // w: the speed of what it gives off at a wall
const int COLOUR_RATE = 24;      // w: for how long
const int RAMP = 25;             // the kind, the first stop's texel, and how many stops; each is two texels
const int DRAG = 26;             // w: gravity

vec4 table_texel(int index)
{
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

vec4 recipe(int layer, int texel)
{
    return table_texel(256 + 27 * layer + texel);
}

// Four numbers from 0 up to 1, for each seed and `purpose`.
vec4 dice(float seed, int purpose)
{
    uvec4 bits = uint(seed) * 0x9E3779B1u + (uvec4(0u, 1u, 2u, 3u) + uint(4 * purpose)) * 0x85EBCA77u;
    bits = (bits ^ (bits >> 16u)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15u)) * 0x846CA68Bu;
    return vec4((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

const int FOR_SIZE = 0, FOR_LOOKS = 1, FOR_JITTER = 2, FOR_PLACE = 3, FOR_PATTERN = 4, FOR_AXIS = 5, FOR_COLOUR = 6;
const int FOR_FLUTTER = 7; // and all that follow it

// Two values from a texel that holds two ranges.
vec2 pick(vec4 ranges, vec2 chance)
{
    return mix(ranges.xz, ranges.yw, chance);
}

// Two directions across a unit normal.
mat2x3 plane_of(vec3 normal)
{
    vec3 right = normalize(cross(normal, abs(normal.z) < 0.999 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    return mat2x3(right, cross(right, normal));
}

vec3 direction_of(vec3 vector, vec3 otherwise)
{
    return dot(vector, vector) > 1e-8 ? normalize(vector) : otherwise;
}
