/* Lets the host get a distant server's mod and files before the client loads its level. While a level waits at the
 * gate, the client stays connected, shows what the server prints, and keeps all else for when the level is let in. */
#pragma once

#include "engine/base/error.h"
#include "engine/console/command.h"
#include "engine/net/downloads/download_protocol.h"
#include "engine/net/link.h"

typedef struct Client Client;

/* Valid only during the call. */
typedef struct {
    const Link *link;
    const char *game_folders; /* as in ServerInfo */
    Bytes names;              /* the two lists that follow SVC_SERVER_INFO */
} ComingLevel;

typedef struct {
    void *user;
    /* Returns whether the level may load now. If not, it waits for client_let_level_in, or for another level. */
    bool (*admit)(void *user, const ComingLevel *level);
    /* The rest may be NULL. This takes one of the server's lines from download_protocol.h. */
    void (*take_line)(void *user, const Args *args);
    /* This takes a key of the server's info while a level waits. They come after `admit`, in the same packet. */
    void (*take_info)(void *user, const char *key, const char *value);
    void (*take_block)(void *user, DownloadBlock block);
    /* The client has left the server. */
    void (*leave)(void *user);
    /* The server has precached a file that is missing, after its level was let in. */
    void (*lack)(void *user, const char *folder, const char *name);
} LevelGate;

void client_set_gate(Client *client, LevelGate gate);
/* The level that waits is loaded when the client next reads. */
void client_let_level_in(Client *client);
/* Loads those files of late precaches that have come since, in place of their placeholders. */
bool client_load_late_files(Client *client, Error *error);
/* Does nothing without a link. */
void client_send(Client *client, Delivery delivery, Bytes message);
