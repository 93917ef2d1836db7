/* What the files of a mod's status bar share. Every builtin's owner is the Csqc. */
#pragma once

#include "engine/base/path.h"
#include "engine/console/command.h"
#include "engine/hud/state.h"
#include "engine/qc/builtin.h"
#include "engine/qclib/qclib.h"
#include "engine/qcui/qcui.h"

enum { CSQC_COMMANDS = 64 };

struct Csqc {
    const Hud *hud;
    const ClientState *state;
    const char *file_name;
    Qc *qc;
    QcLib *library;
    QcUi *ui;
    Random random;
    bool stopped; /* it has faulted, and the player has been told */
    double last_time, last_real_time;

    size_t command_count;
    CommandSpec commands[CSQC_COMMANDS];
    char command_names[CSQC_COMMANDS][NAME_SIZE];
};

extern const QcBuiltinTable csqc_queries;
