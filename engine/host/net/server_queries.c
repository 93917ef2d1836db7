#include "engine/host/net/server_queries.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/host/parts.h"

enum { RCON_REPLY_BYTES = 16000, SHOWN_TEXT_BYTES = 64 };

static const double REQUEST_SECONDS = 0.025, WRONG_PASSWORD_SECONDS = 2, CREDIT_SECONDS = 3, TWIN_SECONDS = 1;

/* What a server browser is told. */
static const char *const rules[] = {"coop",     "deathmatch",  "fraglimit",  "noexit",      "skill",
                                    "teamplay", "sv_friction", "sv_gravity", "sv_maxspeed", "timelimit"};

static double *allowance_of(Host *host, Address caller)
{
    /* One IPv6 customer has a whole 64-bit prefix. */
    Random hash;
    memcpy(&hash.state, caller.bytes, sizeof hash.state);
    hash.state ^= host->setup.seed;
    return &host->network.server_queries.busy_until[random_below(&hash, SERVER_QUERIES_ALLOWANCES)];
}

static Writer *begin(Host *host, Control control)
{
    packet_begin_control(&host->network.server_queries.packet, control);
    return &host->network.server_queries.packet;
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

static double now(const Host *host)
{
    return clock_seconds(&host->setup.clock);
}

static void give_challenge(Host *host, Request *request)
{
    ServerQueries *server_queries = &host->network.server_queries;
    challenger_write(&server_queries->challenger, request->from, now(host), &server_queries->packet);
}

/* Returns its age, as challenger_age does. */
static double read_challenge(Host *host, Request *request, Challenge *challenge)
{
    const uint8_t *bytes = reader_take(&request->packet.body, CHALLENGE_BYTES);
    if (request->packet.body.failed)
        return -1;
    memcpy(challenge, bytes, CHALLENGE_BYTES);
    return challenger_age(&host->network.server_queries.challenger, challenge, request->from, now(host));
}

/* Ends the connection that the caller had before a crash. False if the caller is to ask again. */
static bool identify(Host *host, Request *request, PlayerId *player)
{
    Challenge challenge;
    double waited = 0;
    *player = player_id_make_up();
    if (packet_read_own_mark(&request->packet.body)) {
        waited = read_challenge(host, request, &challenge);
        if (waited < 0 || !proof_read_player(&request->packet.body, &challenge, player)) {
            give_challenge(host, request);
            return false;
        }
    }
    const Link *earlier = connections_earlier_link(&host->network.connections, request->from, *player);
    if (earlier)
        server_drop_if_silent(host->server, earlier);
    if (server_has_player(host->server, *player)) {
        /* Unless that one falls silent now, two people have copies of one user folder. */
        *player = player_id_make_up();
        return waited > TWIN_SECONDS;
    }
    return true;
}

static void admit(Host *host, Request *request)
{
    PlayerId player;
    if (!packet_read_mark(&request->packet.body)) {
        writer_text(begin(host, CONTROL_REJECT), "This server speaks NetQuake, version 3.\n");
        return;
    }
    if (!identify(host, request, &player))
        return;
    if (count_players(host->server) == (size_t)server_max_clients(host->server)) {
        writer_text(begin(host, CONTROL_REJECT), "The server is full.\n");
        return;
    }
    Link *link = connections_accept(&host->network.connections, request->from, player);
    Error error;
    if (link && server_attach(host->server, link, &error) && host->setup.dedicated)
        log_info(&host->log, "%s connected", address_text(request->from).text);
}

static void describe_server(Host *host, Request *request)
{
    if (!text_equal(reader_text(&request->packet.body), "QUAKE"))
        return;
    Writer *out = begin(host, CONTROL_SERVER);
    writer_text(out, address_text(host->network.connections.listening_at[request->from.family]).text);
    write_short_text(out, cvar_text(cvar_find(host->console, "hostname")));
    write_short_text(out, server_map_name(host->server));
    writer_u8(out, (uint32_t)count_players(host->server));
    writer_u8(out, (uint32_t)server_max_clients(host->server));
    writer_u8(out, CONTROL_VERSION);
}

static void describe_player(Host *host, Request *request)
{
    const uint8_t index = reader_u8(&request->packet.body);
    ServerPlayer player;
    if (request->packet.body.failed || !server_player(host->server, index, &player))
        return;
    Writer *out = begin(host, CONTROL_PLAYER);
    writer_u8(out, index);
    writer_text(out, player.name);
    writer_u32(out, player.colours);
    writer_u32(out, (uint32_t)player.frags);
    writer_u32(out, (uint32_t)float_to_int(player.seconds));
    writer_text(out, "private");
}

static void describe_rule(Host *host, Request *request)
{
    const char *previous = reader_text(&request->packet.body);
    size_t next = 0;
    while (previous[0] && next < COUNT_OF(rules))
        if (text_equal(rules[next++], previous))
            break;
    Writer *out = begin(host, CONTROL_RULE);
    if (next < COUNT_OF(rules)) {
        writer_text(out, rules[next]);
        write_short_text(out, cvar_text(cvar_find(host->console, rules[next])));
    }
}

static void run_remotely(Host *host, const Request *request, const Challenge *challenge)
{
    ServerQueries *server_queries = &host->network.server_queries;
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
    Args args;
    text_copy(line, sizeof line, writer_as_text(&server_queries->command));
    command_split(line, &args, storage);
    log_info(&host->log, "rcon from %s: %s", address_text(request->from).text, args.words[0]);

    /* One who knows the password may go on as fast as they like. */
    *allowance_of(host, request->from) -= 2 * REQUEST_SECONDS;

    Writer *printed = &server_queries->printed;
    writer_clear(printed);
    host->output.copy = printed;
    if (!server_operate(host->server, &args))
        console_run(host->console, SOURCE_PLAYER, line);
    host->output.copy = NULL;
    if (printed->size > RCON_REPLY_BYTES) {
        printed->size = RCON_REPLY_BYTES;
        writer_format(printed, "...\n");
    }
    password_seal(&server_queries->key, challenge, CONTROL_SEALED_REPLY, writer_bytes(printed),
                  begin(host, CONTROL_SEALED_REPLY));
}

static void refuse_rcon(Host *host, const Request *request, const char *reason)
{
    *allowance_of(host, request->from) += WRONG_PASSWORD_SECONDS;
    log_warning(&host->log, "rcon from %s: %s", address_text(request->from).text, reason);
    writer_text(begin(host, CONTROL_RCON_REPLY), reason);
}

static void refuse_plain_rcon(Host *host, Request *request)
{
    refuse_rcon(host, request, "a password in plain text is refused; use Sconce's own rcon command");
}

static void begin_rcon(Host *host, Request *request)
{
    if (!host->network.server_queries.password[0])
        writer_text(begin(host, CONTROL_RCON_REPLY), "rcon is off on this server");
    else if (reader_remaining(&request->packet.body) >= CHALLENGE_BYTES + SALT_BYTES)
        give_challenge(host, request);
}

static void serve_rcon(Host *host, Request *request)
{
    ServerQueries *server_queries = &host->network.server_queries;
    Challenge challenge;
    Error error;
    if (!server_queries->password[0])
        begin_rcon(host, request);
    else if (read_challenge(host, request, &challenge) < 0)
        refuse_rcon(host, request, "the command is too old, or came from another address");
    else if (!password_key_derive(&server_queries->key, server_queries->password, server_queries->challenger.salt,
                                  &error))
        refuse_rcon(host, request, error.text);
    else if (!password_open(&server_queries->key, &challenge, CONTROL_SEALED_RCON, &request->packet.body,
                            &server_queries->command))
        refuse_rcon(host, request, "wrong rcon_password");
    else if (challenger_spend(&server_queries->challenger, &challenge))
        run_remotely(host, request, &challenge);
    else
        log_debug(&host->log, "rcon from %s: a copy of an earlier command", address_text(request->from).text);
}

void server_queries_answer(Host *host, Request *request)
{
    static void (*const answers[])(Host *, Request *) = {
        [CONTROL_CONNECT] = admit,
        [CONTROL_ASK_SERVER] = describe_server,
        [CONTROL_ASK_PLAYER] = describe_player,
        [CONTROL_ASK_RULE] = describe_rule,
        [CONTROL_RCON] = refuse_plain_rcon,
        [CONTROL_ASK_CHALLENGE] = begin_rcon,
        [CONTROL_SEALED_RCON] = serve_rcon,
    };
    const uint8_t control = request->packet.control;
    double *busy_until = allowance_of(host, request->from);
    if (control >= COUNT_OF(answers) || !answers[control] || *busy_until > now(host) + CREDIT_SECONDS)
        return;
    *busy_until = fmax(*busy_until, now(host)) + REQUEST_SECONDS;

    Writer *packet = &host->network.server_queries.packet;
    writer_clear(packet);
    answers[control](host, request);
    if (packet->size)
        connections_answer(&host->network.connections, request->from, packet);
}

bool server_queries_declare(Host *host)
{
    static const CvarSpec cvars[] = {
        {"rcon_password", "", "What a server and its rcon users share; with none, a server refuses rcon",
         CVAR_FIELD(ServerQueries, password), CVAR_PLAYER_ONLY | CVAR_SECRET},
    };
    host->network.server_queries.challenger = challenger_create();
    return cvar_declare(host->console, cvars, COUNT_OF(cvars), &host->network.server_queries);
}

void server_queries_free(ServerQueries *server_queries)
{
    writer_free(&server_queries->packet);
    writer_free(&server_queries->command);
    writer_free(&server_queries->printed);
}
