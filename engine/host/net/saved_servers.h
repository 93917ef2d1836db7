/* The favourite and recent servers in the user folder's servers.txt. Each line is "favourite HOST[:PORT]" or "recent
 * HOST[:PORT]", and an address alone is a favourite. A change keeps all other lines as they are. */
#pragma once

#include "engine/base/log.h"
#include "engine/net/address.h"

enum { MAX_FAVOURITE_SERVERS = 64, MAX_RECENT_SERVERS = 8 };

typedef void SavedServerVisitor(void *user, const char *address, bool is_favourite);

/* These do nothing if `user_root` is NULL, and log what goes wrong. */
void saved_servers_read(const char *user_root, const Log *log, SavedServerVisitor *visit, void *user);
void saved_servers_add_recent(const char *user_root, const Log *log, const char *address);
void saved_servers_set_favourite(const char *user_root, const Log *log, const char *address, bool is_favourite);
