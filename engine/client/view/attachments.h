/* Entities that the server places relative to another entity, one of its joints, or the player's eye. */
#pragma once

typedef struct Game Game;

/* Turns their `origin` and `angles` into the world's, and sets `anchor`. Call it once after each interpolation, when
 * the view has been placed. */
void attachments_place(Game *game);
