/* What the files of this module share. Every builtin's owner is the QcUi. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/name_map.h"
#include "engine/base/path.h"
#include "engine/qc/builtin.h"
#include "engine/qcui/qcui.h"

enum { QCUI_MAX_CORNERS = 256, QCUI_MAX_COMMANDS = 256 };

typedef struct {
    QcEntity next; /* that was removed, or 0 */
    double time;
} FreedEntity;

typedef struct {
    const Picture *picture;
    bool is_flat, adds_light;
    size_t count;
    SceneCorner corners[QCUI_MAX_CORNERS];
} QcPolygon;

/* What `setcursormode` has asked for. */
typedef struct {
    char picture[NAME_SIZE];
    Vec3 spot;
    float scale;
} QcCursor;

struct QcUi {
    Qc *qc;
    QcUiDesc desc;
    /* `canvas` is `whole` under the program's clip area. Their list is NULL except while it is asked to draw. */
    Canvas whole, canvas;
    Writer text;        /* the string that is being drawn, in UTF-8 */
    NameMap file_names; /* that it has asked for */
    Arena arena;
    QcPolygon polygon;
    QcPointer pointer;
    QcCursor cursor;
    QcView view;

    ARRAY(FreedEntity) freed; /* by number */
    QcEntity first_free, last_free;

    NameMap command_names; /* that it has asked for */
    CommandSpec commands[QCUI_MAX_COMMANDS];
};

extern const QcBuiltinTable qcui_drawing, qcui_polygons, qcui_keys, qcui_pointing, qcui_commands, qcui_entities,
    qcui_viewing;
