/* Downloads over HTTP, as the platform supplies them. A test supplies its own; with a zeroed Http there are none.
 * Only HTTPS is allowed, or plain HTTP to this machine. Errors name the host, and a 404 is ERROR_MISSING. */
#pragma once

#include "engine/base/error.h"

typedef struct HttpRequest HttpRequest;

typedef enum { HTTP_RUNNING, HTTP_DONE, HTTP_FAILED } HttpStatus;

typedef struct {
    const char *url;
    uint64_t resume_from; /* bytes that the caller already has; if the file has no more, it is done with no body */
    /* Gets the body piece by piece, from within `poll`. `offset` is where the piece belongs: it starts at 0 if the
     * server would not resume. Returning false fails the request with that error. */
    bool (*receive)(void *user, uint64_t offset, Bytes piece, Error *error);
    void *user;
} HttpGet;

typedef struct {
    HttpRequest *(*start)(const HttpGet *get, Error *error); /* copies `get`; NULL in a build with no network */
    HttpStatus (*poll)(HttpRequest *request,
                       Error *error);    /* once a frame; never blocks, and works for a few ms at most */
    void (*close)(HttpRequest *request); /* cancels it if it is running */
} Http;
