/* The router's port forwarding, by UPnP with miniupnpc. */
#pragma once

#include "engine/net/router.h"

#ifdef SCONCE_UPNP
Router router_of_system(void);
#else
static inline Router router_of_system(void)
{
    return (Router){0};
}
#endif
