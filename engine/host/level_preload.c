#include "engine/host/level_preload.h"

#include "engine/assets/preload.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/files/files.h"
#include "engine/net/demo.h"

#include <string.h>

enum { DEMO_BYTES_SEARCHED = 64 << 10, MOST_MODELS = 2048 };

typedef enum { OPENS_NOTHING, OPENS_MAP, OPENS_DEMO, OPENS_UNKNOWN } FirstLevelKind;

typedef struct {
    FirstLevelKind kind;
    char name[NAME_SIZE];
} FirstLevel;

static const struct {
    const char *command;
    FirstLevelKind kind;
    bool gives_way; /* it does nothing if something has been opened */
} openers[] = {
    {"map", OPENS_MAP},       {"playdemo", OPENS_DEMO},         {"timedemo", OPENS_DEMO},
    {"load", OPENS_UNKNOWN},  {"connect", OPENS_UNKNOWN},       {"viewmodel", OPENS_UNKNOWN},
    {"crowd", OPENS_UNKNOWN}, {"startdemos", OPENS_DEMO, true},
};

static void follow_script(const char *script, FirstLevel *first)
{
    char storage[2 * COMMAND_LINE_SIZE];
    Args args;
    for (const char *at = script; *at; at += strspn(at, ";\n")) {
        command_split(at, &args, storage);
        for (size_t i = 0; i < COUNT_OF(openers) && args.count > 1; i++) {
            if (text_equal_fold(args.words[0], openers[i].command) && !(openers[i].gives_way && first->kind)) {
                first->kind = openers[i].kind;
                text_copy(first->name, sizeof first->name, args.words[1]);
            }
        }
        at += strcspn(at, args.count ? ";\n" : "\n");
    }
}

static FirstLevel guess_first_level(const LevelPreload *preload, Arena *scratch)
{
    FirstLevel first = {0};
    const char *dropped_file;
    if (command_line_files(preload->arguments, &dropped_file, 1))
        return first;
    Bytes script;
    Error absent;
    if (files_read(preload->files, "quake.rc", scratch, &script, &absent))
        follow_script((const char *)script.data, &first);
    Writer commands = {0};
    command_line_commands(preload->arguments, &commands);
    follow_script(writer_as_text(&commands), &first);
    writer_free(&commands);
    return first;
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

void level_preload_run(void *context, size_t index)
{
    const LevelPreload *preload = context;
    Arena scratch = {0};
    const FirstLevel first = guess_first_level(preload, &scratch);
    char file[NAME_SIZE];
    /* Every level has the player's model, and the Setup page shows it. */
    const char *names[MOST_MODELS] = {file, "progs/player.mdl"};
    Bytes demo;
    Error error;
    if (first.kind == OPENS_MAP && text_format(file, sizeof file, "maps/%s.bsp", first.name))
        assets_preload_models(preload->assets, names, 2);
    else if (first.kind == OPENS_DEMO && demo_file_name(file, sizeof file, first.name, &error) &&
             files_read_part(preload->files, file, 0, DEMO_BYTES_SEARCHED, &scratch, &demo, &error))
        assets_preload_models(preload->assets, names, find_model_names(demo, names));
    else
        assets_preload_models(preload->assets, names + 1, 1);
    arena_free(&scratch);
}
