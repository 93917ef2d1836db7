/* Commands that tell what the program is and how fast it draws. */
#pragma once

#include "engine/host/host.h"

bool diagnostics_declare(Host *host);
