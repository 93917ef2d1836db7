/* Joining a remote server with `connect`, and offering to join again when that server is lost. */
#pragma once

#include "engine/host/net/join_password.h"
#include "engine/host/net/server_browser.h"
#include "engine/host/session.h"

typedef struct {
    Address address;
    char name[ADDRESS_NAME_SIZE];
} JoinTarget;

typedef struct {
    Transport *transport;
    const ServerBrowser *browser;
    Session *session;

    char last_server[ADDRESS_NAME_SIZE];
    JoinTarget target; /* of the latest attempt */
    unsigned attempts;
    bool has_told_of_silence;
    JoinPassword password;
    char new_recent[ADDRESS_NAME_SIZE]; /* goes among the recent servers once the player is in its game */

    /* While a name is looked up, the game that is running goes on. */
    struct {
        Lookup *lookup;
        char name[ADDRESS_NAME_SIZE];
        double began_at;
        bool holds_script;
        unsigned loads; /* the session's */
        bool was_in_game;
    } pending;
} Join;

bool join_declare(Join *join, Console *console);
void join_free(Join *join);
/* Ends the game and calls the server. A failure has been reported. */
bool join_connect(Join *join, const JoinTarget *target);
/* Connects once a name has been found. Tells the player when the server has fallen silent, or has restarted without
 * them. */
void join_update(Join *join);
