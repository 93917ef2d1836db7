/* `version` and `cmdline`: what the program is, and how it was started. */
#pragma once

#include "engine/console/command.h"
#include "engine/console/command_line.h"

bool about_declare(Console *console, const CommandLine *arguments);
