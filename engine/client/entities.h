/* The server's entities as the client follows them, and where each one is between two updates. */
#pragma once

#include "engine/base/array.h"
#include "engine/client/timeline.h"
#include "engine/net/entities.h"
#include "engine/world/baked_lights.h"
#include "engine/world/light.h"

struct BrushEntities;

/* An interpolation over a span of time. A zeroed one has finished. */
typedef struct {
    double start;
    float duration;
} Transition;

/* From 0 to 1. */
static inline float transition_blend(Transition transition, double time)
{
    return transition.duration > 0 ? float_clamp((float)(time - transition.start) / transition.duration, 0, 1) : 1;
}

typedef struct {
    uint16_t previous_frame, frame;
    double previous_began, began; /* a skeletal model's frame is an animation, which plays from then */
    bool snap_next;               /* the frame shows a muzzle flash, so the change to the next frame must not blend */
    Transition change;
} Animation;

/* Starts a transition if `frame` is a new one. With `flash`, neither this change nor the next one blends. */
void animation_set_frame(Animation *animation, uint16_t frame, Transition change, bool flash);

/* The map's light at a point, kept until the point moves. */
typedef struct {
    bool valid;
    Vec3 point;
    LightSample sample;

    /* For the enhanced look. `direction` follows the sources smoothly, and is zero until they are first found. */
    Vec3 sources_point;
    LightSources sources;
    Vec3 direction;
    double direction_time;
} LightCache;

/* What an entity is fixed to, through any others: see view/attachments.h. */
typedef enum {
    ANCHOR_WORLD,
    ANCHOR_BODY,    /* the player's, so it shows only from outside */
    ANCHOR_EYE,     /* so it shows when the weapon does */
    ANCHOR_MISSING, /* so it does not show */
    ANCHOR_UNKNOWN,
} Anchor;

typedef struct {
    EntityState baseline, state;
    uint32_t sequence; /* of the last update that had it */
    float think_interval;
    Animation animation;

    Vec3 from_origin, from_angles;
    bool walker;            /* the server says that it moves in steps */
    bool steps;             /* whether it is interpolated by `step` and not by the timeline */
    uint32_t step_sequence; /* of the last update that moved it */
    Transition step;
    Vec3 last_origin, last_angles; /* in the update before the latest */
    uint32_t carrier;              /* the moving brush that it stands on, or 0 */
    Vec3 carried;                  /* how far that moved it in the latest update */

    bool coplanar_tested,
        not_coplanar; /* of a brush: whether it was tested where it stands, and shares no plane with the world */

    Vec3 origin, angles;  /* interpolated, as drawn */
    Vec3 previous_origin; /* as drawn in the last frame */
    bool jumped;          /* it has appeared or teleported since then */
    Vec3 trail_end;       /* how far its trail has been laid */
    float trail_length;
    uint16_t trail_effect, emitted_effect; /* the server's numbers, or 0 */
    bool is_attached;                      /* the place in `state` is not in the world's space */
    bool has_model_flags;                  /* game code has chosen these in place of the model's own */
    uint8_t model_flags;
    Anchor anchor;
    Vec3 colormod; /* as in SceneEntity */
    double flash_until;
    LightCache light;
} Entity;

static inline uint32_t entity_model_flags(const Entity *entity, uint32_t models_own)
{
    return entity->has_model_flags ? entity->model_flags : models_own;
}

typedef struct {
    ARRAY(Entity) all;       /* by number */
    ARRAY(uint32_t) present; /* the numbers that the server is sending */
    ARRAY(uint32_t) moved;   /* those of them that walk and have moved, until entities_settle */
    bool unsettled;
    int blend_poses;  /* cvar: 0 never, 1 but for flames and flashes, 2 always */
    bool blend_steps; /* cvar */
} Entities;

void entities_clear(Entities *entities);
void entities_free(Entities *entities);
/* Makes room for the entity if it is new, which may move the others. */
Entity *entities_reach(Entities *entities, uint32_t number, Error *error);

/* `entity` is the one that the update names. False when memory runs out. */
bool entities_apply_update(Entities *entities, Entity *entity, const EntityUpdate *update, const Timeline *timeline);
/* The same for a caller that keeps `present` itself. Unless it `continues`, the entity appears in its new place. */
bool entities_follow(Entities *entities, Entity *entity, const EntityUpdate *update, bool continues,
                     const Timeline *timeline);
/* Does what an update that changes nothing would do. */
void entities_stand_still(Entity *entity);
/* Call it after each complete update. It separates monsters' steps from the motion of the lifts that they ride, and
 * finds what carries entity `viewer`. `moved` lists the brushes that moved. */
void entities_settle(Entities *entities, const struct BrushEntities *moved, uint32_t viewer, const Timeline *timeline);
/* Sets `origin` and `angles` of all that are present. */
void entities_interpolate(Entities *entities, const Timeline *timeline);
