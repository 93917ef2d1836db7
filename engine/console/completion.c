#include "engine/console/completion.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/state.h"
#include "engine/files/files.h"

#include <stdlib.h>
#include <string.h>

void completion_set_provider(Console *console, void (*provide)(void *owner, Completion kind, Completions *found),
                             void *owner)
{
    console->provide = provide;
    console->provider = owner;
}

void completion_offer(Completions *found, const char *text, const char *hint)
{
    /* A name from a pack must not put a second command on the player's line. */
    if (!*text || !text_starts_fold(text, found->typed) || strpbrk(text, ";\"\n"))
        return;
    const Candidate candidate = {arena_copy_text(&found->arena, text),
                                 arena_copy_text(&found->arena, hint ? hint : "")};
    if (candidate.text && candidate.hint)
        (void)array_push(&found->candidates, candidate);
}

void completion_free(Completions *found)
{
    array_free(&found->candidates);
    arena_free(&found->arena);
}

static void offer_command(void *user, const CommandSpec *spec)
{
    completion_offer(user, spec->name, spec->help);
}

static void offer_cvar(void *user, const Cvar *cvar)
{
    const CvarSpec *spec = cvar_spec(cvar);
    completion_offer(user, cvar->name, spec ? spec->help : cvar->text);
}

static void offer_file(void *user, const char *name, const FileInfo *info)
{
    completion_offer(user, name, "");
}

static void offer_names(const Console *console, Completions *found)
{
    command_list(console, offer_command, found);
    cvar_list(console, offer_cvar, found);
    for (size_t i = 0; i < console->aliases.count; i++) {
        const Alias *alias = console->aliases.items[i];
        completion_offer(found, alias->name, alias->text);
    }
}

static void offer_arguments(Console *console, const char *name, Completions *found)
{
    const Command *command = registry_find(&console->commands, name);
    const Cvar *cvar = cvar_find(console, name);
    const Completion kind = command ? command->spec->completion : COMPLETE_NOTHING;
    if (!command && cvar) {
        completion_offer(found, cvar->text, "now");
        completion_offer(found, cvar_default(cvar), "default");
    } else if (kind == COMPLETE_CVAR) {
        cvar_list(console, offer_cvar, found);
    } else if (kind == COMPLETE_KEY) {
        for (Key key = 0; key < KEY_COUNT; key++)
            completion_offer(found, key_name(key), "");
    } else if (kind == COMPLETE_CONFIG && console->files) {
        files_list(console->files, found->typed, ".cfg", offer_file, found);
    } else if (kind != COMPLETE_NOTHING && console->provide) {
        console->provide(console->provider, kind, found);
    }
}

static int compare_candidates(const void *a, const void *b)
{
    return text_compare_fold(((const Candidate *)a)->text, ((const Candidate *)b)->text);
}

static void put_in_order(Completions *found)
{
    Candidate *all = found->candidates.items;
    qsort(all, found->candidates.count, sizeof *all, compare_candidates);
    size_t kept = 1;
    for (size_t i = 1; i < found->candidates.count; i++)
        if (compare_candidates(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
    found->candidates.count = kept;

    size_t shared = 0;
    while (all[0].text[shared] && text_lower(all[0].text[shared]) == text_lower(all[kept - 1].text[shared]))
        shared++;
    const char *common = arena_copy_text_n(&found->arena, all[0].text, encoding_whole_length(all[0].text, shared));
    found->common = common ? common : found->typed;
}

/* Where the last command of `line` starts, and its last word. */
static void find_starts(const char *line, size_t *command, size_t *word)
{
    bool quoted = false;
    *command = *word = 0;
    for (size_t at = 0; line[at]; at++) {
        quoted ^= line[at] == '"';
        if (line[at] == ';' && !quoted)
            *command = at + 1;
        if (line[at] == ';' || line[at] == ' ' || line[at] == '"')
            *word = at + 1;
    }
}

void completion_find(Console *console, const char *line, Completions *found)
{
    size_t command;
    find_starts(line, &command, &found->start);
    found->candidates.count = 0;
    arena_reset(&found->arena);
    const char *before = arena_copy_text_n(&found->arena, line + command, found->start - command);
    found->typed = found->common = arena_copy_text(&found->arena, line + found->start);
    if (!before || !found->typed) {
        found->typed = found->common = "";
        return;
    }

    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(before, &args, storage);
    const size_t words = args.count - (args.count && !*args.words[args.count - 1]);
    const bool takes_command = text_equal_fold(args.words[0], "bind") || text_equal_fold(args.words[0], "alias");
    if (words == 0 || (words == 2 && takes_command))
        offer_names(console, found);
    else if (words == 1)
        offer_arguments(console, args.words[0], found);
    if (found->candidates.count)
        put_in_order(found);
}
