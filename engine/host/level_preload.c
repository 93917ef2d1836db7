#include "engine/host/level_preload.h"

#include "engine/assets/preload.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/files/files.h"
#include "engine/host/parts.h"
#include "engine/net/demo.h"

#include <string.h>

enum { DEMO_BYTES_SEARCHED = 64 << 10, MOST_MODELS = 2048 };

typedef enum { OPENS_NOTHING, OPENS_MAP, OPENS_DEMO, OPENS_UNKNOWN } OpeningKind;

typedef struct {
    OpeningKind kind;
    char name[NAME_SIZE];
} Opening;

static const struct {
    const char *command;
    OpeningKind kind;
    bool gives_way; /* it does nothing if something has been opened */
} openers[] = {
    {"map", OPENS_MAP},       {"playdemo", OPENS_DEMO},         {"timedemo", OPENS_DEMO},
    {"load", OPENS_UNKNOWN},  {"connect", OPENS_UNKNOWN},       {"viewmodel", OPENS_UNKNOWN},
    {"crowd", OPENS_UNKNOWN}, {"startdemos", OPENS_DEMO, true},
};

static void follow_script(const char *script, Opening *opening)
{
    char storage[2 * COMMAND_LINE_SIZE];
    Args args;
    for (const char *at = script; *at; at += strspn(at, ";\n")) {
        command_split(at, &args, storage);
        for (size_t i = 0; i < COUNT_OF(openers) && args.count > 1; i++) {
            if (text_equal_fold(args.words[0], openers[i].command) && !(openers[i].gives_way && opening->kind)) {
                opening->kind = openers[i].kind;
                text_copy(opening->name, sizeof opening->name, args.words[1]);
            }
        }
        at += strcspn(at, args.count ? ";\n" : "\n");
    }
}

static Opening guess_opening(const Host *host, Arena *scratch)
{
    Opening opening = {0};
    const char *dropped_file;
    if (command_line_files(&host->setup.arguments, &dropped_file, 1))
        return opening;
    Bytes script;
    Error absent;
    if (files_read(host->files, "quake.rc", scratch, &script, &absent))
        follow_script((const char *)script.data, &opening);
    Writer commands = {0};
    command_line_commands(&host->setup.arguments, &commands);
    follow_script(writer_as_text(&commands), &opening);
    writer_free(&commands);
    return opening;
}

/* In every protocol a level's models are a run of strings, from the map's name to an empty one. */
static size_t find_model_names(Bytes demo, const char **names)
{
    Reader in = reader_over(demo);
    size_t count = 0;
    while (reader_remaining(&in) && !in.failed && count < MOST_MODELS) {
        const char *word = reader_text(&in);
        if (count && !*word)
            break;
        if (count || (text_starts_fold(word, "maps/") && text_ends_fold(word, ".bsp")))
            names[count++] = word;
    }
    return count;
}

static void load_opening(void *context, size_t index)
{
    const Host *host = context;
    Arena scratch = {0};
    const Opening opening = guess_opening(host, &scratch);
    char file[NAME_SIZE];
    const char *names[MOST_MODELS] = {file};
    Bytes demo;
    Error error;
    if (opening.kind == OPENS_MAP && text_format(file, sizeof file, "maps/%s.bsp", opening.name))
        assets_preload_models(host->assets, names, 1);
    else if (opening.kind == OPENS_DEMO && demo_file_name(file, sizeof file, opening.name, &error) &&
             files_read_part(host->files, file, 0, DEMO_BYTES_SEARCHED, &scratch, &demo, &error))
        assets_preload_models(host->assets, names, find_model_names(demo, names));
    arena_free(&scratch);
}

void level_preload_begin(Host *host)
{
    if (host->has_game && host->setup.display.open && host->setup.jobs.start)
        jobs_start(&host->setup.jobs, load_opening, host);
}

void level_preload_finish(Host *host)
{
    jobs_finish(&host->setup.jobs, true);
}
