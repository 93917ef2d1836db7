// Where the particles of FTEQW's scripts start, and how fast, by their `spawnmode`.
#include "effectinfo_layers.glsl"

const int BOX = 0, BALL = 1, SHELL = 2, CLUSTER = 3, RING = 4, FIELD = 5, TELEPORT = 6, LAVA_SPLASH = 7, SPIRAL = 8;
const int TRACER = 9;
const float TURN = 6.2831853, FIELD_POINTS = 162.0;

// What a particle comes from: one of `count` in a burst, or of those that another particle gives off.
struct Source {
    vec3 origin, velocity;
    bool is_trail;       // `velocity` is then its direction
    float index, count;
    float travelled;     // along the trail, or else the time
    float colour, colour_count, life; // in place of the layer's, where the count or the life is above 0
};

// Which of a tracer's steps a particle is.
int tracer_step(int layer, float travelled)
{
    vec4 spawn = recipe(layer, SPAWN);
    return int(travelled / max(spawn.w, 1e-2) / (spawn.y != 0.0 ? spawn.y : 1.0) + 0.5);
}

// A point of the unit ball or box. A pattern with no height is flat.
vec3 scatter_in(vec4 spawn, bool is_flat, vec4 chance, float extra)
{
    vec3 in_box = 2.0 * chance.xyz - 1.0;
    int pattern = int(spawn.x);
    if (pattern == BOX)
        return in_box;
    float radius = pattern == SHELL ? 1.0 : chance.w;
    if (pattern == CLUSTER)
        radius = spawn.z - (2.0 * chance.w - 1.0) * (1.0 - (2.0 * extra - 1.0) * spawn.y);
    return direction_of(in_box * vec3(1.0, 1.0, is_flat ? 0.0 : 1.0), vec3(0.0)) * radius;
}

// The grids of a teleporter's and of Chthon's splash.
void scatter_on_grid(vec4 spawn, vec2 reach, float index, vec4 chance, out vec3 place, out vec3 way)
{
    bool is_cube = int(spawn.x) == TELEPORT;
    float cell = spawn.z >= 1.0 ? floor(spawn.z) : is_cube ? 4.0 : 8.0;
    vec3 cells = max(ceil(2.0 * reach.xxy / cell), 1.0);
    vec3 at = mod(floor((index + 0.5) / vec3(1.0, cells.x, cells.x * cells.y)), cells) * cell - reach.xxy;
    place = at + cell * chance.xyz;
    if (is_cube) {
        way = vec3(at.yx, at.z + 4.0);
    } else {
        place.z = chance.z * reach.y;
        way = vec3(place.xy, 256.0);
    }
    way = direction_of(way, vec3(0.0)) * (1.0 - chance.w * (spawn.y != 0.0 ? spawn.y : 0.55752));
}

// The pattern's Z lies along the source's velocity, or points down.
void place_at_point(int layer, float seed, Source source, bool is_ribbon, out vec3 position, out vec3 velocity)
{
    vec4 spawn = recipe(layer, SPAWN), spread = recipe(layer, SPREAD);
    vec4 chance = dice(seed, FOR_PATTERN), more = dice(seed, FOR_AXIS);
    int pattern = int(spawn.x);
    vec3 way = scatter_in(spawn, spread.y == 0.0, chance, more.z), place = way * spread.xxy;
    if (pattern == RING) {
        float angle = TURN * source.index / max(source.count - (is_ribbon ? 1.0 : 0.0), 1.0) * (spawn.y != 0.0 ? spawn.y : 1.0);
        way = vec3(cos(angle), sin(angle), 0.0);
        place = way * spread.x;
    } else if (pattern == TELEPORT || pattern == LAVA_SPLASH) {
        scatter_on_grid(spawn, spread.xy, source.index, chance, place, way);
    } else if (pattern == FIELD) {
        float point = mod(source.index, FIELD_POINTS), z = 1.0 - (2.0 * point + 1.0) / FIELD_POINTS;
        vec2 turns = 2.55 * source.travelled * dice(source.index, FOR_PATTERN).xy;
        way = vec3(cos(turns.y) * vec2(cos(turns.x), sin(turns.x)), -sin(turns.y));
        place = vec3(sqrt(1.0 - z * z) * vec2(cos(2.39996 * point), sin(2.39996 * point)), z) *
                    (spread.xxy + spawn.z * sin(source.travelled + point)) + way * spawn.y;
    }
    vec3 along = direction_of(source.velocity, vec3(0.0, 0.0, -1.0));
    mat2x3 across = plane_of(along);
    mat3 axes = mat3(across[0], across[1], along);
    vec2 lead_share = pick(recipe(layer, LEAD_SHARE), more.xy);
    position = source.origin + axes * place + along * lead_share.x;
    velocity = axes * (way * spread.zzw) + source.velocity * lead_share.y;
}

void place_on_trail(int layer, float seed, Source source, bool is_plain, out vec3 position, out vec3 velocity)
{
    vec4 spawn = recipe(layer, SPAWN), spread = recipe(layer, SPREAD), more = dice(seed, FOR_AXIS);
    int pattern = int(spawn.x);
    vec3 along = source.velocity, way;
    if (pattern == SPIRAL || pattern == SHELL) {
        bool is_own = pattern == SPIRAL && spawn.y != 0.0;
        float angle = TURN * source.travelled / (is_own ? spawn.y : 256.0) + (pattern == SPIRAL ? radians(spawn.z) : 0.0);
        way = plane_of(along) * vec2(cos(angle), sin(angle));
        spread = spread.xxzz;
    } else if (pattern == TRACER) {
        way = vec3(along.y, -along.x, 0.0) * ((tracer_step(layer, source.travelled) & 1) != 0 ? 1.0 : -1.0);
    } else {
        spawn.x = pattern == BALL || pattern == CLUSTER ? spawn.x : float(BOX);
        way = scatter_in(spawn, false, dice(seed, FOR_PATTERN), more.z);
    }
    vec2 lead_share = pick(recipe(layer, LEAD_SHARE), more.xy);
    position = source.origin + (is_plain ? vec3(0.0) : way * spread.xxy + along * lead_share.x);
    velocity = (is_plain ? vec3(0.0) : way * spread.zzw) - along * lead_share.y;
}
