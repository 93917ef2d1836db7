#include "engine/client/level_gate.h"

#include "engine/client/connection.h"

void client_set_gate(Client *client, LevelGate gate)
{
    client->parser.waiting.gate = gate;
}

void client_let_level_in(Client *client)
{
    client->parser.waiting.is_let_in = client->parser.waiting.is_waiting;
}

bool client_load_late_files(Client *client, Error *error)
{
    return waiting_level_load_late(&client->parser.waiting, &client->game.media, error);
}

void client_send(Client *client, Delivery delivery, Bytes message)
{
    Link *link = client->server.link;
    if (link && message.size)
        (void)link->send(link, delivery, message);
}
