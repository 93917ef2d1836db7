/* The console's command line, with its history and Tab completion. Starts zeroed. */
#pragma once

#include "engine/console/completion.h"
#include "engine/ui/console/history.h"
#include "engine/ui/context.h"
#include "engine/ui/line_edit.h"

typedef struct {
    LineEdit line;
    LineEdit draft; /* what was being typed before the history was called up */
    History history;
    size_t recalled; /* how many lines back; 0 is the draft */
    size_t columns;  /* of the console, for lists of candidates */
    Completions completions;
    bool cycling;      /* the last key was a Tab that left a choice */
    size_t cycle_step; /* 0 for the common start, else a candidate's number from 1 */
} Prompt;

/* False for an event that means nothing to it. */
bool prompt_handle(Prompt *prompt, const UiContext *context, const InputEvent *event);
void prompt_free(Prompt *prompt);
