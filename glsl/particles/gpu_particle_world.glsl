// Line traces through the world and its brush entities. renderer_gl/particles/gpu_particle_world.c sets the uniforms.

uniform sampler2D nodes;
uniform ivec2 tree;       // the world's root, and how many brush entities there are
uniform vec4 brushes[48]; // for each: its origin and root, and the two corners of its box

const int EMPTY = -1, SOLID = -2, LAVA = -5, SKY = -6;
const int MOST_LEAFS = 24;

struct Trace {
    int start, end; // contents; if it was stopped, `end` is what stopped it
    float share;    // of the move; below 1 if it was stopped
    vec3 normal;
};

bool is_liquid(int contents)
{
    return contents < SOLID && contents != SKY;
}

// A shader has no stack, so each leaf along the move is found from the root. One that starts in a wall may leave it.
Trace walk(int root, vec3 from, vec3 move, bool liquid_stops)
{
    Trace trace = Trace(EMPTY, EMPTY, 0.0, vec3(0.0));
    bool in_open = false;
    for (int leaf = 0; leaf < MOST_LEAFS && trace.share < 1.0; leaf++) {
        vec4 exit = vec4(0.0, 0.0, 0.0, 1.0);
        int node = root;
        while (node >= 0) {
            ivec2 at = ivec2((node & 511) * 2, node >> 9);
            vec4 plane = texelFetch(nodes, at, 0);
            vec2 children = texelFetch(nodes, at + ivec2(1, 0), 0).xy;
            float height = dot(plane.xyz, from) - plane.w, climb = dot(plane.xyz, move);
            float crossing = abs(climb) > 1e-6 ? -height / climb : 2.0;
            bool crossed = crossing > 0.0 && crossing <= trace.share;
            if (crossing > trace.share && crossing < exit.w)
                exit = vec4(climb > 0.0 ? -plane.xyz : plane.xyz, crossing);
            node = int((height == 0.0 ? climb < 0.0 : height < 0.0) != crossed ? children.y : children.x);
        }
        trace.start = leaf == 0 ? node : trace.start;
        trace.end = node;
        bool stops = liquid_stops ? node != EMPTY : node == SOLID || node == SKY;
        if (stops && in_open)
            return trace;
        in_open = !stops;
        trace.share = exit.w;
        trace.normal = exit.xyz;
    }
    trace.share = 1.0;
    return trace;
}

Trace walk_world(vec3 from, vec3 move)
{
    return walk(tree.x, from, move, false);
}

// The world, and then each brush entity near the move.
Trace trace_line(vec3 from, vec3 move, bool liquid_stops)
{
    Trace first = walk(tree.x, from, move, liquid_stops);
    vec3 low = min(from, from + move), high = max(from, from + move);
    for (int i = 0; i < 3 * tree.y; i += 3) {
        if (any(lessThan(high, brushes[i + 1].xyz)) || any(greaterThan(low, brushes[i + 2].xyz)))
            continue;
        Trace other = walk(int(brushes[i].w), from - brushes[i].xyz, move, false);
        if (other.share < first.share)
            first = Trace(first.start, other.end, other.share, other.normal);
    }
    return first;
}
