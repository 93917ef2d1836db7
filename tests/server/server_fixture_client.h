/* The client's side of a rig. */
#pragma once

#include "tests/server/server_fixture.h"

void rig_client_say(RigClient *client, const char *line);
void rig_client_send_move(RigClient *client);
void rig_client_read(RigClient *client);
void rig_client_free(RigClient *client);
