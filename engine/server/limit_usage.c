#include "engine/server/limit_usage.h"

#include "engine/qc/builtin.h"
#include "engine/server/level.h"
#include "engine/server/server_private.h"

ServerLimitUsage server_limit_usage(const Server *server)
{
    const Level *level = server->level;
    return level ? (ServerLimitUsage){level->qc->entity_count, level->net.signon.size} : (ServerLimitUsage){0};
}

void server_list_missing_builtins(Server *server, void (*visit)(void *user, const ProgsFunction *function), void *user)
{
    Error unusable;
    Level *level = level_load_code(server, 1, &unusable);
    const Progs *progs = level ? level->qc->progs : NULL;
    bool *listed = level ? ARENA_NEW(&level->arena, bool, progs->function_count) : NULL;
    for (size_t i = 0; listed && i < progs->statement_count; i++) {
        const ProgsStatement *statement = &progs->statements[i];
        const bool calls = statement->opcode >= PROGS_OP_CALL0 && statement->opcode <= PROGS_OP_CALL8;
        const QcFunction called = calls ? progs->globals[statement->a] : 0;
        if (called == 0 || called >= progs->function_count || listed[called] || qc_can_call(level->qc, called))
            continue;
        listed[called] = true;
        visit(user, &progs->functions[called]);
    }
    level_destroy(level);
}
