#include "engine/server/clients/csqc_requests.h"

#include "engine/base/text.h"
#include "engine/net/extensions/csqc.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { MOST_IN_TICK = 64, FUNCTION_NAME_SIZE = 128 };

static void pass_arguments(Level *level, const CsqcRequest *request)
{
    Qc *qc = level->qc;
    for (uint32_t i = 0; request->types[i]; i++) {
        const RequestArgument *argument = &request->arguments[i];
        QcWord *parameter = qc_parameter(qc, i);
        memcpy(parameter, argument->words, sizeof argument->words);
        if (request->types[i] == 's')
            parameter->string = qc_string_temporary(qc, argument->text);
        else if (request->types[i] == 'e' && !qc_has_entity(qc, parameter->entity))
            parameter->entity = 0;
    }
}

void csqc_requests_read(Level *level, ServerClient *client, Reader *in)
{
    const CsqcRequest request = net_read_request(in);
    /* One that comes before the client has spawned is from the last level. */
    if (in->failed || client->stage < CLIENT_SPAWNED)
        return;
    if (!client->link->local && ++client->request_count > MOST_IN_TICK) {
        if (client->request_count == MOST_IN_TICK + 1)
            messages_print(client, "Too many events: some are being dropped\n");
        return;
    }
    char name[FUNCTION_NAME_SIZE];
    const bool fits =
        text_format(name, sizeof name, "CSEv_%s%s%s", request.name, *request.types ? "_" : "", request.types);
    const QcFunction function = fits ? qc_find_function(level->qc, name) : 0;
    /* Otherwise a client could put the types in the name, and pass whatever the last call left. */
    if (!function || level->qc->progs->functions[function].parameter_count > strlen(request.types)) {
        messages_print(client, "The server's game has no function %s\n", name);
        return;
    }
    pass_arguments(level, &request);
    entity_call(level, client->entity, function);
}
