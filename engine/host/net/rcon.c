#include "engine/host/net/rcon.h"

#include "engine/base/text.h"
#include "engine/console/cvar.h"

#include <stdlib.h>

enum { CHALLENGE_REPEATS = 5, MAX_WAITING = 256 };

static const double CHALLENGE_SECONDS = 0.5, REPLY_SECONDS = 10;

static void drop_first(Rcon *rcon)
{
    query_end(&rcon->query, rcon->transport);
    lookup_cancel(&rcon->lookup);
    free(rcon->waiting.items[0].password);
    array_remove(&rcon->waiting, 0, 1);
}

/* Later commands may count on this one, so they are not sent either. */
static void fail(Rcon *rcon, const char *reason)
{
    const RemoteCommand *command = &rcon->waiting.items[0];
    const bool has_address = !command->host[0];
    log_error(transport_log(rcon->transport), "rcon: %s%s%.*s%s", has_address ? address_text(command->to).text : "",
              has_address ? ": " : "", (int)strcspn(reason, "\n"), reason,
              rcon->waiting.count > 1 ? "; the commands after this one were not sent" : "");
    while (rcon->waiting.count)
        drop_first(rcon);
    rcon->has_failed = true;
}

static void ask_for_challenge(Rcon *rcon)
{
    Error error;
    rcon->was_sent = false;
    rcon->query.repeats = CHALLENGE_REPEATS;
    packet_begin_control(&rcon->query.packet, CONTROL_ASK_CHALLENGE);
    writer_zeros(&rcon->query.packet, CHALLENGE_BYTES + SALT_BYTES);
    if (!query_start(&rcon->query, rcon->transport, rcon->waiting.items[0].to, CHALLENGE_SECONDS, &error))
        fail(rcon, error.text);
}

static void send_command(Rcon *rcon, Reader *in)
{
    const RemoteCommand *command = &rcon->waiting.items[0];
    const uint8_t *challenge = reader_take(in, CHALLENGE_BYTES), *salt = reader_take(in, SALT_BYTES);
    Error error;
    if (in->failed)
        return;
    if (!password_key_derive(&rcon->key, command->password, salt, &error)) {
        fail(rcon, error.text);
        return;
    }
    memcpy(&rcon->challenge, challenge, CHALLENGE_BYTES);
    Writer *packet = &rcon->query.packet;
    packet_begin_control(packet, CONTROL_SEALED_RCON);
    writer_put(packet, challenge, CHALLENGE_BYTES);
    password_seal(&rcon->key, &rcon->challenge, CONTROL_SEALED_RCON, bytes_of_text(command->line), packet);
    /* A command is never repeated: it may have run, and only the answer been lost. */
    rcon->was_sent = true;
    rcon->query.repeats = 0;
    query_send(&rcon->query, rcon->transport, REPLY_SECONDS);
}

static void show_reply(Rcon *rcon, Reader *in)
{
    Writer text = {0};
    if (password_open(&rcon->key, &rcon->challenge, CONTROL_SEALED_REPLY, in, &text)) {
        log_text(transport_log(rcon->transport), writer_as_text(&text));
        drop_first(rcon);
    }
    writer_free(&text);
}

static void take_answer(void *user, Address from, Packet *packet)
{
    Rcon *rcon = user;
    if (!address_equal(from, rcon->query.to))
        return;
    if (packet->control == CONTROL_RCON_REPLY)
        fail(rcon, reader_text(&packet->body));
    else if (packet->control == CONTROL_CHALLENGE && !rcon->was_sent)
        send_command(rcon, &packet->body);
    else if (packet->control == CONTROL_SEALED_REPLY && rcon->was_sent)
        show_reply(rcon, &packet->body);
}

static bool find_server(Rcon *rcon)
{
    RemoteCommand *command = &rcon->waiting.items[0];
    Error error;
    if (!command->host[0])
        return true;
    if (!rcon->lookup)
        rcon->lookup = transport_look_up(rcon->transport, command->host, command->to.port, &error);
    const LookupStatus status = rcon->lookup ? lookup_poll(&rcon->lookup, &command->to, &error) : LOOKUP_FAILED;
    if (status == LOOKUP_FOUND)
        command->host[0] = '\0';
    else if (status == LOOKUP_FAILED)
        fail(rcon, error.text);
    return status == LOOKUP_FOUND;
}

void rcon_update(Rcon *rcon)
{
    if (query_update(&rcon->query, rcon->transport, CHALLENGE_SECONDS, take_answer, rcon) == QUERY_TIMED_OUT)
        fail(rcon, rcon->was_sent ? "did not answer"
                                  : "did not answer; it may be a server that takes the password only as plain text");
    if (rcon_is_busy(rcon) && !rcon->query.socket && find_server(rcon))
        ask_for_challenge(rcon);
}

static bool queue_command(Rcon *rcon, const char *line, Error *error)
{
    const char *password = *rcon->password;
    RemoteCommand command = {.to.port = rcon->transport->port};
    if (!password[0])
        return error_set(error, ERROR_MISSING, "set rcon_password first");
    if (!rcon->address[0] && !connections_to_server(&rcon->transport->connections, &command.to))
        return error_set(error, ERROR_MISSING, "join a server, or set rcon_address");
    if (rcon->waiting.count == MAX_WAITING)
        return error_set(error, ERROR_LIMIT, "the limit of %d commands are waiting already", MAX_WAITING);

    Writer texts = {0};
    writer_text(&texts, password);
    writer_text(&texts, line);
    writer_text(&texts, rcon->address);
    if (texts.failed || !array_reserve(&rcon->waiting, rcon->waiting.count + 1)) {
        writer_free(&texts);
        return error_out_of_memory(error);
    }
    command.password = (char *)texts.data;
    command.line = command.password + strlen(password) + 1;
    command.host = command.line + strlen(line) + 1;
    rcon->waiting.items[rcon->waiting.count++] = command;
    return true;
}

static void run_rcon(void *owner, const Args *args)
{
    Rcon *rcon = owner;
    Error error;
    const size_t waiting = rcon->waiting.count;
    if (args->count < 2)
        log_error(transport_log(rcon->transport), "Usage: rcon COMMAND");
    else if (transport_permits(rcon->transport, args) && !queue_command(rcon, args->rest, &error))
        log_error(transport_log(rcon->transport), "rcon: %s", error.text);
    rcon->has_failed |= rcon->waiting.count == waiting && command_is_players(args->source);
}

bool rcon_declare(Rcon *rcon, Console *console)
{
    static const CommandSpec commands[] = {
        {"rcon", run_rcon, "COMMAND: run a command on a server's console", COMMAND_NOT_FROM_SERVER},
    };
    static const CvarSpec cvars[] = {
        {"rcon_address", "", "The server that rcon talks to, if not the one that you have joined",
         CVAR_FIELD(Rcon, address), CVAR_PLAYER_ONLY},
    };
    return command_declare(console, commands, COUNT_OF(commands), rcon) &&
           cvar_declare(console, cvars, COUNT_OF(cvars), rcon);
}

void rcon_free(Rcon *rcon)
{
    while (rcon->waiting.count)
        drop_first(rcon);
    array_free(&rcon->waiting);
    writer_free(&rcon->query.packet);
}
