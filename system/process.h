/* Starts other programs, and feeds them through a pipe. */
#pragma once

#include "engine/host/devices.h"

Processes processes_of_system(void);
