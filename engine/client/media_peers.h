/* The ring of clients that share one renderer and one mixer. Private to media.c. */
#pragma once

#include "engine/client/media.h"

bool media_holds_anything(const Media *media);
/* Whether the renderer and the mixer have what it holds. */
bool media_is_active(const Media *media);
/* Prefers a peer that holds a level to one that is only viewing a model. NULL if none is active. */
Media *media_active_peer(const Media *media);
