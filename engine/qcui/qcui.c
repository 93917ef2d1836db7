#include "engine/qcui/state.h"

#include <stdlib.h>

const QcBuiltinTable *const qcui_tables[] = {&qcui_drawing, NULL};

QcUi *qcui_create(Qc *qc, const QcUiDesc *desc)
{
    QcUi *ui = calloc(1, sizeof *ui);
    if (!ui)
        return NULL;
    ui->qc = qc;
    ui->desc = *desc;
    qc_bind_tables(qc, qcui_tables, ui);
    return ui;
}

void qcui_destroy(QcUi *ui)
{
    if (!ui)
        return;
    writer_free(&ui->text);
    free(ui);
}

void qcui_begin_drawing(QcUi *ui, const Canvas *canvas)
{
    ui->whole = ui->canvas = *canvas;
}

void qcui_end_drawing(QcUi *ui)
{
    ui->whole.list = ui->canvas.list = NULL;
}
