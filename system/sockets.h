/* The system's UDP sockets: POSIX's or Winsock's. Nothing here uses SDL. */
#pragma once

#include "engine/net/sockets.h"

Sockets sockets_of_system(void);

/* Winsock counts its users, so each socket and each call to a library starts and stops it for itself. */
bool sockets_start_system(void);
void sockets_stop_system(void);
