/* The commands that steer a demo while it plays: `demoseek` and `demospeed`. */
#pragma once

#include "engine/client/client.h"

bool demo_commands_declare(Client *client);
