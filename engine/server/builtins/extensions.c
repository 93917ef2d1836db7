#include "engine/server/builtins/extensions.h"

#include "engine/base/text.h"
#include "engine/qc/builtin.h"
#include "engine/qclib/qclib.h"
#include "engine/server/server_private.h"

static const char turning_brushes[] = "DP_SV_ROTATINGBMODEL", skin_contents[] = "FTE_ENT_SKIN_CONTENTS";

static const char *const names[] = {
    "DP_QC_GETSURFACE", "DP_QC_GETTAGINFO", turning_brushes, "EX_EXTENDED_EF",
    "EX_MOVETYPE_GIB",  "FRIK_FILE",        skin_contents,   "KRIMZON_SV_PARSECLIENTCOMMAND",
    "SCONCE_SKELETAL",
};

/* Those that sv_scriptedparticles withdraws. */
static const char *const particle_names[] = {"DP_ENT_TRAILEFFECTNUM", "DP_SV_POINTPARTICLES", "DP_TE_PARTICLERAIN",
                                             "DP_TE_PARTICLESNOW", "FTE_SV_POINTPARTICLES"};

const char *extensions_name(size_t index)
{
    if (index < COUNT_OF(names))
        return names[index];
    index -= COUNT_OF(names);
    return index < COUNT_OF(particle_names) ? particle_names[index]
                                            : qclib_extension_name(index - COUNT_OF(particle_names));
}

static void checkextension(Qc *qc, void *owner)
{
    Level *level = owner;
    const char *wanted = level_settings(level)->extensions ? qc_arg_text(qc, 0) : "";
    bool known = qclib_has_extension(wanted);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        known |= text_equal_fold(names[i], wanted);
    for (size_t i = 0; i < COUNT_OF(particle_names) && level_settings(level)->scripted_particles; i++)
        known |= text_equal_fold(particle_names[i], wanted);
    level->world.turns_brushes |= text_equal_fold(wanted, turning_brushes);
    level->world.has_volumes |= text_equal_fold(wanted, skin_contents);
    qc_return_float(qc, known);
}

void extensions_bind(Level *level)
{
    qc_bind_builtins(level->qc, &(QcBuiltinSpec){99, "checkextension", checkextension}, 1, level);
}

bool extensions_may_turn_brushes(const Progs *progs)
{
    for (size_t at = 0; at < progs->string_size; at += strlen(progs->strings + at) + 1)
        if (text_equal_fold(progs->strings + at, turning_brushes))
            return true;
    return false;
}
