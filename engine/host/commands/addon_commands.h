/* The add-on library's commands, and starting what it has installed. */
#pragma once

#include "engine/addons/addons.h"
#include "engine/host/host.h"
#include "engine/host/mount.h"
#include "engine/host/session.h"
#include "engine/host/video.h"

typedef struct {
    char text[NAME_SIZE];
} AddonName;

typedef struct {
    Mount *mount;
    const Session *session; /* may be filled in later */
    const Video *video;

    Addons *addons;
    Jobs jobs;
    const char *servers;            /* cvar */
    ARRAY(AddonName) names;         /* that `addon_install` has been given, until the catalogue is there */
    bool has_refreshed;             /* for those */
    char to_start[RELEASE_ID_SIZE]; /* once it is installed */
    bool is_waiting;                /* the player is, for a dropped zip */
    bool has_played_on;             /* the player has been in a game since asking */
    char offered_file[PATH_SIZE];   /* a dropped zip that needs downloads, which the player has been asked about */
    char offered[RELEASE_ID_SIZE];
    char question[2 * NAME_SIZE]; /* about it, until it is shown */
} AddonCommands;

/* Creates the library, and declares the commands. False when memory runs out. */
bool addon_commands_start(AddonCommands *commands, const HostSetup *setup);
void addon_commands_free(AddonCommands *commands);
/* Call it every frame. */
void addon_commands_update(AddonCommands *commands);
/* Whether `addon_install` has yet to start its release. */
bool addon_commands_are_pending(const AddonCommands *commands);
