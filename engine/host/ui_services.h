/* What the menus need of the rest of the engine. */
#pragma once

#include "engine/host/net/network.h"
#include "engine/host/saves/saves.h"

typedef struct {
    const HostSetup *setup;
    const Session *session;
    const Saves *saves;
    Network *network;
    Mount *mount;
    SoundCommands *sound;
} UiSources;

/* `sources` must stay in place. */
UiServices ui_services_of(UiSources *sources);
