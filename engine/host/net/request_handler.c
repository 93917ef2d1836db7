#include "engine/host/net/request_handler.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/net/protocol.h"

enum { RCON_REPLY_BYTES = 16000, SHOWN_TEXT_BYTES = 64 };

static const double REQUEST_SECONDS = 0.025, WRONG_PASSWORD_SECONDS = 2, CREDIT_SECONDS = 3, TWIN_SECONDS = 1;

static const char FULL[] = "The server is full.\n", BANNED[] = "You are banned from this server.\n",
                  NEEDS_SCONCE[] = "Password needed: join with Sconce.\n";

/* What a server browser is told. */
static const char *const rules[] = {"coop",     "deathmatch",  "fraglimit",  "noexit",      "skill",
                                    "teamplay", "sv_friction", "sv_gravity", "sv_maxspeed", "timelimit"};

static double *allowance_of(RequestHandler *handler, Address caller)
{
    /* One IPv6 customer has a whole 64-bit prefix. */
    Random hash;
    memcpy(&hash.state, caller.bytes, sizeof hash.state);
    hash.state ^= handler->seed;
    return &handler->busy_until[random_below(&hash, REQUEST_HANDLER_ALLOWANCES)];
}

static Writer *begin(RequestHandler *handler, Control control)
{
    packet_begin_control(&handler->packet, control);
    return &handler->packet;
}

static void write_short_text(Writer *out, const char *text)
{
    char cut[SHOWN_TEXT_BYTES];
    text_copy(cut, sizeof cut, text);
    writer_text(out, cut);
}

static size_t count_players(const Server *server)
{
    size_t count = 0;
    for (ServerPlayer player; server_player(server, count, &player);)
        count++;
    return count;
}

static double now(const RequestHandler *handler)
{
    return transport_time(handler->transport);
}

static void give_challenge(RequestHandler *handler, Request *request)
{
    challenger_write(&handler->challenger, request->from, now(handler), &handler->packet);
}

/* Returns its age, as challenger_age does. */
static double read_challenge(RequestHandler *handler, Request *request, Challenge *challenge)
{
    const uint8_t *bytes = reader_take(&request->packet.body, CHALLENGE_BYTES);
    if (request->packet.body.failed)
        return -1;
    memcpy(challenge, bytes, CHALLENGE_BYTES);
    return challenger_age(&handler->challenger, challenge, request->from, now(handler));
}

static void challenge_player(RequestHandler *handler, Request *request)
{
    give_challenge(handler, request);
    writer_u8(&handler->packet, handler->join_password[0] != '\0');
}

static bool passes_password(RequestHandler *handler, Request *request, const Challenge *challenge, PlayerId player)
{
    const Log *log = transport_log(handler->transport);
    Error error;
    if (!handler->join_password[0])
        return true;
    if (!player.proved) {
        writer_text(begin(handler, CONTROL_REJECT), NEEDS_SCONCE);
    } else if (reader_remaining(&request->packet.body) == 0) {
        challenge_player(handler, request);
    } else if (!password_key_derive(&handler->join_key, handler->join_password, handler->challenger.salt, &error)) {
        log_error(log, "sv_password: %s", error.text);
        writer_text(begin(handler, CONTROL_REJECT), "The server cannot check passwords now.\n");
    } else if (auth_read_password(&handler->join_key, challenge, player, &request->packet.body)) {
        return true;
    } else {
        *allowance_of(handler, request->from) += WRONG_PASSWORD_SECONDS;
        log_info(log, "%s gave a wrong password", address_text(request->from).text);
        begin(handler, CONTROL_WRONG_PASSWORD);
    }
    return false;
}

static bool passes_bans(RequestHandler *handler, const Request *request, PlayerId player)
{
    ban_list_refresh(handler->bans);
    if (!ban_list_stops(handler->bans, request->from, player))
        return true;
    writer_text(begin(handler, CONTROL_REJECT), BANNED);
    return false;
}

/* Ends the connection that the caller had before a crash. False if the caller is refused, or is to ask again. */
static bool identify(RequestHandler *handler, Request *request, bool is_challenged, PlayerId *player)
{
    Challenge challenge = {{0}};
    double waited = 0;
    *player = player_id_generate();
    if (is_challenged) {
        waited = read_challenge(handler, request, &challenge);
        if (waited < 0 || !auth_read_player(&request->packet.body, &challenge, player)) {
            challenge_player(handler, request);
            return false;
        }
    }
    if (!passes_bans(handler, request, *player) || !passes_password(handler, request, &challenge, *player))
        return false;
    const Link *earlier = connections_earlier_link(&handler->transport->connections, request->from, *player);
    if (earlier)
        server_drop_if_silent(handler->server, earlier);
    if (server_has_player(handler->server, *player)) {
        /* Unless that one falls silent now, two people have copies of one user folder. */
        *player = player_id_generate();
        if (waited <= TWIN_SECONDS)
            return false;
    }
    /* A recording of a request that proved the password must not get in again. */
    if (handler->join_password[0] && !challenger_spend(&handler->challenger, &challenge)) {
        challenge_player(handler, request);
        return false;
    }
    return true;
}

static bool is_full(const RequestHandler *handler)
{
    return count_players(handler->server) == (size_t)server_max_clients(handler->server);
}

static void attach(RequestHandler *handler, const Request *request, PlayerId player)
{
    Link *link = connections_accept(&handler->transport->connections, request, player);
    Error error;
    if (link && server_attach(handler->server, link, &error) && handler->dedicated)
        log_info(transport_log(handler->transport), "%s connected", address_text(request->from).text);
}

static void admit(RequestHandler *handler, Request *request)
{
    PlayerId player;
    if (!packet_read_mark(&request->packet.body)) {
        writer_text(begin(handler, CONTROL_REJECT), "This server speaks NetQuake, version 3.\n");
        return;
    }
    const bool is_challenged = packet_read_own_mark(&request->packet.body);
    if (!identify(handler, request, is_challenged, &player))
        return;
    if (is_full(handler))
        writer_text(begin(handler, CONTROL_REJECT), FULL);
    else if (is_challenged)
        attach(handler, request, player);
    else
        connections_probe(&handler->transport->connections, request->from);
}

/* The caller takes itself for connected, so if the way has closed meanwhile it is told on the connection. */
static void admit_probed(RequestHandler *handler, const Request *request)
{
    const PlayerId player = player_id_generate();
    const char *refusal = ban_list_stops(handler->bans, request->from, player) ? BANNED
                          : handler->join_password[0]                          ? NEEDS_SCONCE
                          : is_full(handler)                                   ? FULL
                                                                               : NULL;
    if (!refusal) {
        attach(handler, request, player);
        return;
    }
    Link *link = connections_accept(&handler->transport->connections, request, player);
    if (!link)
        return;
    Writer *message = &handler->packet;
    writer_clear(message);
    writer_u8(message, SVC_PRINT);
    writer_text(message, refusal);
    writer_u8(message, SVC_DISCONNECT);
    (void)link->send(link, LINK_RELIABLE, writer_bytes(message));
    link->close(link);
}

static void describe_server(RequestHandler *handler, Request *request)
{
    if (!text_equal(reader_text(&request->packet.body), "QUAKE"))
        return;
    Writer *out = begin(handler, CONTROL_SERVER);
    writer_text(out, address_text(handler->transport->connections.listening_at[request->from.family]).text);
    write_short_text(out, cvar_text(cvar_find(handler->console, "hostname")));
    write_short_text(out, server_map_name(handler->server));
    writer_u8(out, (uint32_t)count_players(handler->server));
    writer_u8(out, (uint32_t)server_max_clients(handler->server));
    writer_u8(out, CONTROL_VERSION);
}

static void describe_player(RequestHandler *handler, Request *request)
{
    const uint8_t index = reader_u8(&request->packet.body);
    ServerPlayer player;
    if (request->packet.body.failed || !server_player(handler->server, index, &player))
        return;
    Writer *out = begin(handler, CONTROL_PLAYER);
    writer_u8(out, index);
    writer_text(out, player.name);
    writer_u32(out, player.colours);
    writer_u32(out, (uint32_t)player.frags);
    writer_u32(out, (uint32_t)float_to_int(player.seconds));
    writer_text(out, "private");
}

static void describe_rule(RequestHandler *handler, Request *request)
{
    const char *previous = reader_text(&request->packet.body);
    size_t next = 0;
    while (previous[0] && next < COUNT_OF(rules))
        if (text_equal(rules[next++], previous))
            break;
    Writer *out = begin(handler, CONTROL_RULE);
    if (next < COUNT_OF(rules)) {
        writer_text(out, rules[next]);
        write_short_text(out, cvar_text(cvar_find(handler->console, rules[next])));
    }
}

static void run_remotely(RequestHandler *handler, const Request *request, const Challenge *challenge)
{
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
    Args args;
    text_copy(line, sizeof line, writer_as_text(&handler->command));
    command_split(line, &args, storage);
    log_info(transport_log(handler->transport), "rcon from %s: %s", address_text(request->from).text, args.words[0]);

    /* One who knows the password may go on as fast as they like. */
    *allowance_of(handler, request->from) -= 2 * REQUEST_SECONDS;

    Writer *printed = &handler->printed;
    writer_clear(printed);
    handler->output->copy = printed;
    if (!server_operate(handler->server, &args))
        console_run(handler->console, SOURCE_PLAYER, line);
    handler->output->copy = NULL;
    if (printed->size > RCON_REPLY_BYTES) {
        printed->size = RCON_REPLY_BYTES;
        writer_format(printed, "...\n");
    }
    password_seal(&handler->key, challenge, CONTROL_SEALED_REPLY, writer_bytes(printed),
                  begin(handler, CONTROL_SEALED_REPLY));
}

static void refuse_rcon(RequestHandler *handler, const Request *request, const char *reason)
{
    *allowance_of(handler, request->from) += WRONG_PASSWORD_SECONDS;
    log_warning(transport_log(handler->transport), "rcon from %s: %s", address_text(request->from).text, reason);
    writer_text(begin(handler, CONTROL_RCON_REPLY), reason);
}

static void refuse_plain_rcon(RequestHandler *handler, Request *request)
{
    refuse_rcon(handler, request, "a password in plain text is refused; use Sconce's own rcon command");
}

static void begin_rcon(RequestHandler *handler, Request *request)
{
    if (!handler->password[0])
        writer_text(begin(handler, CONTROL_RCON_REPLY), "rcon is off on this server");
    else if (reader_remaining(&request->packet.body) >= CHALLENGE_BYTES + SALT_BYTES)
        give_challenge(handler, request);
}

static void serve_rcon(RequestHandler *handler, Request *request)
{
    Challenge challenge;
    Error error;
    if (!handler->password[0])
        begin_rcon(handler, request);
    else if (read_challenge(handler, request, &challenge) < 0)
        refuse_rcon(handler, request, "the command is too old, or came from another address");
    else if (!password_key_derive(&handler->key, handler->password, handler->challenger.salt, &error))
        refuse_rcon(handler, request, error.text);
    else if (!password_open(&handler->key, &challenge, CONTROL_SEALED_RCON, &request->packet.body, &handler->command))
        refuse_rcon(handler, request, "wrong rcon_password");
    else if (challenger_spend(&handler->challenger, &challenge))
        run_remotely(handler, request, &challenge);
    else
        log_debug(transport_log(handler->transport), "rcon from %s: a copy of an earlier command",
                  address_text(request->from).text);
}

void request_handler_answer(RequestHandler *handler, Request *request)
{
    static void (*const answers[])(RequestHandler *, Request *) = {
        [CONTROL_CONNECT] = admit,
        [CONTROL_ASK_SERVER] = describe_server,
        [CONTROL_ASK_PLAYER] = describe_player,
        [CONTROL_ASK_RULE] = describe_rule,
        [CONTROL_RCON] = refuse_plain_rcon,
        [CONTROL_ASK_CHALLENGE] = begin_rcon,
        [CONTROL_SEALED_RCON] = serve_rcon,
    };
    if (request->answers_probe) {
        admit_probed(handler, request);
        return;
    }
    const uint8_t control = request->packet.control;
    double *busy_until = allowance_of(handler, request->from);
    if (control >= COUNT_OF(answers) || !answers[control] || *busy_until > now(handler) + CREDIT_SECONDS)
        return;
    *busy_until = fmax(*busy_until, now(handler)) + REQUEST_SECONDS;

    Writer *packet = &handler->packet;
    writer_clear(packet);
    answers[control](handler, request);
    if (packet->size)
        connections_answer(&handler->transport->connections, request->from, packet);
}

bool request_handler_declare(RequestHandler *handler)
{
    static const CvarSpec cvars[] = {
        {"rcon_password", "", "What a server and its rcon users share; with none, a server refuses rcon",
         CVAR_FIELD(RequestHandler, password), CVAR_PLAYER_ONLY | CVAR_SECRET},
        {"sv_password", "", "What players must know to join your server; with one, other engines are refused",
         CVAR_FIELD(RequestHandler, join_password), CVAR_PLAYER_ONLY | CVAR_SECRET},
    };
    handler->challenger = challenger_create();
    return cvar_declare(handler->console, cvars, COUNT_OF(cvars), handler);
}

void request_handler_free(RequestHandler *handler)
{
    writer_free(&handler->packet);
    writer_free(&handler->command);
    writer_free(&handler->printed);
}
