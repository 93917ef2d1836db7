#include "engine/csqc/names.h"

typedef struct {
    const char *name;
    ProgsType type;
    size_t place; /* in its struct */
} Name;

/* clang-format off */
#define GLOBAL(name, type) {#name, PROGS_##type, offsetof(CsqcGlobals, name)}
#define FIELD(name, type) {#name, PROGS_##type, offsetof(CsqcFields, name)}

static const Name globals[] = {
    GLOBAL(self, ENTITY), GLOBAL(other, ENTITY), GLOBAL(mapname, STRING), GLOBAL(maxclients, FLOAT),
    GLOBAL(deathmatch, FLOAT), GLOBAL(coop, FLOAT), GLOBAL(physics_mode, FLOAT),
    GLOBAL(time, FLOAT), GLOBAL(frametime, FLOAT), GLOBAL(cltime, FLOAT), GLOBAL(clframetime, FLOAT),
    GLOBAL(intermission, FLOAT), GLOBAL(intermission_time, FLOAT),
    GLOBAL(player_localnum, FLOAT), GLOBAL(player_localentnum, FLOAT), GLOBAL(view_angles, VECTOR),
    GLOBAL(pmove_org, VECTOR), GLOBAL(pmove_vel, VECTOR), GLOBAL(pmove_onground, FLOAT),
    GLOBAL(sb_showscores, FLOAT),
    GLOBAL(trace_networkentity, FLOAT), GLOBAL(clientcommandframe, FLOAT), GLOBAL(servercommandframe, FLOAT),
    GLOBAL(input_timelength, FLOAT), GLOBAL(input_angles, VECTOR), GLOBAL(input_movevalues, VECTOR),
    GLOBAL(input_buttons, FLOAT), GLOBAL(input_impulse, FLOAT),
};

static const Name fields[] = {
    FIELD(modelindex, FLOAT), FIELD(model, STRING), FIELD(message, STRING), FIELD(entnum, FLOAT), FIELD(chain, ENTITY),
    FIELD(owner, ENTITY), FIELD(groundentity, ENTITY),
    FIELD(absmin, VECTOR), FIELD(absmax, VECTOR), FIELD(mins, VECTOR), FIELD(maxs, VECTOR), FIELD(size, VECTOR),
    FIELD(origin, VECTOR), FIELD(angles, VECTOR), FIELD(velocity, VECTOR), FIELD(avelocity, VECTOR),
    FIELD(movetype, FLOAT), FIELD(solid, FLOAT), FIELD(flags, FLOAT), FIELD(gravity, FLOAT), FIELD(nextthink, FLOAT),
    FIELD(think, FUNCTION), FIELD(touch, FUNCTION), FIELD(customphysics, FUNCTION),
    FIELD(ideal_yaw, FLOAT), FIELD(yaw_speed, FLOAT), FIELD(idealpitch, FLOAT), FIELD(enemy, ENTITY),
    FIELD(goalentity, ENTITY),
    FIELD(drawmask, FLOAT), FIELD(predraw, FUNCTION), FIELD(renderflags, FLOAT), FIELD(frame, FLOAT),
    FIELD(frame2, FLOAT), FIELD(lerpfrac, FLOAT), FIELD(frame1time, FLOAT), FIELD(frame2time, FLOAT),
    FIELD(skin, FLOAT), FIELD(colormap, FLOAT), FIELD(alpha, FLOAT), FIELD(scale, FLOAT), FIELD(colormod, VECTOR),
    FIELD(tag_entity, ENTITY), FIELD(tag_index, FLOAT),
};
/* clang-format on */

_Static_assert(COUNT_OF(globals) == sizeof(CsqcGlobals) / sizeof(QcWord *), "each global needs its row");
_Static_assert(COUNT_OF(fields) == sizeof(CsqcFields) / sizeof(size_t), "each field needs its row");

/* Where the engine keeps a field whose name the program uses for something else. No program can spell these. */
static const QcAddedField spare_fields[] = {{"(spare 1)", PROGS_VECTOR}, {"(spare 2)", PROGS_VECTOR}};

const char *csqc_entry_name(CsqcEntry entry)
{
    static const char *const names[CSQC_ENTRIES] = {
        [CSQC_INIT] = "CSQC_Init",
        [CSQC_WORLD_LOADED] = "CSQC_WorldLoaded",
        [CSQC_SHUTDOWN] = "CSQC_Shutdown",
        [CSQC_DRAW_HUD] = "CSQC_DrawHud",
        [CSQC_DRAW_SCORES] = "CSQC_DrawScores",
        [CSQC_UPDATE_VIEW] = "CSQC_UpdateView",
        [CSQC_CONSOLE_COMMAND] = "CSQC_ConsoleCommand",
        [CSQC_INPUT_EVENT] = "CSQC_InputEvent",
        [CSQC_INPUT_FRAME] = "CSQC_Input_Frame",
        [CSQC_ENTITY_UPDATE] = "CSQC_Ent_Update",
        [CSQC_ENTITY_REMOVE] = "CSQC_Ent_Remove",
        [CSQC_PARSE_EVENT] = "CSQC_Parse_Event",
        [CSQC_PARSE_TEMP_ENTITY] = "CSQC_Parse_TempEntity",
        [CSQC_PARSE_PRINT] = "CSQC_Parse_Print",
        [CSQC_PARSE_CENTRE_PRINT] = "CSQC_Parse_CenterPrint",
        [CSQC_PARSE_STUFF_TEXT] = "CSQC_Parse_StuffCmd",
        [CSQC_PARSE_DAMAGE] = "CSQC_Parse_Damage",
    };
    return names[entry];
}

/* The spare fields come last. */
static size_t spare_offset(const Qc *qc)
{
    return qc->entity_words - 3 * COUNT_OF(spare_fields);
}

static void keep_together(const Qc *qc, size_t *low, size_t *high)
{
    if (*high != *low + 3) {
        *low = spare_offset(qc);
        *high = *low + 3;
    }
}

/* Every engine's definitions have these in one run. NULL for a program that does not. */
static WorldGlobals *find_world_globals(const Qc *qc)
{
    QcWord *first = qc_global(qc, "v_forward", PROGS_VECTOR);
    const QcWord *last = qc_global(qc, "trace_inwater", PROGS_FLOAT);
    return first && last && last - first + 1 == sizeof(WorldGlobals) / sizeof(QcWord) ? (WorldGlobals *)first : NULL;
}

static void find_names(const Qc *qc, CsqcNames *names)
{
    for (CsqcEntry entry = 0; entry < CSQC_ENTRIES; entry++)
        names->entries[entry] = qc_find_function(qc, csqc_entry_name(entry));
    for (size_t i = 0; i < COUNT_OF(globals); i++) {
        QcWord *found = qc_global(qc, globals[i].name, globals[i].type);
        *(QcWord **)((char *)&names->globals + globals[i].place) = found ? found : names->spare_globals[i];
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const int found = qc_field_offset(qc, fields[i].name, fields[i].type);
        *(size_t *)((char *)&names->fields + fields[i].place) = found >= 0 ? (size_t)found : spare_offset(qc);
    }
    names->world_globals = find_world_globals(qc) ? find_world_globals(qc) : &names->spare_world_globals;
    keep_together(qc, &names->fields.absmin, &names->fields.absmax);
    keep_together(qc, &names->fields.mins, &names->fields.maxs);
}

Qc *csqc_create_machine(Bytes file, QcDesc desc, CsqcNames *names, Error *error)
{
    QcAddedField added[COUNT_OF(fields) + COUNT_OF(spare_fields)];
    for (size_t i = 0; i < COUNT_OF(added); i++)
        added[i] =
            i < COUNT_OF(fields) ? (QcAddedField){fields[i].name, fields[i].type} : spare_fields[i - COUNT_OF(fields)];
    desc.added_fields = added;
    desc.added_field_count = COUNT_OF(added);
    Qc *qc = qc_create(file, &desc, error);
    if (qc && qc->entity_words < qc->own_field_words + 3 * COUNT_OF(spare_fields)) {
        error_write(error, ERROR_FORMAT, "%s: uses names of fields that are the engine's", desc.name);
        qc_destroy(qc);
        return NULL;
    }
    if (qc)
        find_names(qc, names);
    return qc;
}

EntityLayout csqc_entity_layout(const CsqcFields *own)
{
    return (EntityLayout){.modelindex = own->modelindex,
                          .absmin = own->absmin,
                          .movetype = own->movetype,
                          .solid = own->solid,
                          .origin = own->origin,
                          .angles = own->angles,
                          .frame = own->frame,
                          .skin = own->skin,
                          .mins = own->mins,
                          .size = own->size,
                          .groundentity = own->groundentity,
                          .flags = own->flags,
                          .owner = own->owner,
                          .ideal_yaw = own->ideal_yaw,
                          .yaw_speed = own->yaw_speed,
                          .idealpitch = own->idealpitch,
                          .enemy = own->enemy,
                          .goalentity = own->goalentity};
}
