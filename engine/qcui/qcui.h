/* The builtins that client and menu QuakeC share: drawing, keys, the pointer, commands, entities, and a scene's view.
 */
#pragma once

#include "engine/console/command.h"
#include "engine/console/keys.h"
#include "engine/qc/builtin.h"
#include "engine/scene/canvas.h"
#include "engine/scene/scene.h"

typedef struct Assets Assets;
typedef struct QcUi QcUi;

enum { QCUI_FAR_PLANE = 1 << 16 };

/* What `setproperty` sets. Places are in the units of 2D drawing, and an angle of 0 is not set. */
typedef struct {
    Vec3 corner, size; /* of the viewport */
    Vec3 fov;          /* across and down */
    float classic_fov; /* across a view of 4 by 3, and down one that is taller than wide */
    Vec3 origin, angles;
    float draws_world, draws_status_bar, draws_crosshair;
    float near_plane, far_plane;
} QcView;

/* The program's part of the window, and the view that a scene starts with. */
typedef struct {
    Vec3 units, pixels;
    float fov;   /* as QcView.classic_fov */
    float slope; /* the tangent of half the view's height; with 0, `fov` decides */
    Vec3 origin, angles;
    Vec3 aim;      /* the player's */
    Vec3 *own_aim; /* NULL unless the program may turn the player */
} QcScreen;

typedef struct {
    bool is_free; /* and not captured */
    float x, y;   /* in the program's units */
} QcPointer;

typedef enum { QCUI_SPAWNED, QCUI_REMOVED, QCUI_OVERWRITTEN } QcEntityChange;

/* What differs between the machines. */
typedef struct {
    void *user;
    void (*run_command)(void *user, const char *line, const Args *args); /* it may destroy the QcUi */
    QcScreen (*describe_screen)(void *user);
    void (*clear_scene)(void *user);
    void (*note_entity)(void *user, QcEntity entity, QcEntityChange change); /* may be NULL */
    double (*reuse_clock)(void *user); /* in seconds; with NULL, a free entity may be used again at once */
} QcUiHooks;

typedef struct {
    Assets *assets;
    Console *console;
    const CommandSource *source;  /* the rights with which it sets a bind; NULL for SOURCE_GAME */
    Arena *corners;               /* for flat polygons; it must last as long as the list that they are drawn into */
    SceneTriangleList *triangles; /* takes the polygons that are not flat; NULL if there can be none */
    bool *is_free;                /* for each entity that there can be */
    QcUiHooks hooks;
    const char *download_folder; /* of the pictures of a program that came from a server; else NULL */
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
/* Whether the program may draw now. Past the limit on a frame's pieces, it is a fault. */
bool qcui_may_draw(QcUi *ui);
/* NULL if there is no such picture, or it may not be loaded. */
const Picture *qcui_picture(QcUi *ui, const char *name);

/* Call it before loading a picture or a sound for the program. Each new name costs a search, and is remembered even if
 * it finds nothing, so there is a limit on them. False if the file is not to be loaded. */
bool qcui_may_load(QcUi *ui, const char *name);

/* The owner moves it. */
QcPointer *qcui_pointer(QcUi *ui);
/* Valid until the assets change. */
PointerLook qcui_pointer_look(QcUi *ui);
/* Whether the program has asked to add this command, even if the name was taken. */
bool qcui_wants_command(const QcUi *ui, const char *name);

/* After a fault, the world. */
QcEntity qcui_spawn(QcUi *ui);
void qcui_remove(QcUi *ui, QcEntity entity);

/* Which entities are free to be used again, and how the pointer is. Read it just after the machine's own part. */
void qcui_write_snapshot(const QcUi *ui, Writer *out);
void qcui_read_snapshot(QcUi *ui, Reader *in);

QcView *qcui_view(QcUi *ui);
/* Sets the view's properties to those that a scene starts with. */
void qcui_reset_view(QcUi *ui);
/* The tangents of half the view's width and height, and the whole angles in degrees. */
Vec3 qcui_view_slopes(const QcUi *ui);
Vec3 qcui_view_fov(const QcUi *ui);

/* The number by which game code knows a key. One that other engines lack has a negative number. */
int qcui_key_number(Key key);
/* KEY_NONE if there is no such key. */
Key qcui_key_from_number(int number);
