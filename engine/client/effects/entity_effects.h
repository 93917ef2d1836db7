/* What an entity gives off, by its model's flags and its own effect bits: a trail, a light, a halo. */
#pragma once

#include "engine/client/effects/effects.h"

/* Lays the trail along the way that the entity has come since the last picture. */
void entity_effects_lay_trail(Effects *effects, Entity *entity, uint32_t model_flags, const Timeline *timeline);
/* With `steady`, its light does not flicker. */
void entity_effects_add_to_scene(const Effects *effects, const Entity *entity, uint32_t number, uint32_t model_flags,
                                 bool steady, Scene *scene);
/* The classic form of one of DarkPlaces' names, such as TR_ROCKET, along a line. False if it has none. */
bool entity_effects_add_classic_trail(Effects *effects, const char *name, const EffectCall *call);
