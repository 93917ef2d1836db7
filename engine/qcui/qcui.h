/* The builtins that client and menu QuakeC share: drawing in 2D, measuring text, pictures, and the names of keys. */
#pragma once

#include "engine/qc/builtin.h"
#include "engine/scene/canvas.h"

typedef struct Assets Assets;
typedef struct Console Console;
typedef struct QcUi QcUi;

typedef struct {
    Assets *assets;
    Console *console;
} QcUiDesc;

/* The list ends with NULL. */
extern const QcBuiltinTable *const qcui_tables[];

/* Binds the builtins. NULL when memory runs out. */
QcUi *qcui_create(Qc *qc, const QcUiDesc *desc);
void qcui_destroy(QcUi *ui);

/* Between these two, the program draws on `canvas`. At other times its drawing does nothing. */
void qcui_begin_drawing(QcUi *ui, const Canvas *canvas);
void qcui_end_drawing(QcUi *ui);
