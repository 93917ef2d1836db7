/* Questions that tools ask about the running game: entities' boxes and fields, which triggers which, and how near the
 * level is to engines' limits. */
#pragma once

#include "engine/formats/progs.h"
#include "engine/server/server.h"

/* An entity's box as physics knows it, or a small one round a point. The name is valid until the next tick. */
typedef struct {
    int32_t entity;
    Box box;
    const char *class_name;
    bool is_trigger, is_solid, is_brush;
} ServerBox;

/* Visits the entities that the first player might see, but for the world and that player. */
void inspect_boxes(Server *server, void (*visit)(void *user, const ServerBox *box), void *user);

/* The entity that a ray points at: the smallest whose box it enters before a wall or a door stops it, so that a
 * trigger does not hide what stands in it. Never the world or the first player. */
bool inspect_pick(Server *server, Vec3 eye, Vec3 forward, ServerBox *found);

/* These two take an entity that inspect_pick gave in this tick. */

/* Logs its number, and each field that is not zero. */
void inspect_fields(const Server *server, int32_t entity, const Log *log);

/* A string field such as `target`, `target2` or `killtarget`, whose value is another entity's `targetname`. */
typedef struct {
    const char *field, *name;
    bool incoming;          /* the field is the other entity's */
    const ServerBox *other; /* NULL if nothing has that name */
} EntityLink;

void inspect_links(const Server *server, int32_t entity, void (*visit)(void *user, const EntityLink *link), void *user);

/* How much the running level uses of the things that engines limit. */
typedef struct {
    size_t entities; /* slots, free ones included */
    size_t signon_bytes;
} ServerLimitUsage;

/* Zeroed when nothing runs. */
ServerLimitUsage server_limit_usage(const Server *server);
