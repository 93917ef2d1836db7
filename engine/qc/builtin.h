/* Builtins: the engine's functions that QuakeC calls. One fails by calling qc_fault and returning. */
#pragma once

#include "engine/qc/qc.h"

typedef void QcBuiltin(Qc *qc, void *owner);
/* A builtin that turns one number into another, and so cannot fail or see the machine. It costs less to call. */
typedef float QcPureBuiltin(float argument);

/* A function declared `= #N` is served by the spec with that number, and one declared `= #0` by that with its name. */
typedef struct {
    size_t number; /* 0 if it has none */
    const char *name;
    QcBuiltin *run;
    bool needs_name;     /* the number has two meanings: this one wins, but only for a function of this name */
    QcPureBuiltin *pure; /* in place of `run` */
} QcBuiltinSpec;

/* A group of builtins. The manual's list is made from these. */
typedef struct {
    const char *title;
    const QcBuiltinSpec *specs;
    size_t count;
    const char *const *extensions; /* those that the group makes whole, and then NULL; may be NULL */
} QcBuiltinTable;

#define QC_SPECS(specs) specs, COUNT_OF(specs)
#define QC_EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Binds the program's functions to specs, of which only the names must last. A later spec wins over an earlier one.
 * A builtin that no spec serves is a fault when it is called. */
void qc_bind_builtins(Qc *qc, const QcBuiltinSpec *specs, size_t count, void *owner);
/* The same for a list of tables that ends with NULL. The machine then has their extensions. */
void qc_bind_tables(Qc *qc, const QcBuiltinTable *const *tables, void *owner);
/* In any letter case. */
bool qc_has_extension(const Qc *qc, const char *name);
/* From 0 on; NULL after the last. */
const char *qc_extension_name(const Qc *qc, size_t index);
/* The number of the builtin that is offered under this name. 0 if there is none, or it has no number. */
size_t qc_builtin_number(const Qc *qc, const char *name);
/* False for a builtin that no table serves, and for what is no function. */
bool qc_can_call(const Qc *qc, QcFunction function);
/* Logs each builtin of those tables, and then each that the program declares and none of them serves. */
void qc_print_builtins(const Qc *qc, const Log *log);

static inline float qc_arg_float(const Qc *qc, uint32_t index)
{
    return qc_parameter(qc, index)->number;
}

static inline int32_t qc_arg_int(const Qc *qc, uint32_t index)
{
    return float_to_int(qc_arg_float(qc, index));
}

/* For an argument that the caller may leave out. */
static inline float qc_arg_float_or(const Qc *qc, uint32_t index, float otherwise)
{
    return index < qc->argument_count ? qc_arg_float(qc, index) : otherwise;
}

static inline Vec3 qc_arg_vector(const Qc *qc, uint32_t index)
{
    return qc_read_vector(qc_parameter(qc, index));
}

/* Programs compute with NaN, which the renderer and the mixer must not see. */
static inline float qc_finite(float number)
{
    const float largest = 1e9f;
    return fabsf(number) <= largest ? number : 0;
}

static inline Vec3 qc_finite_vector(Vec3 vector)
{
    return vec3(qc_finite(vector.x), qc_finite(vector.y), qc_finite(vector.z));
}

static inline Vec3 qc_arg_point(const Qc *qc, uint32_t index)
{
    return qc_finite_vector(qc_arg_vector(qc, index));
}

static inline QcString qc_arg_string(const Qc *qc, uint32_t index)
{
    return qc_parameter(qc, index)->string;
}

/* The text's length is charged as work, to cover what the builtin will do with it. */
const char *qc_arg_text(Qc *qc, uint32_t index);
/* Always one that exists: any other is a fault, and gives the world. */
QcEntity qc_arg_entity(Qc *qc, uint32_t index);
/* The offset of a field that is `words` long, always inside an entity: any other is a fault, and gives 0. */
uint32_t qc_arg_field(Qc *qc, uint32_t index, uint32_t words);
/* Joins the string arguments from `first` on, cut to fit, and returns `out`. */
const char *qc_args_joined(Qc *qc, uint32_t first, char *out, size_t size);

/* For a builtin that programs call without checking, and do without. The result is 0, whatever its type. */
void qc_return_nothing(Qc *qc, void *owner);

static inline void qc_return_float(Qc *qc, float value)
{
    qc_result(qc)->number = value;
}

static inline void qc_return_vector(Qc *qc, Vec3 value)
{
    qc_write_vector(qc_result(qc), value);
}

static inline void qc_return_entity(Qc *qc, QcEntity value)
{
    qc_result(qc)->entity = value;
}

static inline void qc_return_string(Qc *qc, QcString value)
{
    qc_result(qc)->string = value;
}

/* As a temporary string. */
static inline void qc_return_text(Qc *qc, const char *text)
{
    qc_return_string(qc, qc_string_temporary(qc, text));
}
