/* Keys, the pointer and the controller while the player watches a demo, and when its timeline shows. */
#pragma once

#include "engine/client/client.h"
#include "engine/host/timestep.h"
#include "engine/host/video.h"
#include "engine/ui/ui.h"

typedef struct Film Film;

typedef struct {
    Console *console;
    const Client *client;
    const Ui *ui;
    const Video *video;
    const Timestep *timestep;
    Film *film;

    float timeout; /* cvar */
    double shown_until;
    uint32_t seen_changes;
    bool was_active, by_pad, dragging;
    float pointer_x, pointer_y;
} DemoControls;

bool demo_controls_declare(DemoControls *controls);
/* Whether a demo of the player's choosing is on screen, with no menu or console over it, and no free camera. */
bool demo_controls_active(const DemoControls *controls);
/* While this holds, every press is to come here. */
bool demo_controls_is_filming(const DemoControls *controls);
/* True if it took the event. It never takes a release. */
bool demo_controls_handle(DemoControls *controls, const InputEvent *event);
/* Adds the timeline to `overlay`, if it is due. */
void demo_controls_draw(DemoControls *controls, DrawList *overlay, const Picture *font);
void demo_controls_draw_filming(const DemoControls *controls, DrawList *overlay, const Picture *font, float share,
                                double seconds_left);
