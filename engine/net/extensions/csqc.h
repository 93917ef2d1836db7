/* What client QuakeC sends to a server: CLC_CSQC_REQUEST, a call of one of the server's functions by name. */
#pragma once

#include "engine/net/extensions/deltas.h"

enum { CLC_CSQC_REQUEST = 81, NET_MAX_REQUEST_ARGUMENTS = 6 };

/* A string, a float, a vector, an entity and an int. */
#define NET_REQUEST_TYPES "sfvei"

typedef struct {
    const char *text;  /* of a string */
    uint32_t words[3]; /* the bits of any other; an entity is the server's number for it */
} RequestArgument;

typedef struct {
    const char *name;
    char types[NET_MAX_REQUEST_ARGUMENTS + 1]; /* a letter of NET_REQUEST_TYPES for each argument */
    RequestArgument arguments[NET_MAX_REQUEST_ARGUMENTS];
} CsqcRequest;

void net_write_request(Writer *out, const CsqcRequest *request);
/* Reads what follows the first byte, and sets the Reader's `failed` if it is bad. Its floats come out finite, and its
 * texts point into the message. */
CsqcRequest net_read_request(Reader *in);
