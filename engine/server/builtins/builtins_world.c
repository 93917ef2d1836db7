/* The builtins that look for players, aim shots and measure light. */
#include "engine/server/builtins/builtins.h"

#include "engine/entity_world/builtins/builtins.h"
#include "engine/entity_world/collide.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "engine/world/light.h"
#include "engine/world/visibility.h"

#include <string.h>

enum { AIM_RANGE = 2048, AIM_HEIGHT = 20, STEPS_A_TARGET = 32, STEPS_A_LOOK = 64 };

static void tracetoss(Qc *qc, void *owner)
{
    Level *level = owner;
    const MoveRules *rules = &level_settings(level)->rules;
    const QcEntity entity = qc_arg_entity(qc, 0);
    const Toss toss = {entity_fields(level, entity)->velocity, entity_gravity_scale(level, entity) * rules->gravity,
                       rules->max_velocity};
    entity_world_trace_toss(&level->world, entity, qc_arg_entity(qc, 1), toss);
}

/* The light that a model gets there, where 1 is a lightmap's brightest. Styles play at ten letters a second. */
static void getlight(Qc *qc, void *owner)
{
    enum { STEPS_A_SAMPLE = 2048 };
    static const float letter_worth = 22.0f / 256;
    const Level *level = owner;
    const Vec3 point = qc_arg_vector(qc, 0);
    const LightSample sample = light_sample(level->info.bsp, vec3_is_finite(point) ? point : vec3(0, 0, 0));
    float values[NET_MAX_LIGHT_STYLES] = {0};
    for (size_t i = 0; i < sample.style_count; i++) {
        if (sample.styles[i] >= NET_MAX_LIGHT_STYLES)
            continue;
        const char *style = level->sim.styles[sample.styles[i]];
        const size_t now = *style ? (size_t)fmod(level->sim.time * 10, (double)strlen(style)) : 0;
        values[sample.styles[i]] = *style ? letter_worth * (float)int_max((uint8_t)style[now] - 'a', 0) : 1;
    }
    qc_spend(qc, STEPS_A_SAMPLE);
    qc_return_vector(qc, vec3_scale(light_apply_styles(&sample, values, COUNT_OF(values)), 1.0f / 255));
}

static bool is_alive(const Level *level, QcEntity entity)
{
    return !level->world.is_free[entity] && entity_fields(level, entity)->health > 0;
}

/* Chooses the next living player without `notarget`, or keeps the last one if there is none. */
static void choose_check_client(Level *level)
{
    const int last = int_max(level->sim.check.client, 1);
    int next = last;
    do
        next = next % level->info.max_clients + 1;
    while (next != last &&
           (!is_alive(level, (QcEntity)next) || bits_any(entity_fields(level, (QcEntity)next)->flags, FL_NOTARGET)));

    const Vec3 eye = entity_eye(entity_fields(level, (QcEntity)next));
    level->sim.check.leaf = visibility_leaf_at(level->info.bsp, eye);
    visibility_row(level->info.bsp, level->sim.check.leaf, level->check_pvs);
    level->sim.check.client = next;
    level->sim.check.chosen_at = level->sim.time;
}

static void checkclient(Qc *qc, void *owner)
{
    Level *level = owner;
    if (level->sim.time - level->sim.check.chosen_at >= 0.1)
        choose_check_client(level);
    const QcEntity player = (QcEntity)level->sim.check.client;
    const Vec3 eye = entity_eye(entity_fields(level, entity_self(level)));
    const bool seen = is_alive(level, player) &&
                      visibility_row_has(level->check_pvs, point_cache_leaf(level->world.points, level->info.bsp, eye));
    qc_spend(qc, STEPS_A_LOOK);
    qc_return_entity(qc, seen ? player : 0);
}

static bool is_aim_target(const Level *level, const Fields *shooter, const Fields *target)
{
    const bool is_ally = level_settings(level)->teamplay != 0 && shooter->team > 0 && shooter->team == target->team;
    return target != shooter && target->takedamage == DAMAGE_AIM && !is_ally;
}

/* The target in clear view that is nearest to the line of fire, within sv_aim's cone. NULL if there is none. */
static const Fields *find_aim_target(Level *level, QcEntity shooter, Vec3 muzzle, Vec3 forward)
{
    const Fields *best = NULL;
    float best_alignment = level_settings(level)->aim;
    qc_spend(level->qc, STEPS_A_TARGET * (size_t)level->qc->entity_count);
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *target = entity_fields(level, entity);
        if (!is_aim_target(level, entity_fields(level, shooter), target))
            continue;
        const Vec3 centre = entity_centre(target);
        const float alignment = vec3_dot(vec3_normalize(vec3_sub(centre, muzzle)), forward);
        if (alignment >= best_alignment &&
            collide_ray(&level->world, muzzle, centre, COLLIDE_ALL, shooter).entity == (int32_t)entity) {
            best = target;
            best_alignment = alignment;
        }
    }
    return best;
}

/* Only the height of a shot is corrected. */
static void aim(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity shooter = qc_arg_entity(qc, 0);
    const Fields *fields = entity_fields(level, shooter);
    const Vec3 forward = level->globals->v_forward, muzzle = vec3_add(fields->origin, vec3(0, 0, AIM_HEIGHT));
    qc_return_vector(qc, forward);

    const Trace straight =
        collide_ray(&level->world, muzzle, vec3_add_scaled(muzzle, forward, AIM_RANGE), COLLIDE_ALL, shooter);
    if (straight.entity > 0 && is_aim_target(level, fields, entity_fields(level, (QcEntity)straight.entity)))
        return;
    const Fields *target = find_aim_target(level, shooter, muzzle, forward);
    if (target) {
        const Vec3 gap = vec3_sub(target->origin, fields->origin), ahead = vec3_scale(forward, vec3_dot(gap, forward));
        qc_return_vector(qc, vec3_normalize(vec3(ahead.x, ahead.y, gap.z)));
    }
}

static const QcBuiltinSpec builtins[] = {
    {17, "checkclient", checkclient},
    {44, "aim", aim},
    {64, "tracetoss", tracetoss},
    {92, "getlight", getlight},
};

const QcBuiltinTable builtins_world = {"The world", QC_SPECS(builtins),
                                       QC_EXTENSIONS("DP_QC_GETLIGHT", "DP_QC_TRACETOSS")};
