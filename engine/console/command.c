#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/console/alias.h"
#include "engine/console/state.h"

#include <string.h>

bool command_declare(Console *console, const CommandSpec *specs, size_t count, void *owner)
{
    for (size_t i = 0; i < count; i++) {
        Command *command = registry_add(&console->commands, specs[i].name, sizeof *command);
        if (!command)
            return false;
        command->spec = &specs[i];
        command->owner = owner;
        command->player = console->player;
    }
    return true;
}

const Command *command_find(const Console *console, const char *name)
{
    const Command *shared = NULL;
    for (size_t i = registry_place(&console->commands, name); i < console->commands.count; i++) {
        const Command *command = console->commands.items[i];
        if (!text_equal_fold(command->name, name))
            break;
        if (command->player == console->player)
            return command;
        if (command->player == 0 && !shared)
            shared = command;
    }
    return shared;
}

const CommandSpec *command_spec(const Console *console, const char *name)
{
    const Command *command = command_find(console, name);
    return command ? command->spec : NULL;
}

bool command_exists(const Console *console, const char *name)
{
    return command_find(console, name) != NULL;
}

bool alias_exists(const Console *console, const char *name)
{
    return registry_find(&console->aliases, name) != NULL;
}

void command_list(const Console *console, void (*visit)(void *user, const CommandSpec *spec), void *user)
{
    const char *previous = "";
    for (size_t i = 0; i < console->commands.count; i++) {
        const Command *command = console->commands.items[i];
        if (!text_equal_fold(command->name, previous))
            visit(user, command->spec);
        previous = command->name;
    }
}

static bool is_blank(char letter)
{
    return letter && (uint8_t)letter <= ' ';
}

/* What editors and web pages put in for a quote or a space, and the mark that joining two files leaves in the middle.
 * Between plain quotes they are text, as Quake's own characters use these bytes. */
static char take_letter(const char **at, bool quoted, bool *curly)
{
    static const struct {
        const char *spelling;
        char plain;
    } lookalikes[] = {{"\xC2\xA0", ' '}, {"\xEF\xBB\xBF", ' '}, {"\xE2\x80\x9C", '"'}, {"\xE2\x80\x9D", '"'}};
    for (size_t i = 0; (uint8_t) * *at > '~' && (!quoted || *curly) && i < COUNT_OF(lookalikes); i++) {
        if (text_starts(*at, lookalikes[i].spelling)) {
            *at += strlen(lookalikes[i].spelling);
            *curly |= lookalikes[i].plain == '"';
            return lookalikes[i].plain;
        }
    }
    *curly &= quoted;
    return *(*at)++;
}

bool command_take(const char **text, char line[COMMAND_LINE_SIZE])
{
    const char *at = *text;
    size_t length = 0;
    bool quoted = false, curly = false, whole = true;
    while (*at && *at != '\n' && (quoted || *at != ';')) {
        const bool in_address = length && line[length - 1] == ':';
        const bool starts_word = !length || is_blank(line[length - 1]);
        if (!quoted && at[0] == '/' && (at[1] == '/' ? !in_address : at[1] == '*' && starts_word)) {
            at = lines_pass_comment(at);
        } else {
            const char letter = take_letter(&at, quoted, &curly);
            quoted ^= letter == '"';
            whole &= length < COMMAND_LINE_SIZE - 1;
            if (whole && (length || !is_blank(letter)))
                line[length++] = letter;
        }
    }
    while (length && is_blank(line[length - 1]))
        length--;
    line[length] = '\0';
    *text = *at ? at + 1 : at;
    return whole;
}

void command_split(const char *line, Args *args, char storage[2 * COMMAND_LINE_SIZE])
{
    /* The first half of `storage` keeps the line as typed. The words are cut out of a copy in the second. */
    command_take(&line, storage);
    char *copy = storage + COMMAND_LINE_SIZE;
    text_copy(copy, COMMAND_LINE_SIZE, storage);

    *args = (Args){.rest = ""};
    for (char *at = copy; *at && args->count < COMMAND_MAX_WORDS;) {
        if (args->count == 1)
            args->rest = storage + (at - copy);
        const bool quoted = *at == '"';
        at += quoted;
        args->words[args->count++] = at;
        while (*at && (quoted ? *at != '"' : !is_blank(*at)))
            at++;
        if (*at)
            *at++ = '\0';
        while (is_blank(*at))
            at++;
    }
    for (size_t i = args->count; i < COMMAND_MAX_WORDS; i++)
        args->words[i] = "";
}

void command_join(const Args *args, size_t first, char line[COMMAND_LINE_SIZE])
{
    line[0] = '\0';
    for (size_t i = first; i < args->count; i++) {
        text_append(line, COMMAND_LINE_SIZE, i > first ? " " : "");
        text_append(line, COMMAND_LINE_SIZE, args->words[i]);
    }
}
