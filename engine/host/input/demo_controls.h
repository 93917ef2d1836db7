/* Keys, the pointer and the controller while the player watches a demo, and when its timeline shows. */
#pragma once

#include "engine/console/input_event.h"

typedef struct Host Host;

/* Starts zeroed. */
typedef struct {
    float timeout; /* cvar */
    double shown_until;
    uint32_t seen_changes;
    bool was_active, by_pad, dragging;
    float pointer_x, pointer_y;
} DemoControls;

bool demo_controls_declare(Host *host);
/* Whether a demo of the player's choosing is on screen, with no menu or console over it. */
bool demo_controls_active(const Host *host);
/* True if it took the event. It never takes a release. */
bool demo_controls_handle(Host *host, const InputEvent *event);
/* Adds the timeline to the host's scene, if it is due. */
void demo_controls_draw(Host *host);
