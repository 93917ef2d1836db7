#include "engine/server/save/player_counts.h"

#include "engine/base/text.h"
#include "engine/qc/entity_text.h"
#include "engine/server/level.h"

typedef struct {
    const Qc *qc;
    bool *is_visited, *is_added_to; /* by function, and by global */
    uint32_t *waiting;
    size_t waiting_count;
} Walk;

typedef struct {
    const ProgsDefinition *items[MOST_PLAYER_COUNTS];
    size_t count;
    bool failed;
} Counts;

static void visit(Walk *walk, uint32_t function)
{
    const Progs *progs = walk->qc->progs;
    if (function == 0 || function >= progs->function_count || walk->is_visited[function] ||
        progs->functions[function].is_builtin)
        return;
    walk->is_visited[function] = true;
    walk->waiting[walk->waiting_count++] = function;
}

static void read_statement(Walk *walk, const ProgsStatement *statement)
{
    if (statement->opcode >= PROGS_OP_CALL0 && statement->opcode <= PROGS_OP_CALL8)
        visit(walk, walk->qc->progs->globals[statement->a]);
    if (statement->opcode != PROGS_OP_ADD_F && statement->opcode != PROGS_OP_BITOR)
        return;
    const ProgsStatement *next = statement + 1;
    const uint16_t result = next->opcode == PROGS_OP_STORE_F && next->a == statement->c ? next->b : statement->c;
    walk->is_added_to[result] |= result == statement->a || result == statement->b;
}

/* Functions may share statements, so the reading ends once it has been as long as the program. */
static void read_functions(Walk *walk)
{
    const Progs *progs = walk->qc->progs;
    for (size_t left = progs->statement_count; walk->waiting_count > 0;) {
        const ProgsFunction *function = &progs->functions[walk->waiting[--walk->waiting_count]];
        for (const ProgsStatement *statement = progs->statements + function->first_statement;
             left > 0 && statement->opcode != PROGS_OP_DONE; statement++, left--)
            read_statement(walk, statement);
    }
}

/* Locals are not saved either. */
static void forget_locals(Walk *walk)
{
    const Progs *progs = walk->qc->progs;
    for (size_t i = 0; i < progs->function_count; i++)
        if (walk->is_visited[i])
            memset(walk->is_added_to + progs->functions[i].first_local, 0, progs->functions[i].local_count);
}

static Counts find_counts(const Level *level)
{
    const Progs *progs = level->qc->progs;
    Arena arena = {0};
    Walk walk = {level->qc, ARENA_NEW(&arena, bool, progs->function_count),
                 ARENA_NEW(&arena, bool, progs->global_count), ARENA_NEW(&arena, uint32_t, progs->function_count)};
    Counts counts = {.failed = !walk.is_visited || !walk.is_added_to || !walk.waiting};
    if (!counts.failed) {
        visit(&walk, level->globals->client_connect);
        visit(&walk, level->globals->put_client_in_server);
        read_functions(&walk);
        forget_locals(&walk);
    }
    for (size_t i = 0; !counts.failed && i < progs->global_definition_count && counts.count < MOST_PLAYER_COUNTS; i++) {
        const ProgsDefinition *global = &progs->global_definitions[i];
        if (global->type == PROGS_FLOAT && !global->saved && walk.is_added_to[global->offset] &&
            global->offset >= PROGS_RESERVED_GLOBALS)
            counts.items[counts.count++] = global;
    }
    arena_free(&arena);
    return counts;
}

void player_counts_write(const Level *level, Writer *out)
{
    const Counts counts = find_counts(level);
    out->failed |= counts.failed;
    for (size_t i = 0; i < counts.count; i++) {
        if (!save_fits_quotes(counts.items[i]->name))
            continue;
        writer_format(out, SAVE_PLAYER_COUNT " \"%s\" ", counts.items[i]->name);
        qc_write_float(level->qc->globals[counts.items[i]->offset].number + level->sim.withheld_counts[i], out);
        writer_u8(out, '\n');
    }
}

void player_counts_restore(const Save *save, Level *level)
{
    const Counts counts = find_counts(level);
    for (Extras extras = {save->extras}; counts.count && save_next_extra(&extras);) {
        const char *const *words = extras.args.words;
        for (size_t i = 0; i < counts.count && text_equal(words[0], SAVE_PLAYER_COUNT); i++) {
            if (!text_equal(words[1], counts.items[i]->name))
                continue;
            float *value = &level->qc->globals[counts.items[i]->offset].number;
            if (level->info.max_clients > 1)
                *value = text_to_float(words[2]);
            else
                level->sim.withheld_counts[i] = text_to_float(words[2]) - *value;
        }
    }
}
