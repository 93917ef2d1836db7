/* Builtins for numbers, vectors and angles. */
#include "engine/base/angles.h"
#include "engine/qclib/library.h"

static void set_axes(const QcLib *lib, Axes axes)
{
    if (lib->forward)
        qc_write_vector(lib->forward, axes.forward);
    if (lib->right)
        qc_write_vector(lib->right, axes.right);
    if (lib->up)
        qc_write_vector(lib->up, axes.up);
}

static void makevectors(Qc *qc, void *owner)
{
    set_axes(owner, angles_to_axes(qc_arg_vector(qc, 0)));
}

static void vectorvectors(Qc *qc, void *owner)
{
    set_axes(owner, angles_to_axes(angles_facing(qc_arg_vector(qc, 0))));
}

/* Never exactly 0 or 1: game code that uses it to pick one of N things would go out of range. */
static void random_number(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    qc_return_float(qc, ((float)(random_bits(lib->desc.random) >> 17) + 0.5f) / 32768);
}

/* Evenly spread inside the unit sphere. */
static void randomvec(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    Vec3 point;
    do
        for (int axis = 0; axis < 3; axis++)
            point.v[axis] = random_unit(lib->desc.random) * 2 - 1;
    while (vec3_dot(point, point) >= 1);
    qc_return_vector(qc, point);
}

static void crossproduct(Qc *qc, void *owner)
{
    qc_return_vector(qc, vec3_cross(qc_arg_vector(qc, 0), qc_arg_vector(qc, 1)));
}

static void normalize(Qc *qc, void *owner)
{
    const Vec3 value = qc_arg_vector(qc, 0);
    const double length = sqrt(vec3_dot_double(value, value)), scale = length != 0 ? 1 / length : 0;
    qc_return_vector(qc, vec3((float)(value.x * scale), (float)(value.y * scale), (float)(value.z * scale)));
}

static void vlen(Qc *qc, void *owner)
{
    const Vec3 value = qc_arg_vector(qc, 0);
    qc_return_float(qc, (float)sqrt(vec3_dot_double(value, value)));
}

/* From 0 up to 360. Game code compares these, and counts on whole degrees. */
static float bearing(double y, double x, bool fine)
{
    const double exact = atan2(y, x) * 180 / PI;
    const float degrees = fine ? (float)exact : (float)float_to_int(exact);
    return degrees < 0 ? degrees + 360 : degrees;
}

static void vectoyaw(Qc *qc, void *owner)
{
    const Vec3 value = qc_arg_vector(qc, 0);
    qc_return_float(qc, value.x == 0 && value.y == 0 ? 0 : bearing(value.y, value.x, false));
}

/* A model's, whose pitch is negated. */
static Vec3 angles_with_roll(Vec3 forward, Vec3 up)
{
    const Vec3 angles = angles_facing_with_up(forward, up);
    return vec3(-angles.x, angles.y, angles.z);
}

static void vectoangles(Qc *qc, void *owner)
{
    const QcLib *lib = owner;
    const bool fine = lib->desc.fine_angles && *lib->desc.fine_angles;
    const Vec3 value = qc_arg_vector(qc, 0);
    const float level = sqrtf(value.x * value.x + value.y * value.y);
    if (qc->argument_count > 1)
        qc_return_vector(qc, angles_with_roll(value, qc_arg_vector(qc, 1)));
    else if (value.x == 0 && value.y == 0)
        qc_return_vector(qc, vec3(value.z > 0 ? 90 : 270, 0, 0));
    else
        qc_return_vector(qc, vec3(bearing(value.z, level, fine), bearing(value.y, value.x, fine), 0));
}

/* Adding zero turns a negative zero, which `if` takes for true, into a plain one. */
static float round_to_nearest(float number)
{
    return roundf(number) + 0.0f;
}

/* From 0 up to 360. */
static float wrap_degrees(float degrees)
{
    const float turn = fmodf(degrees, 360);
    return turn < 0 ? turn + 360 : turn + 0.0f;
}

/* A negative count shifts right. */
static void bitshift(Qc *qc, void *owner)
{
    const int count = int_clamp(qc_arg_int(qc, 1), -32, 32);
    qc_return_float(qc, (float)(count < 0 ? floor(ldexp(qc_arg_int(qc, 0), count))
                                          : (int32_t)(uint32_t)((uint64_t)(uint32_t)qc_arg_int(qc, 0) << count)));
}

/* Natural, unless a second argument gives the base. */
static void logarithm(Qc *qc, void *owner)
{
    const double natural = log((double)qc_arg_float(qc, 0));
    qc_return_float(qc, (float)(qc->argument_count > 1 ? natural / log((double)qc_arg_float(qc, 1)) : natural));
}

static void least(Qc *qc, void *owner)
{
    float result = qc_arg_float(qc, 0);
    for (uint32_t i = 1; i < qc->argument_count; i++)
        result = float_min(qc_arg_float(qc, i), result);
    qc_return_float(qc, result);
}

static void greatest(Qc *qc, void *owner)
{
    float result = qc_arg_float(qc, 0);
    for (uint32_t i = 1; i < qc->argument_count; i++)
        result = float_max(qc_arg_float(qc, i), result);
    qc_return_float(qc, result);
}

/* If the bounds cross, the lower wins. */
static void bound(Qc *qc, void *owner)
{
    qc_return_float(qc, float_max(float_min(qc_arg_float(qc, 1), qc_arg_float(qc, 2)), qc_arg_float(qc, 0)));
}

static void modulo(Qc *qc, void *owner)
{
    const float divisor = qc_arg_float(qc, 1);
    qc_return_float(qc, divisor != 0 ? fmodf(qc_arg_float(qc, 0), divisor) + 0.0f : 0);
}

static void power(Qc *qc, void *owner)
{
    qc_return_float(qc, (float)pow((double)qc_arg_float(qc, 0), (double)qc_arg_float(qc, 1)));
}

static void arc_tangent(Qc *qc, void *owner)
{
    qc_return_float(qc, (float)atan2((double)qc_arg_float(qc, 0), (double)qc_arg_float(qc, 1)));
}

#define FROM_LIBC(function)                                                                                            \
    static float call_##function(float number)                                                                         \
    {                                                                                                                  \
        return (float)function((double)number);                                                                        \
    }
FROM_LIBC(floor)
FROM_LIBC(ceil)
FROM_LIBC(fabs)
FROM_LIBC(sqrt)
FROM_LIBC(sin)
FROM_LIBC(cos)
FROM_LIBC(tan)
FROM_LIBC(asin)
FROM_LIBC(acos)
FROM_LIBC(atan)

/* fteqcc calls these two wherever a program for the classic opcodes converts to or from an `int`. */
static void itof(Qc *qc, void *owner)
{
    qc_return_float(qc, (float)(int32_t)qc_parameter(qc, 0)->bits);
}

static void ftoi(Qc *qc, void *owner)
{
    qc_result(qc)->bits = (uint32_t)qc_arg_int(qc, 0);
}

static const QcBuiltinSpec builtins[] = {
    {1, "makevectors", makevectors},
    {7, "random", random_number},
    {9, "normalize", normalize},
    {12, "vlen", vlen},
    {13, "vectoyaw", vectoyaw},
    {36, "rint", .pure = round_to_nearest},
    {37, "floor", .pure = call_floor},
    {38, "ceil", .pure = call_ceil},
    {43, "fabs", .pure = call_fabs},
    {51, "vectoangles", vectoangles},
    {60, "sin", .pure = call_sin},
    {61, "cos", .pure = call_cos},
    {62, "sqrt", .pure = call_sqrt},
    {91, "randomvec", randomvec},
    {94, "min", least},
    {95, "max", greatest},
    {96, "bound", bound},
    {97, "pow", power},
    {102, "anglemod", .pure = wrap_degrees},
    {218, "bitshift", bitshift},
    {245, "mod", modulo},
    {432, "vectorvectors", vectorvectors},
    {471, "asin", .pure = call_asin},
    {472, "acos", .pure = call_acos},
    {473, "atan", .pure = call_atan},
    {474, "atan2", arc_tangent},
    {475, "tan", .pure = call_tan},
    {532, "log", logarithm},
    {0, "crossproduct", crossproduct},
    {0, "vectoangles2", vectoangles},
    {0, "itof", itof},
    {0, "ftoi", ftoi},
};

const QcBuiltinTable qclib_maths = {"Maths", QC_SPECS(builtins),
                                    QC_EXTENSIONS("DP_QC_ASINACOSATANATAN2TAN", "DP_QC_MINMAXBOUND", "DP_QC_RANDOMVEC",
                                                  "DP_QC_SINCOSSQRTPOW", "DP_QC_VECTOANGLES_WITH_ROLL",
                                                  "DP_QC_VECTORVECTORS", "EXT_BITSHIFT", "FTE_QC_CROSSPRODUCT")};
