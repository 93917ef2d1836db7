/* Lets engine/move drive an entity: copies its fields to a Body and back, around any game code that runs. */
#pragma once

#include "engine/move/move.h"
#include "engine/qc/qc.h"

typedef struct Level Level;

typedef struct {
    Level *level;
    QcEntity entity;
    Body body;
    MoveWorld world; /* points back here, so a Mover stays in place */
} Mover;

void mover_begin(Mover *mover, Level *level, QcEntity entity);
/* Writes the body's motion back to the entity. */
void mover_end(const Mover *mover);
