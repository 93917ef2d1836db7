#include "engine/host/net/request_handler.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"

enum { RCON_REPLY_BYTES = 16000, SHOWN_TEXT_BYTES = 64 };

static const double REQUEST_SECONDS = 0.025, WRONG_PASSWORD_SECONDS = 2, CREDIT_SECONDS = 3, TWIN_SECONDS = 1;

/* What a server browser is told. */
static const char *const rules[] = {"coop",     "deathmatch",  "fraglimit",  "noexit",      "skill",
                                    "teamplay", "sv_friction", "sv_gravity", "sv_maxspeed", "timelimit"};

static double *allowance_of(ServerQueries *queries, Address caller)
{
    /* One IPv6 customer has a whole 64-bit prefix. */
    Random hash;
    memcpy(&hash.state, caller.bytes, sizeof hash.state);
    hash.state ^= queries->seed;
    return &queries->busy_until[random_below(&hash, SERVER_QUERIES_ALLOWANCES)];
}

static Writer *begin(ServerQueries *queries, Control control)
{
    packet_begin_control(&queries->packet, control);
    return &queries->packet;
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

static double now(const ServerQueries *queries)
{
    return transport_time(queries->transport);
}

static void give_challenge(ServerQueries *queries, Request *request)
{
    challenger_write(&queries->challenger, request->from, now(queries), &queries->packet);
}

/* Returns its age, as challenger_age does. */
static double read_challenge(ServerQueries *queries, Request *request, Challenge *challenge)
{
    const uint8_t *bytes = reader_take(&request->packet.body, CHALLENGE_BYTES);
    if (request->packet.body.failed)
        return -1;
    memcpy(challenge, bytes, CHALLENGE_BYTES);
    return challenger_age(&queries->challenger, challenge, request->from, now(queries));
}

/* Ends the connection that the caller had before a crash. False if the caller is to ask again. */
static bool identify(ServerQueries *queries, Request *request, PlayerId *player)
{
    Challenge challenge;
    double waited = 0;
    *player = player_id_generate();
    if (packet_read_own_mark(&request->packet.body)) {
        waited = read_challenge(queries, request, &challenge);
        if (waited < 0 || !auth_read_player(&request->packet.body, &challenge, player)) {
            give_challenge(queries, request);
            return false;
        }
    }
    const Link *earlier = connections_earlier_link(&queries->transport->connections, request->from, *player);
    if (earlier)
        server_drop_if_silent(queries->server, earlier);
    if (server_has_player(queries->server, *player)) {
        /* Unless that one falls silent now, two people have copies of one user folder. */
        *player = player_id_generate();
        return waited > TWIN_SECONDS;
    }
    return true;
}

static void admit(ServerQueries *queries, Request *request)
{
    PlayerId player;
    if (!packet_read_mark(&request->packet.body)) {
        writer_text(begin(queries, CONTROL_REJECT), "This server speaks NetQuake, version 3.\n");
        return;
    }
    if (!identify(queries, request, &player))
        return;
    if (count_players(queries->server) == (size_t)server_max_clients(queries->server)) {
        writer_text(begin(queries, CONTROL_REJECT), "The server is full.\n");
        return;
    }
    Link *link = connections_accept(&queries->transport->connections, request->from, player);
    Error error;
    if (link && server_attach(queries->server, link, &error) && queries->dedicated)
        log_info(transport_log(queries->transport), "%s connected", address_text(request->from).text);
}

static void describe_server(ServerQueries *queries, Request *request)
{
    if (!text_equal(reader_text(&request->packet.body), "QUAKE"))
        return;
    Writer *out = begin(queries, CONTROL_SERVER);
    writer_text(out, address_text(queries->transport->connections.listening_at[request->from.family]).text);
    write_short_text(out, cvar_text(cvar_find(queries->console, "hostname")));
    write_short_text(out, server_map_name(queries->server));
    writer_u8(out, (uint32_t)count_players(queries->server));
    writer_u8(out, (uint32_t)server_max_clients(queries->server));
    writer_u8(out, CONTROL_VERSION);
}

static void describe_player(ServerQueries *queries, Request *request)
{
    const uint8_t index = reader_u8(&request->packet.body);
    ServerPlayer player;
    if (request->packet.body.failed || !server_player(queries->server, index, &player))
        return;
    Writer *out = begin(queries, CONTROL_PLAYER);
    writer_u8(out, index);
    writer_text(out, player.name);
    writer_u32(out, player.colours);
    writer_u32(out, (uint32_t)player.frags);
    writer_u32(out, (uint32_t)float_to_int(player.seconds));
    writer_text(out, "private");
}

static void describe_rule(ServerQueries *queries, Request *request)
{
    const char *previous = reader_text(&request->packet.body);
    size_t next = 0;
    while (previous[0] && next < COUNT_OF(rules))
        if (text_equal(rules[next++], previous))
            break;
    Writer *out = begin(queries, CONTROL_RULE);
    if (next < COUNT_OF(rules)) {
        writer_text(out, rules[next]);
        write_short_text(out, cvar_text(cvar_find(queries->console, rules[next])));
    }
}

static void run_remotely(ServerQueries *queries, const Request *request, const Challenge *challenge)
{
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
    Args args;
    text_copy(line, sizeof line, writer_as_text(&queries->command));
    command_split(line, &args, storage);
    log_info(transport_log(queries->transport), "rcon from %s: %s", address_text(request->from).text, args.words[0]);

    /* One who knows the password may go on as fast as they like. */
    *allowance_of(queries, request->from) -= 2 * REQUEST_SECONDS;

    Writer *printed = &queries->printed;
    writer_clear(printed);
    queries->output->copy = printed;
    if (!server_operate(queries->server, &args))
        console_run(queries->console, SOURCE_PLAYER, line);
    queries->output->copy = NULL;
    if (printed->size > RCON_REPLY_BYTES) {
        printed->size = RCON_REPLY_BYTES;
        writer_format(printed, "...\n");
    }
    password_seal(&queries->key, challenge, CONTROL_SEALED_REPLY, writer_bytes(printed),
                  begin(queries, CONTROL_SEALED_REPLY));
}

static void refuse_rcon(ServerQueries *queries, const Request *request, const char *reason)
{
    *allowance_of(queries, request->from) += WRONG_PASSWORD_SECONDS;
    log_warning(transport_log(queries->transport), "rcon from %s: %s", address_text(request->from).text, reason);
    writer_text(begin(queries, CONTROL_RCON_REPLY), reason);
}

static void refuse_plain_rcon(ServerQueries *queries, Request *request)
{
    refuse_rcon(queries, request, "a password in plain text is refused; use Sconce's own rcon command");
}

static void begin_rcon(ServerQueries *queries, Request *request)
{
    if (!queries->password[0])
        writer_text(begin(queries, CONTROL_RCON_REPLY), "rcon is off on this server");
    else if (reader_remaining(&request->packet.body) >= CHALLENGE_BYTES + SALT_BYTES)
        give_challenge(queries, request);
}

static void serve_rcon(ServerQueries *queries, Request *request)
{
    Challenge challenge;
    Error error;
    if (!queries->password[0])
        begin_rcon(queries, request);
    else if (read_challenge(queries, request, &challenge) < 0)
        refuse_rcon(queries, request, "the command is too old, or came from another address");
    else if (!password_key_derive(&queries->key, queries->password, queries->challenger.salt, &error))
        refuse_rcon(queries, request, error.text);
    else if (!password_open(&queries->key, &challenge, CONTROL_SEALED_RCON, &request->packet.body, &queries->command))
        refuse_rcon(queries, request, "wrong rcon_password");
    else if (challenger_spend(&queries->challenger, &challenge))
        run_remotely(queries, request, &challenge);
    else
        log_debug(transport_log(queries->transport), "rcon from %s: a copy of an earlier command",
                  address_text(request->from).text);
}

void server_queries_answer(ServerQueries *queries, Request *request)
{
    static void (*const answers[])(ServerQueries *, Request *) = {
        [CONTROL_CONNECT] = admit,
        [CONTROL_ASK_SERVER] = describe_server,
        [CONTROL_ASK_PLAYER] = describe_player,
        [CONTROL_ASK_RULE] = describe_rule,
        [CONTROL_RCON] = refuse_plain_rcon,
        [CONTROL_ASK_CHALLENGE] = begin_rcon,
        [CONTROL_SEALED_RCON] = serve_rcon,
    };
    const uint8_t control = request->packet.control;
    double *busy_until = allowance_of(queries, request->from);
    if (control >= COUNT_OF(answers) || !answers[control] || *busy_until > now(queries) + CREDIT_SECONDS)
        return;
    *busy_until = fmax(*busy_until, now(queries)) + REQUEST_SECONDS;

    Writer *packet = &queries->packet;
    writer_clear(packet);
    answers[control](queries, request);
    if (packet->size)
        connections_answer(&queries->transport->connections, request->from, packet);
}

bool server_queries_declare(ServerQueries *queries)
{
    static const CvarSpec cvars[] = {
        {"rcon_password", "", "What a server and its rcon users share; with none, a server refuses rcon",
         CVAR_FIELD(ServerQueries, password), CVAR_PLAYER_ONLY | CVAR_SECRET},
    };
    queries->challenger = challenger_create();
    return cvar_declare(queries->console, cvars, COUNT_OF(cvars), queries);
}

void server_queries_free(ServerQueries *queries)
{
    writer_free(&queries->packet);
    writer_free(&queries->command);
    writer_free(&queries->printed);
}
