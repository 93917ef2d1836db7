/* What an entity gives off, by its model's flags and its own effect bits: a trail, a light, a halo. */
#pragma once

#include "engine/client/effects/effects.h"

/* Lays the trail along the way that the entity has come since the last picture. */
void entity_effects_lay_trail(Effects *effects, Entity *entity, const MediaModel *model, const Timeline *timeline);
/* Plays what r_effect gives the model of an entity that never moves. */
void entity_effects_emit_still(Effects *effects, const EntityState *state, const MediaModel *model, EffectSteps steps);
void entity_effects_add_still_glow(const Effects *effects, const MediaModel *model, Vec3 origin, uint32_t key,
                                   Scene *scene);
/* Whether r_effect shows an effect in the model's place. */
bool entity_effects_hide_model(const Effects *effects, const MediaModel *model);
/* With `steady`, its light does not flicker. */
void entity_effects_add_to_scene(const Effects *effects, const Entity *entity, uint32_t number, const MediaModel *model,
                                 bool steady, Scene *scene);
/* The classic form of one of DarkPlaces' names, such as TR_ROCKET, along a line. False if it has none. */
bool entity_effects_add_classic_trail(Effects *effects, const char *name, const EffectCall *call);
