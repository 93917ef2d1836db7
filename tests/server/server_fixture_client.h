/* A minimal client, which reads what the server of a ServerFixture sends. */
#pragma once

#include "tests/server/server_fixture.h"

void server_fixture_client_say(FixtureClient *client, const char *line);
void server_fixture_client_send_move(FixtureClient *client);
void server_fixture_client_read(FixtureClient *client);
void server_fixture_client_free(FixtureClient *client);
