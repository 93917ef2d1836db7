/* The temporary entities of DarkPlaces and FTEQW, which QuakeSpasm-Spiked's servers send too. Each is read as the
 * nearest of Quake's effects. Rain and snow are in effect_messages.h. */
#pragma once

#include "engine/net/messages.h"

typedef enum { MORE_TEMP_NOTHING, MORE_TEMP_ENTITY, MORE_TEMP_SPRAY } MoreTempForm;

typedef struct {
    MoreTempForm shown_as;
    TempEntity entity;
    ParticleSpray spray;
} MoreTemp;

/* Whether the kind is one of these, rain, snow, or one of Quake's. */
bool net_knows_temp_entity(uint8_t kind);
/* Reads what follows SVC_TEMP_ENTITY. False, with nothing read, if it is not one of these. */
bool net_read_more_temp_entity(Reader *in, Protocol protocol, MoreTemp *temp);
