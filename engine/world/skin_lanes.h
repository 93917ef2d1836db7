/* Four floats worked on at once, in whatever SIMD the compiler has. */
#pragma once

#include <string.h>

#if defined(__GNUC__)

typedef float Lanes __attribute__((vector_size(16)));

#define LANE(lanes, i) ((lanes)[i])

static inline Lanes lanes_of(float a, float b, float c, float d)
{
    return (Lanes){a, b, c, d};
}

static inline Lanes lanes_add(Lanes a, Lanes b)
{
    return a + b;
}

static inline Lanes lanes_mul(Lanes a, Lanes b)
{
    return a * b;
}

#else

typedef struct {
    float v[4];
} Lanes;

#define LANE(lanes, i) ((lanes).v[i])

static inline Lanes lanes_of(float a, float b, float c, float d)
{
    return (Lanes){{a, b, c, d}};
}

static inline Lanes lanes_add(Lanes a, Lanes b)
{
    return lanes_of(a.v[0] + b.v[0], a.v[1] + b.v[1], a.v[2] + b.v[2], a.v[3] + b.v[3]);
}

static inline Lanes lanes_mul(Lanes a, Lanes b)
{
    return lanes_of(a.v[0] * b.v[0], a.v[1] * b.v[1], a.v[2] * b.v[2], a.v[3] * b.v[3]);
}

#endif

static inline Lanes lanes_all(float value)
{
    return lanes_of(value, value, value, value);
}

/* a × b + c */
static inline Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c)
{
    return lanes_add(lanes_mul(a, b), c);
}

static inline Lanes lanes_load(const float *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(float *to, Lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

typedef struct {
    Lanes x, y, z, w;
} LaneSquare;

/* The first lanes of the four become x, the second y, and so on. */
static inline LaneSquare lanes_transpose(Lanes a, Lanes b, Lanes c, Lanes d)
{
    const Lanes ab_low = lanes_of(LANE(a, 0), LANE(b, 0), LANE(a, 1), LANE(b, 1));
    const Lanes ab_high = lanes_of(LANE(a, 2), LANE(b, 2), LANE(a, 3), LANE(b, 3));
    const Lanes cd_low = lanes_of(LANE(c, 0), LANE(d, 0), LANE(c, 1), LANE(d, 1));
    const Lanes cd_high = lanes_of(LANE(c, 2), LANE(d, 2), LANE(c, 3), LANE(d, 3));
    return (LaneSquare){lanes_of(LANE(ab_low, 0), LANE(ab_low, 1), LANE(cd_low, 0), LANE(cd_low, 1)),
                        lanes_of(LANE(ab_low, 2), LANE(ab_low, 3), LANE(cd_low, 2), LANE(cd_low, 3)),
                        lanes_of(LANE(ab_high, 0), LANE(ab_high, 1), LANE(cd_high, 0), LANE(cd_high, 1)),
                        lanes_of(LANE(ab_high, 2), LANE(ab_high, 3), LANE(cd_high, 2), LANE(cd_high, 3))};
}
