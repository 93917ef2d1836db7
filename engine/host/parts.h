/* What a Host is made of, for the files of this folder and for tests. */
#pragma once

#include "engine/catalog/installs/installs.h"
#include "engine/files/localization.h"
#include "engine/host/saves/saves.h"
#include "engine/host/commands/screenshot.h"
#include "engine/host/commands/sound_commands.h"
#include "engine/host/dedicated.h"
#include "engine/host/host.h"
#include "engine/host/input/demo_controls.h"
#include "engine/host/net/network.h"
#include "engine/host/output.h"
#include "engine/host/timestep.h"
#include "engine/host/tools/debug_view.h"
#include "engine/host/tools/speeds.h"
#include "engine/host/tools/watch.h"
#include "engine/host/video.h"
#include "engine/ui/ui.h"

typedef struct Assets Assets;
typedef struct Client Client;
typedef struct Hud Hud;

struct Host {
    HostSetup setup;
    bool running;
    Output output;
    Log log;
    Arena arena; /* for as long as the host */
    const char *user_root;

    Files *files;
    Console *console;
    Assets *assets;
    SoundCommands *sound;
    Server *server;
    Client *client;
    SaveCommands *saves;
    Hud *hud;
    Ui *ui;

    Install install;
    bool has_game;       /* `install` is mounted */
    bool index_is_fresh; /* no frame has ended since then */
    Localization localization;
    const char *language;

    Video video;
    Scene scene;
    RenderSettings render_settings;
    ModelSettings model_settings;
    Screenshots screenshots;
    bool skip_view;
    Speeds speeds;
    DebugView debug_view;
    Watch *watch; /* NULL without -watch */

    Network network;
    Dedicated dedicated;

    Timestep timestep;
    bool loading;

    Pad pad;
    DemoControls demo_controls;
    float mouse_x, mouse_y; /* counts since the last frame */
    bool owes_menu;         /* a game has started, and may leave the player with only the console */
    unsigned errors_seen;   /* before that */
    UiFocus focus;          /* as of the last frame */
};
