/* The builtins that free the mouse's pointer, and ask where it is. */
#include "engine/qcui/state.h"

QcPointer *qcui_pointer(QcUi *ui)
{
    return &ui->pointer;
}

/* The pointer is always the system's, so the picture that may follow is not used. */
static void setcursormode(Qc *qc, void *ui)
{
    qcui_pointer(ui)->is_free = qc_arg_float(qc, 0) != 0;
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

const QcBuiltinTable qcui_pointing = {"The pointer", QC_SPECS(builtins)};
