#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/qcui/state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 1 << 16, MOST_FILE_NAMES = 1 << 13, STEPS_A_NEW_FILE = 1 << 14 };

const QcBuiltinTable *const qcui_tables[] = {&qcui_drawing,  &qcui_polygons, &qcui_keys,    &qcui_pointing,
                                             &qcui_commands, &qcui_entities, &qcui_viewing, NULL};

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
    console_forget(ui->desc.console, ui);
    name_map_free(&ui->command_names);
    array_free(&ui->freed);
    writer_free(&ui->text);
    name_map_free(&ui->file_names);
    arena_free(&ui->arena);
    free(ui);
}

bool qcui_may_load(QcUi *ui, const char *name)
{
    if (!*name || strlen(name) >= NAME_SIZE)
        return false;
    if (!name_map_find(&ui->file_names, name, NULL)) {
        qc_spend(ui->qc, STEPS_A_NEW_FILE);
        const char *kept = arena_copy_text(&ui->arena, name);
        if (ui->file_names.count == MOST_FILE_NAMES)
            qc_fault(ui->qc, "asks for over %d different pictures and sounds", MOST_FILE_NAMES);
        else if (!kept || !name_map_set(&ui->file_names, kept, 0))
            qc_fault(ui->qc, "out of memory");
    }
    return !ui->qc->faulted;
}

void qcui_begin_drawing(QcUi *ui, const Canvas *canvas)
{
    ui->whole = ui->canvas = *canvas;
    ui->polygon.picture = NULL; /* one from an earlier frame may have been unloaded */
}

const Canvas *qcui_canvas(const QcUi *ui)
{
    return &ui->canvas;
}

bool qcui_may_draw(QcUi *ui)
{
    if (ui->canvas.list && ui->canvas.list->count > MOST_PIECES)
        qc_fault(ui->qc, "draws over %d pieces in one frame", MOST_PIECES);
    return ui->canvas.list && !ui->qc->faulted;
}

const Picture *qcui_picture(QcUi *ui, const char *name)
{
    if (!*name || !qcui_may_load(ui, name))
        return NULL;
    char place[NAME_SIZE];
    const char *folder = ui->desc.download_folder;
    const Picture *sent =
        folder && text_format(place, sizeof place, strchr(name, '/') ? "%s/%s" : "%s/gfx/%s", folder, name)
            ? assets_picture(ui->desc.assets, place)
            : NULL;
    return sent ? sent : (folder ? assets_game_picture : assets_picture)(ui->desc.assets, name);
}

void qcui_end_drawing(QcUi *ui)
{
    ui->whole.list = ui->canvas.list = NULL;
}
