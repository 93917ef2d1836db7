#include "engine/server/inspect.h"

#include "engine/base/text.h"
#include "engine/entity_world/collide.h"
#include "engine/qc/builtin.h"
#include "engine/qc/entity_text.h"
#include "engine/server/clients/updates.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "engine/world/visibility.h"

enum { REACH = 1 << 14, POINT_RADIUS = 8, FIRST_AFTER_PLAYER = 2, MAX_LINK_FIELDS = 32 };

static ServerBox describe(const Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    const Box box = box_move(fields->box, fields->origin);
    return (ServerBox){
        .entity = (int32_t)entity,
        .box = vec3_equal(box.mins, box.maxs) ? box_grow(box, POINT_RADIUS) : box,
        .class_name = qc_text(level->qc, fields->classname),
        .is_trigger = fields->solid == SOLID_TRIGGER,
        .is_solid = fields->solid > SOLID_TRIGGER,
        .is_brush = fields->solid == SOLID_BSP,
    };
}

void inspect_boxes(Server *server, void (*visit)(void *user, const ServerBox *box), void *user)
{
    Level *level = server->level;
    if (!level)
        return;
    const uint8_t *row = updates_player_pvs(level, 1);
    for (QcEntity entity = FIRST_AFTER_PLAYER; entity < level->qc->entity_count; entity++) {
        const ServerBox box = describe(level, entity);
        if (!level->world.is_free[entity] && visibility_row_has_box(level->info.bsp, row, box_grow(box.box, 1)))
            visit(user, &box);
    }
}

bool inspect_pick(Server *server, Vec3 eye, Vec3 forward, ServerBox *found)
{
    Level *level = server->level;
    if (!level)
        return false;
    const Trace sight = collide_ray(&level->world, eye, vec3_add_scaled(eye, forward, REACH), COLLIDE_BRUSHES, 1);
    const Sweep ray = {eye, vec3_add(sight.end, forward)};
    float least_volume = INFINITY;
    for (QcEntity entity = FIRST_AFTER_PLAYER; entity < level->qc->entity_count; entity++) {
        const ServerBox box = describe(level, entity);
        const Vec3 size = vec3_sub(box.box.maxs, box.box.mins);
        const float volume = size.x * size.y * size.z;
        if (level->world.is_free[entity] || !(volume < least_volume) ||
            hull_trace_box(box.box, vec3(0, 0, 0), &ray).entity == TRACE_NO_ENTITY)
            continue;
        least_volume = volume;
        *found = box;
    }
    return isfinite(least_volume);
}

void inspect_fields(const Server *server, int32_t entity, const Log *log)
{
    qc_print_entity(server->level->qc, (QcEntity)entity, log);
}

/* Mods add fields of both kinds, such as `target3`, `angletarget` and `targetname2`. */
typedef struct {
    const ProgsDefinition *targets[MAX_LINK_FIELDS], *names[MAX_LINK_FIELDS];
    size_t target_count, name_count;
} LinkFields;

static LinkFields find_link_fields(const Progs *progs)
{
    LinkFields found = {0};
    for (size_t i = 0; i < progs->field_definition_count; i++) {
        const ProgsDefinition *field = &progs->field_definitions[i];
        if (field->type != PROGS_STRING || !text_find_fold(field->name, "target"))
            continue;
        const bool is_name = text_starts(field->name, "targetname");
        if (is_name && found.name_count < MAX_LINK_FIELDS)
            found.names[found.name_count++] = field;
        if (!is_name && found.target_count < MAX_LINK_FIELDS)
            found.targets[found.target_count++] = field;
    }
    return found;
}

static const char *field_text(const Level *level, QcEntity entity, const ProgsDefinition *field)
{
    return level->world.is_free[entity] ? "" : qc_text(level->qc, qc_entity(level->qc, entity)[field->offset].string);
}

static bool is_named(const Level *level, const LinkFields *fields, QcEntity entity, const char *name)
{
    for (size_t i = 0; name[0] && i < fields->name_count; i++)
        if (text_equal(field_text(level, entity, fields->names[i]), name))
            return true;
    return false;
}

void inspect_links(const Server *server, int32_t entity, void (*visit)(void *user, const EntityLink *link), void *user)
{
    const Level *level = server->level;
    const LinkFields fields = find_link_fields(level->qc->progs);
    for (size_t i = 0; i < fields.target_count; i++) {
        const ProgsDefinition *field = fields.targets[i];
        const char *wanted = field_text(level, (QcEntity)entity, field);
        bool answered = false;
        for (QcEntity other = 0; other < level->qc->entity_count; other++) {
            const ServerBox box = describe(level, other);
            const char *called = field_text(level, other, field);
            if (is_named(level, &fields, (QcEntity)entity, called))
                visit(user, &(EntityLink){field->name, called, true, &box});
            if (is_named(level, &fields, other, wanted)) {
                visit(user, &(EntityLink){field->name, wanted, false, &box});
                answered = true;
            }
        }
        if (wanted[0] && !answered)
            visit(user, &(EntityLink){field->name, wanted});
    }
}

ServerLimitUsage server_limit_usage(const Server *server)
{
    const Level *level = server->level;
    return level ? (ServerLimitUsage){level->qc->entity_count, level->net.signon.size} : (ServerLimitUsage){0};
}
