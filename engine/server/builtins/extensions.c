#include "engine/server/builtins/extensions.h"

#include "engine/base/text.h"
#include "engine/qclib/effects.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

enum { STEPS_A_QUESTION = 512 }; /* for qc_spend */

static const char turning_brushes[] = "DP_SV_ROTATINGBMODEL", skin_contents[] = "FTE_ENT_SKIN_CONTENTS";
static const char alpha[] = "DP_ENT_ALPHA", scale[] = "DP_ENT_SCALE";
static const char blue_glow[] = "DP_EF_BLUE", red_glow[] = "DP_EF_RED", no_shadow[] = "DP_EF_NOSHADOW";
static const char colormod[] = "DP_ENT_COLORMOD", trails[] = "DP_ENT_TRAILEFFECTNUM";

enum { DARKPLACES_BLUE = 1 << 6, DARKPLACES_RED = 1 << 7 }; /* bits of `effects` */

/* Whether a cvar or the level's protocol takes it away. */
static bool is_withdrawn(const Level *level, const char *name)
{
    for (const char *const *particles = qclib_particles.extensions; *particles; particles++)
        if (text_equal_fold(*particles, name))
            return !level_settings(level)->scripted_particles;
    if (text_equal_fold(name, trails))
        return !level_settings(level)->scripted_particles;
    if (text_equal_fold(name, blue_glow) || text_equal_fold(name, red_glow))
        return !level->info.has_coloured_glows;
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
    QC_EXTENSIONS(blue_glow, no_shadow, red_glow, alpha, colormod, scale, trails, "DP_ENT_EXTERIORMODELTOCLIENT",
                  "DP_ENT_VIEWMODEL", "DP_INPUTBUTTONS", "DP_MOVETYPEFOLLOW", "DP_SV_DRAWONLYTOCLIENT",
                  "DP_SV_NODRAWTOCLIENT", "DP_VIEWZOOM", "DP_SOLIDCORPSE", turning_brushes, "DP_SV_SPAWNFUNC_PREFIX",
                  "EX_EXTENDED_EF", "EX_MOVETYPE_GIB", skin_contents)};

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

static bool names_extension(const Progs *progs, const char *name)
{
    for (size_t at = 0; at < progs->string_size; at += strlen(progs->strings + at) + 1)
        if (text_equal_fold(progs->strings + at, name))
            return true;
    return false;
}

void extensions_choose_effects(const Qc *qc, LevelInfo *info)
{
    const bool is_rerelease = qc_find_global(qc, "EF_QUADLIGHT") &&
                              (qc_find_global(qc, "EF_PENTLIGHT") || qc_find_global(qc, "EF_PENTALIGHT"));
    const int lights = EFFECT_QUAD_LIGHT | EFFECT_PENTAGRAM_LIGHT | EFFECT_CANDLE_LIGHT;
    info->effects_mask = (uint16_t)(EFFECT_NO_SHADOW | (is_rerelease ? UINT8_MAX : UINT8_MAX & ~lights));
    info->has_coloured_glows =
        !is_rerelease && (names_extension(qc->progs, blue_glow) || names_extension(qc->progs, red_glow));
}

/* Sconce reads the blue bit as the re-release's candle, and FTEQW the re-release's bits as ways of drawing. */
EntityState extensions_entity_state(const Level *level, const ServerClient *client, QcEntity entity)
{
    EntityState state = entity_state(level, entity);
    if (!level->info.has_coloured_glows)
        return state;
    const int effects = float_to_int(entity_fields(level, entity)->effects);
    if (effects & DARKPLACES_BLUE)
        state.effects |= client->link->other_engine ? DARKPLACES_BLUE : EFFECT_QUAD_LIGHT;
    if ((effects & DARKPLACES_RED) && !client->link->other_engine)
        state.effects |= EFFECT_PENTAGRAM_LIGHT;
    return state;
}

bool extensions_need_deltas(const Qc *qc)
{
    if (names_extension(qc->progs, no_shadow))
        return true;
    static const char *const fields[] = {"colormod", "modelflags", "tag_entity", "viewmodelforclient", "viewzoom"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (sets_field(qc, qc_find_field(qc, fields[i])))
            return true;
    return qc_find_field(qc, "tag_entity") && calls_builtin(qc->progs, qc_builtin_number(qc, "setattachment"));
}

bool extensions_may_turn_brushes(const Progs *progs)
{
    return names_extension(progs, turning_brushes);
}
