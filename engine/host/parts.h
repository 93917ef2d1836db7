/* What a Host is made of. Only the files that join the parts include this: host.c, frame.c, the smoke run and tests.
 *
 * Each part's struct begins with what it uses of the others, which host.c fills in. The rest of it starts zeroed. */
#pragma once

#include "engine/host/commands/addon_commands.h"
#include "engine/host/commands/level_commands.h"
#include "engine/host/dedicated.h"
#include "engine/host/film/film.h"
#include "engine/host/input/player_input.h"
#include "engine/host/joining/arrival.h"
#include "engine/host/saves/rewind.h"
#include "engine/host/screen.h"
#include "engine/host/ui_services.h"

struct Host {
    HostSetup setup;
    bool running, failed;
    bool owes_menu;       /* a game has started, and may leave the player with only the console */
    unsigned errors_seen; /* that had been logged before it started */
    bool owes_import;     /* this is a first start, and other engines have not been looked for yet */
    Output output;
    Log log;

    /* The engine's other modules. */
    Files *files;
    Console *console;
    Assets *assets;
    Server *server;
    Client *client; /* this and `hud` are the first player's */
    Hud *hud;
    Ui *ui;

    /* The host's own parts. */
    Mount mount;
    Timestep timestep;
    Video video;
    SoundCommands *sound;
    Screen screen;
    LocalPlayers players;
    Controllers controllers;
    PlayerInput input;
    DemoControls demo_controls;
    Session session;
    LevelCommands levels;
    AddonCommands library;
    Saves saves;
    Rewind rewind;
    Film film;
    Identity identity;
    Network network;
    Arrival arrival;
    Dedicated dedicated;
    UiSources ui_sources;
    Watch *watch; /* NULL without -watch */
};
