/* The whole engine behind one front: the platform creates a Host, passes it input, and runs its frames. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/jobs.h"
#include "engine/catalog/installs/search_roots.h"
#include "engine/console/command_line.h"
#include "engine/host/devices.h"
#include "engine/net/http.h"
#include "engine/net/router.h"
#include "engine/net/sockets.h"

typedef struct Host Host;

/* What this points to outlives the host. */
typedef struct {
    CommandLine arguments;
    SearchRoots roots;
    Clock clock;
    Jobs jobs;
    Log terminal; /* gets all that the console shows, in plain ASCII or UTF-8 */
    uint64_t seed;

    Display display;
    Speaker speaker;
    Controller controller;
    Clipboard clipboard;
    Processes processes;
    Sockets sockets;
    Router router;
    Http http;
    Jobs download_jobs;     /* a queue apart from `jobs`, so that no save or level waits for an install */
    bool keeps_no_settings; /* the player's settings are read, and nothing that this run changes is stored */
    bool dedicated;         /* it serves others, and has no player; see dedicated.h */
} HostSetup;

/* "Sconce 0.1.0" */
const char *host_version(void);

/* Finds and mounts the game, and opens the devices. The first frame runs quake.rc and the `+commands`. */
Host *host_create(const HostSetup *setup, Error *error);
/* Stores the player's settings first. */
void host_destroy(Host *host);

void host_input(Host *host, const InputEvent *event);
/* Runs a line from a dedicated server's operator in the next frame. */
void host_type_line(Host *host, const char *line);
/* Runs the console's queue and the ticks that are due, draws, and feeds the speaker. */
void host_frame(Host *host);
/* False once the player has quit. */
bool host_running(const Host *host);
/* Whether a dedicated server had no map to serve or no port, or was run only to send rcon commands and could not. */
bool host_failed(const Host *host);
/* When, on the setup's clock, the frame limit lets the next frame start. */
double host_next_frame_time(const Host *host);
