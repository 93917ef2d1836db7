/* The builtins that free the mouse's pointer, give it a picture, and ask where it is. */
#include "engine/base/text.h"
#include "engine/qcui/state.h"

QcPointer *qcui_pointer(QcUi *ui)
{
    return &ui->pointer;
}

static int scaled_side(int pixels, float scale)
{
    enum { LONGEST_SIDE = 256 };
    return (int)float_clamp((float)pixels * scale, 1, LONGEST_SIDE);
}

PointerLook qcui_pointer_look(QcUi *ui)
{
    const QcCursor *cursor = &ui->cursor;
    const Picture *picture = qcui_picture(ui, cursor->picture);
    if (!picture || picture->image.format != IMAGE_RGBA)
        return (PointerLook){0};
    const int width = scaled_side(picture->image.width, cursor->scale);
    const int height = scaled_side(picture->image.height, cursor->scale);
    return (PointerLook){picture, width, height, (int)float_clamp(cursor->spot.x, 0, (float)width - 1),
                         (int)float_clamp(cursor->spot.y, 0, (float)height - 1)};
}

/* Takes whether the pointer is free, and then if it likes a picture, the spot that points, and a scale. */
static void setcursormode(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    const float scale = qc_finite(qc_arg_float_or(qc, 3, 1));
    ui->pointer.is_free = qc_arg_float(qc, 0) != 0;
    ui->cursor = (QcCursor){"", qc->argument_count > 2 ? qc_arg_point(qc, 2) : vec3(0, 0, 0), scale > 0 ? scale : 1};
    const char *name = qc->argument_count > 1 ? qc_arg_text(qc, 1) : "";
    if (qcui_may_load(ui, name))
        text_copy(ui->cursor.picture, sizeof ui->cursor.picture, name);
}

static void getcursormode(Qc *qc, void *ui)
{
    qc_return_float(qc, qcui_pointer(ui)->is_free);
}

static void getmousepos(Qc *qc, void *ui)
{
    qc_return_vector(qc, vec3(qcui_pointer(ui)->x, qcui_pointer(ui)->y, 0));
}

static const QcBuiltinSpec builtins[] = {
    {343, "setcursormode", setcursormode}, {0, "getcursormode", getcursormode}, {344, "getmousepos", getmousepos}};

const QcBuiltinTable qcui_pointing = {"The pointer", QC_SPECS(builtins), QC_EXTENSIONS("FTE_QC_HARDWARECURSORS")};
