/* Where a download may go: the rules for its address, for each redirect, and for the sockets that it opens. */
#pragma once

#include "system/libcurl.h"

enum { HTTP_MAX_REDIRECTS = 8, HTTP_URL_SIZE = 8192, HTTP_HOST_SIZE = 256 };

/* Starts zeroed. */
typedef struct {
    char url[HTTP_URL_SIZE];
    char host[HTTP_HOST_SIZE];
    int steps;
    bool loopback;          /* the host is `localhost` or a loopback address */
    bool connected_outside; /* a socket to another machine has been allowed */
    bool came_from_outside; /* ...in an earlier step */
} HttpRoute;

/* Takes the first address, and then each redirect, which may be relative. */
bool http_route_go(HttpRoute *route, const Libcurl *curl, const char *url, Error *error);
/* Whether this step may connect to what its host's name resolved to. A name can stand for a loopback address. */
bool http_route_connect(HttpRoute *route, const struct sockaddr *address, Error *error);
