#include "engine/ui/console/prompt.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <string.h>

enum { MOST_LISTED = 200, INDENT = 2, SHORTEST_HINT = 12 };

/* The log reaches the terminal and files that players share. */
static void echo(const Log *log, const char *line)
{
    const char *secret = text_find_fold(line, HISTORY_SECRET);
    const size_t shown = secret ? (size_t)(secret - line) + strlen(HISTORY_SECRET) : strlen(line);
    log_info(log, "]%.*s%s", (int)shown, line, line[shown] ? " ..." : "");
}

static void submit(Prompt *prompt, const UiContext *context)
{
    const Log *log = console_log(context->console);
    echo(log, prompt->line.text);
    console_queue(context->console, SOURCE_PLAYER, prompt->line.text);
    history_add(&prompt->history, prompt->line.text);
    Error error;
    if (prompt->line.text[0] && !history_store(prompt->line.text, context->user_folder, &error))
        log_debug(log, "%s", error.text);
    line_edit_set(&prompt->line, "");
    prompt->recalled = 0;
}

static void recall(Prompt *prompt, bool older)
{
    if (older ? prompt->recalled == prompt->history.count : prompt->recalled == 0)
        return;
    if (prompt->recalled == 0)
        prompt->draft = prompt->line;
    prompt->recalled = older ? prompt->recalled + 1 : prompt->recalled - 1;
    if (prompt->recalled == 0)
        prompt->line = prompt->draft;
    else
        line_edit_set(&prompt->line, prompt->history.items[prompt->history.count - prompt->recalled]);
}

static void replace_word(Prompt *prompt, const char *text)
{
    line_edit_erase(&prompt->line, size_min(prompt->completions.start, prompt->line.cursor), prompt->line.cursor);
    line_edit_insert(&prompt->line, text);
}

/* One row each: a hint is cut where the console ends. */
static void list_candidates(const Completions *found, const Log *log, const char *line, size_t columns)
{
    const size_t count = size_min(found->candidates.count, MOST_LISTED);
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = size_max(width, charset_cells(found->candidates.items[i].text, SIZE_MAX));
    const int room = (int)columns - (int)width - 2 * INDENT;
    echo(log, line);
    for (const Candidate *at = found->candidates.items; at < found->candidates.items + count; at++)
        log_info(log, "  %-*s  %.*s", charset_padded_width(at->text, width), at->text,
                 room < SHORTEST_HINT ? 0 : (int)charset_fit(at->hint, (size_t)room), at->hint);
    if (count < found->candidates.count)
        log_info(log, "  and %zu more", found->candidates.count - count);
}

static void complete(Prompt *prompt, const UiContext *context, bool backwards)
{
    Completions *found = &prompt->completions;
    if (prompt->cycling) {
        const size_t steps = found->candidates.count + 1;
        prompt->cycle_step = (prompt->cycle_step + (backwards ? steps - 1 : 1)) % steps;
        replace_word(prompt, prompt->cycle_step ? found->candidates.items[prompt->cycle_step - 1].text : found->common);
        return;
    }
    char before[LINE_EDIT_SIZE];
    text_copy(before, prompt->line.cursor + 1, prompt->line.text);
    completion_find(context->console, before, found);
    if (found->candidates.count == 1) {
        replace_word(prompt, found->candidates.items[0].text);
        if (!prompt->line.text[prompt->line.cursor])
            line_edit_insert(&prompt->line, " ");
    } else if (found->candidates.count > 1) {
        list_candidates(found, console_log(context->console), before, prompt->columns);
        replace_word(prompt, found->common);
        prompt->cycling = true;
        prompt->cycle_step = 0;
    }
}

bool prompt_handle(Prompt *prompt, const UiContext *context, const InputEvent *event)
{
    const Key key = event->kind == INPUT_KEY_DOWN ? event->key : KEY_NONE;
    if (key == KEY_TAB) {
        complete(prompt, context, event->modifiers & MODIFIER_SHIFT);
        return true;
    }
    if (key == KEY_ENTER || key == KEY_KP_ENTER)
        submit(prompt, context);
    else if (key == KEY_UP || key == KEY_DOWN)
        recall(prompt, key == KEY_UP);
    else if (!line_edit_handle(&prompt->line, event, &context->services))
        return false;
    prompt->cycling = false;
    return true;
}

void prompt_free(Prompt *prompt)
{
    history_free(&prompt->history);
    completion_free(&prompt->completions);
}
