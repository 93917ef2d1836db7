/* Gets the player ready for a distant server's level: switches to its mod, installs that from the library if the
 * player agrees, and downloads what is still missing. It is the client's LevelGate.
 *
 * To switch, it leaves the server, lets the mod's start-up scripts run, and joins again. So nothing that the server
 * has set is in force while they run, and the server has no hand in what they are. */
#pragma once

#include "engine/host/joining/level_files.h"
#include "engine/host/joining/server_mods.h"
#include "engine/host/mount.h"
#include "engine/host/net/join_server.h"

typedef enum {
    ARRIVAL_IDLE,
    ARRIVAL_FINDING_MODS,
    ARRIVAL_ASKING_TO_SEARCH,
    ARRIVAL_SEARCHING,
    ARRIVAL_ASKING_TO_INSTALL,
    ARRIVAL_INSTALLING, /* this stage and the next are off the server */
    ARRIVAL_REJOINING,
    ARRIVAL_READING_INFO, /* the rest of the packet that began the level */
    ARRIVAL_DOWNLOADING,
    ARRIVAL_ASKING_ABOUT_MAP,
} ArrivalStage;

typedef struct Arrival Arrival;

/* A later player of split screen, who downloads nothing, and waits until the first has the level. */
typedef struct {
    const Arrival *arrival;
    char map[NAME_SIZE];
} Follower;

/* Set the first group of members, and zero the rest. */
struct Arrival {
    Session *session;
    Mount *mount;
    Addons *addons;
    Join *join;
    const bool *is_offscreen; /* then nobody can answer a question */

    bool may_download; /* cvar */
    ArrivalStage stage;
    double began_at;
    bool has_shown_progress, owes_cleaning;
    char question[512];
    ServerMods mods;
    char release[RELEASE_ID_SIZE]; /* that is being asked about, or installed */
    Writer names;                  /* of the level that waits */
    LevelFiles level;
    Error failure; /* of the level that waits, until the next update */
    Follower followers[MAX_LOCAL_PLAYERS];
    JoinTarget target;
    unsigned attempts, loads; /* Join's and the session's, when the server was left */

    /* These last as long as the connection. */
    struct ServerVisit {
        ServerOffer offer;
        ServerMods named_mods; /* since the last level */
        bool has_settled_mods, has_searched, accepts_other_maps;
    } visit;
};

/* False when memory runs out. */
bool arrival_start(Arrival *arrival);
void arrival_free(Arrival *arrival);
/* Call it in every frame, after the client has read. */
void arrival_update(Arrival *arrival);
