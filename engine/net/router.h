/* The home router's port forwarding, as the platform supplies it. With a zeroed Router there is none. */
#pragma once

#include "engine/net/address.h"

enum { ROUTER_LEASE_SECONDS = 1800 };

/* A UDP port that the router forwards to the same port on this machine. */
typedef struct {
    Address local; /* IPv4; with zero bytes, the router is looked for on the default interface */

    /* The rest is the answer, and is needed to remove the mapping. */
    Address outside; /* has zero bytes if the router does not know its address */
    char control_url[512], service[128];
} PortMapping;

typedef enum { ROUTER_ADD, ROUTER_REMOVE } RouterAction;
typedef enum { ROUTER_BUSY, ROUTER_DONE, ROUTER_FAILED } RouterStatus;

typedef struct RouterCall RouterCall;

typedef struct {
    void *user;
    /* Begins a call, which takes seconds, on another thread. Adding a mapping again renews its lease. */
    RouterCall *(*start)(void *user, RouterAction action, const PortMapping *mapping, Error *error);
    /* Waits up to `seconds` for the call to end, and then fills in `mapping` or `error`. */
    RouterStatus (*wait)(void *user, RouterCall *call, double seconds, PortMapping *mapping, Error *error);
    /* Frees the call, whether it has ended or not. It never waits. */
    void (*release)(void *user, RouterCall *call);
} Router;
