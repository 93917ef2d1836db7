#include "engine/host/net/network.h"

#include "engine/base/text.h"
#include "engine/console/console.h"

enum { DEFAULT_SLOTS = 8 };

bool network_start(Network *network, const HostSetup *setup, Session *session, const Mount *mount, Output *output,
                   Error *error)
{
    Console *console = session->console;
    Transport *transport = &network->transport;
    transport->connections = (Connections){setup->sockets, setup->clock, session->log};
    network->port = (ListenPort){transport, session->server, setup->dedicated};
    network->forward = (PortForward){transport, setup->router};
    network->requests = (RequestHandler){transport,        session->server,    console, output, setup->seed,
                                         setup->dedicated, &network->bans.list};
    network->bans = (Bans){{session->identity->user_root, session->log}, session->server};
    network->browser = (ServerBrowser){transport, &mount->user_root};
    network->listing = (Listing){transport,
                                 session->server,
                                 console,
                                 mount->files,
                                 &network->browser.master_names,
                                 &network->requests.join_password};
    network->join = (Join){transport, &network->browser, session};
    network->rcon = (Rcon){transport, &network->requests.password};
    if (!listen_port_declare(&network->port, console) || !request_handler_declare(&network->requests) ||
        !server_browser_declare(&network->browser, console) || !join_declare(&network->join, console) ||
        !rcon_declare(&network->rcon, console) || !bans_declare(&network->bans, console) ||
        !listing_declare(&network->listing) || !port_forward_declare(&network->forward, console))
        return error_out_of_memory(error);

    const CommandLine *arguments = &setup->arguments;
    if (!transport_start(transport, console, arguments, error))
        return false;
    if (setup->dedicated || command_line_has(arguments, "-listen")) {
        char line[32];
        text_format(line, sizeof line, "maxplayers %d",
                    command_line_int(arguments, "-dedicated", command_line_int(arguments, "-listen", DEFAULT_SLOTS)));
        console_run(console, SOURCE_PLAYER, line);
    }
    return true;
}

void network_update(Network *network)
{
    Connections *connections = &network->transport.connections;
    const bool welcoming = listen_port_update(&network->port);
    connections_update(connections);
    for (Request request; connections_next_request(connections, &request);)
        if (welcoming && !request.answers_probe && request.packet.control == CONTROL_TEXT)
            listing_answer(&network->listing, &request);
        else if (welcoming)
            request_handler_answer(&network->requests, &request);
    listing_update(&network->listing, welcoming);
    port_forward_update(&network->forward, welcoming);
    server_browser_update(&network->browser);
    rcon_update(&network->rcon);
    join_update(&network->join);
}

void network_free(Network *network)
{
    port_forward_free(&network->forward);
    server_browser_free(&network->browser);
    ban_list_free(&network->bans.list);
    listing_free(&network->listing);
    join_free(&network->join);
    rcon_free(&network->rcon);
    request_handler_free(&network->requests);
    connections_free(&network->transport.connections);
}
