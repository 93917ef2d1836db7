/* The builtins that client and menu QuakeC share: drawing in 2D, polygons, text, pictures, and the names of keys. */
#pragma once

#include "engine/console/command.h"
#include "engine/console/keys.h"
#include "engine/qc/builtin.h"
#include "engine/scene/canvas.h"
#include "engine/scene/scene.h"

typedef struct Assets Assets;
typedef struct QcUi QcUi;

typedef struct {
    Assets *assets;
    Console *console;
    const CommandSource *source;  /* the rights with which it sets a bind; NULL for SOURCE_GAME */
    Arena *corners;               /* for flat polygons; it must last as long as the list that they are drawn into */
    SceneTriangleList *triangles; /* takes the polygons that are not flat; NULL if there can be none */
    const Vec3 *eye;              /* that those face; may be NULL */
} QcUiDesc;

/* The list ends with NULL. */
extern const QcBuiltinTable *const qcui_tables[];

/* Binds the builtins. NULL when memory runs out. */
QcUi *qcui_create(Qc *qc, const QcUiDesc *desc);
void qcui_destroy(QcUi *ui);

/* Between these two, the program draws on `canvas`. At other times its drawing does nothing. */
void qcui_begin_drawing(QcUi *ui, const Canvas *canvas);
void qcui_end_drawing(QcUi *ui);
/* Where it draws now, under its clip area. The list is NULL while it may not. */
const Canvas *qcui_canvas(const QcUi *ui);
/* NULL if there is no such picture, or it may not be loaded. */
const Picture *qcui_picture(QcUi *ui, const char *name);

/* Call it before loading a picture or a sound for the program. Each new name costs a search, and is remembered even if
 * it finds nothing, so there is a limit on them. False if the file is not to be loaded. */
bool qcui_may_load(QcUi *ui, const char *name);

/* The number by which game code knows a key. One that other engines lack has a negative number. */
int qcui_key_number(Key key);
/* KEY_NONE if there is no such key. */
Key qcui_key_from_number(int number);
