/* A run with nobody at it, joined to SDL: a GL context and threads, and no other device. */
#pragma once

#include "engine/host/host.h"

/* Returns what `run` does. */
bool unattended_run(CommandLine arguments, Log terminal, bool (*run)(const HostSetup *setup));
