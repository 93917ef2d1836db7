/* Downloads with libcurl, on the calling thread. Nothing here uses SDL. */
#pragma once

#include "engine/base/clock.h"
#include "engine/net/http.h"

/* A transfer fails when a period of this length brings fewer bytes than this. */
enum { HTTP_PATIENCE_SECONDS = 30, HTTP_LEAST_BYTES = 8192 };

#ifdef SCONCE_DOWNLOADS
Http http_of_system(void);
/* As `start`, but the request tells the time by `clock`. */
HttpRequest *http_start_on_clock(const HttpGet *get, Clock clock, Error *error);
#else
static inline Http http_of_system(void)
{
    return (Http){0};
}
#endif
