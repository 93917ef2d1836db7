/* A catalogue's address, and the addresses that its records may send the player to. */
#pragma once

#include "engine/base/path.h"

#define QUADDICTED "https://www.quaddicted.com"
#define DEFAULT_ADDON_SERVERS QUADDICTED "/api/v1/ https://kexquake.s3.amazonaws.com/content.json"

enum { URL_SIZE = 2048, MOST_SERVERS = 4, RECORDS_A_PAGE = 500 };

typedef struct {
    char url[URL_SIZE];
    char origin[NAME_SIZE]; /* such as "https://host:8000" */
    char host[NAME_SIZE];
    bool is_list; /* one file, and not Quaddicted's pages */
} AddonServer;

/* Reads the addresses in the text of `addon_server`, which spaces part. Returns how many there are. */
size_t addon_servers_read(const char *text, AddonServer servers[MOST_SERVERS]);
void addon_server_page_url(const AddonServer *server, size_t first_record, char url[URL_SIZE]);
/* Makes a record's link whole. A copy of Quaddicted's catalogue is taken to have its files too. False for a link that
 * must not be followed: plain HTTP from an HTTPS catalogue, or another host from one on this machine. */
bool addon_server_resolve(const AddonServer *server, const char *link, char url[URL_SIZE]);
