#include "engine/server/builtins/extensions.h"

#include "engine/base/text.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/server_private.h"

enum { STEPS_A_QUESTION = 512 }; /* for qc_spend */

static const char turning_brushes[] = "DP_SV_ROTATINGBMODEL", skin_contents[] = "FTE_ENT_SKIN_CONTENTS";
static const char alpha[] = "DP_ENT_ALPHA", scale[] = "DP_ENT_SCALE";

/* Whether a cvar or the level's protocol takes it away. */
static bool is_withdrawn(const Level *level, const char *name)
{
    for (const char *const *particles = builtins_particles.extensions; *particles; particles++)
        if (text_equal_fold(*particles, name))
            return !level_settings(level)->scripted_particles;
    return (text_equal_fold(name, alpha) && level->info.protocol.version == PROTOCOL_NETQUAKE) ||
           (text_equal_fold(name, scale) && level->info.protocol.version != PROTOCOL_RMQ);
}

static void checkextension(Qc *qc, void *owner)
{
    Level *level = owner;
    const char *wanted = level_settings(level)->extensions ? qc_arg_text(qc, 0) : "";
    level->world.turns_brushes |= text_equal_fold(wanted, turning_brushes);
    level->world.has_volumes |= text_equal_fold(wanted, skin_contents);
    qc_spend(qc, STEPS_A_QUESTION);
    qc_return_float(qc, qc_has_extension(qc, wanted) && !is_withdrawn(level, wanted));
}

static const QcBuiltinSpec builtins[] = {{99, "checkextension", checkextension}};

/* The extensions that have no builtin of their own. */
const QcBuiltinTable builtins_extensions = {
    "Fields and entry points", QC_SPECS(builtins),
    QC_EXTENSIONS(alpha, scale, "DP_ENT_EXTERIORMODELTOCLIENT", "DP_ENT_VIEWMODEL", "DP_INPUTBUTTONS",
                  "DP_MOVETYPEFOLLOW", "DP_SV_DRAWONLYTOCLIENT", "DP_SV_NODRAWTOCLIENT", "DP_VIEWZOOM",
                  "DP_SOLIDCORPSE", turning_brushes, "DP_SV_SPAWNFUNC_PREFIX", "EX_EXTENDED_EF", "EX_MOVETYPE_GIB",
                  skin_contents)};

static bool sets_field(const Qc *qc, const ProgsDefinition *field)
{
    const Progs *progs = qc->progs;
    for (size_t i = 0; field && i < progs->statement_count; i++)
        if (progs->statements[i].opcode == PROGS_OP_ADDRESS &&
            progs->globals[progs->statements[i].b] - field->offset < progs_type_words(field->type))
            return true;
    return false;
}

static bool calls_builtin(const Progs *progs, size_t number)
{
    for (const ProgsStatement *at = progs->statements; at < progs->statements + progs->statement_count; at++) {
        const bool is_call = at->opcode >= PROGS_OP_CALL0 && at->opcode <= PROGS_OP_CALL8;
        const QcFunction called = is_call ? progs->globals[at->a] : 0;
        if (called && called < progs->function_count && progs->functions[called].builtin == number)
            return true;
    }
    return false;
}

bool extensions_need_deltas(const Qc *qc)
{
    static const char *const fields[] = {"colormod", "tag_entity", "viewmodelforclient", "viewzoom"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (sets_field(qc, qc_find_field(qc, fields[i])))
            return true;
    return qc_find_field(qc, "tag_entity") && calls_builtin(qc->progs, qc_builtin_number(qc, "setattachment"));
}

bool extensions_may_turn_brushes(const Progs *progs)
{
    for (size_t at = 0; at < progs->string_size; at += strlen(progs->strings + at) + 1)
        if (text_equal_fold(progs->strings + at, turning_brushes))
            return true;
    return false;
}
