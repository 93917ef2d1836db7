#include "engine/formats/save_text.h"

#include "engine/base/name_map.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/formats/entity_text.h"

#include <string.h>

bool save_text_extra(const char *text, const char *key, char *value, size_t size)
{
    text_copy(value, size, "");
    for (const char *line = strstr(text, "\n/*"); line; line = strchr(line + 1, '\n')) {
        const char *at = line + 1 + strspn(line + 1, " \t");
        if (!text_starts(at, key) || at[strlen(key)] != ' ')
            continue;
        at += strlen(key) + 1;
        const bool quoted = *at == '"';
        const size_t length = strcspn(at + quoted, quoted ? "\"\n" : " \t\n");
        return text_format(value, size, "%.*s", (int)size_min(length, size), at + quoted);
    }
    return false;
}

bool save_text_game(const char *text, char *game, size_t size)
{
    if (!text_starts(text, "6\n"))
        return save_text_extra(text, SAVE_GAME, game, size);
    /* It may list several, the last on top. */
    const char *name = text + 2, *end = name + strcspn(name, "\n");
    for (const char *at = name; at < end; at++)
        name = *at == ';' ? at + 1 : name;
    return text_format(game, size, "%.*s", (int)size_min((size_t)(end - name), size), name);
}

typedef struct {
    size_t named, lacking;
} Tally;

static void count_name(Tally *tally, const NameMap *known, const char *name)
{
    tally->named++;
    tally->lacking += !name_map_find(known, name, NULL);
}

/* A few names are no evidence. */
static float share_lacking(Tally tally)
{
    enum { LEAST_SAMPLE = 20 };
    return (float)tally.lacking / (float)size_max(tally.named, LEAST_SAMPLE);
}

float save_text_misfit(const char *text, const Progs *progs)
{
    NameMap globals = {.exact_case = true}, functions = {.exact_case = true}, callbacks = {.exact_case = true};
    bool fits = true;
    for (size_t i = 0; i < progs->global_definition_count; i++)
        fits &= name_map_set(&globals, progs->global_definitions[i].name, 0);
    for (size_t i = 0; i < progs->function_count; i++)
        fits &= name_map_set(&functions, progs->functions[i].name, 0);
    for (size_t i = 0; i < progs->field_definition_count; i++)
        if (progs->field_definitions[i].type == PROGS_FUNCTION)
            fits &= name_map_set(&callbacks, progs->field_definitions[i].name, 0);

    const char *first_block = strstr(text, "\n{");
    EntityText blocks = entity_text_over(first_block && fits ? first_block : "");
    Tally of_globals = {0}, of_functions = {0};
    for (bool is_first = true; entity_text_next_block(&blocks); is_first = false) {
        while (entity_text_next_pair(&blocks)) {
            if (is_first)
                count_name(&of_globals, &globals, blocks.key);
            else if (name_map_find(&callbacks, blocks.key, NULL))
                count_name(&of_functions, &functions, blocks.value);
        }
    }
    Error told_when_loaded;
    entity_text_finish(&blocks, &told_when_loaded);
    name_map_free(&globals);
    name_map_free(&functions);
    name_map_free(&callbacks);
    return float_max(share_lacking(of_globals), share_lacking(of_functions));
}
