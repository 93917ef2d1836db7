/* The builtins that need no server, and autocvars.
 *
 *   Maths    1 makevectors, 7 random, 9 normalize, 12 vlen, 13 vectoyaw, 36 rint, 37 floor, 38 ceil, 43 fabs,
 *            51 vectoangles, 60 sin, 61 cos, 62 sqrt, 94 min, 95 max, 96 bound, 97 pow, 245 mod, 432 vectorvectors,
 *            471 asin, 472 acos, 473 atan, 474 atan2, 475 tan, itof, ftoi
 *   Strings  26 ftos, 27 vtos, 65 etos, 81 stof, 114 strlen, 115 strcat, 116 substring, 117 stov, 118 strzone,
 *            119 strunzone, 221 strstrofs, 222 str2chr, 223 chr2str, 224 strconv, 225 strpad, 226 infoadd,
 *            227 infoget, 228 strncmp, 229 strcasecmp, 230 strncasecmp, 441 tokenize, 442 argv, argc,
 *            514 tokenize_console, 627 sprintf
 *   Console  25 dprint, 45 cvar, 46 localcmd, 72 cvar_set, 294 checkcommand, 448 cvar_string
 *   Debug    6 break, 10 error, 28 coredump, 29 traceon, 30 traceoff, 31 eprint */
#pragma once

#include "engine/base/random.h"
#include "engine/qc/qc.h"

typedef struct Console Console;
typedef struct QcLib QcLib;

typedef struct {
    Console *console;
    Log log;
    Random *random;
    const bool *fine_angles; /* if it points to true, `vectoangles` keeps fractions of a degree */
    /* For `coredump` and `eprint`. May be NULL. */
    bool (*entity_is_free)(void *user, QcEntity entity);
    void *user;
} QcLibDesc;

/* Binds the builtins, and creates a cvar for each global named autocvar_NAME. What `desc` points to stays in place.
 * NULL when memory runs out. */
QcLib *qclib_create(Qc *qc, const QcLibDesc *desc);
void qclib_destroy(QcLib *lib);
/* Whether these builtins make up the whole of that extension. */
bool qclib_has_extension(const char *name);
/* Those names, from 0 on; NULL after the last. */
const char *qclib_extension_name(size_t index);
/* Copies cvars into their autocvars, and queues a `localcmd` that lacks its newline. Call it once a frame. */
void qclib_sync_cvars(QcLib *lib);
