/* Gives a program the console commands that it has asked for. */
#include "engine/csqc/program.h"

static const char show_scores[] = "+showscores", hide_scores[] = "-showscores";

void csqc_run_command(void *user, const char *line, const Args *args)
{
    CsqcProgram *program = user;
    if (!csqc_prepare_call(program, CSQC_CONSOLE_COMMAND))
        return;
    csqc_call_with_text(program, CSQC_CONSOLE_COMMAND, line);
}

/* CSQC_UpdateView has no argument for this. DarkPlaces sets a global, and FTEQW lets a program take the command. */
void csqc_hold_scores(CsqcProgram *program, bool held)
{
    const bool changes = held != program->scores_held && program->names.entries[CSQC_UPDATE_VIEW];
    program->scores_held = held;
    if (changes)
        program->names.globals.sb_showscores->number = held;
    if (changes && qcui_wants_command(program->ui, show_scores))
        csqc_run_command(program, held ? show_scores : hide_scores, NULL);
}
