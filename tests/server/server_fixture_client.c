#include "tests/server/server_fixture_client.h"

static void send_and_free(FixtureClient *client, Writer *message)
{
    client->link->send(client->link, LINK_RELIABLE, writer_bytes(message));
    writer_free(message);
}

void server_fixture_client_say(FixtureClient *client, const char *line)
{
    Writer message = {0};
    writer_u8(&message, CLC_COMMAND);
    writer_text(&message, line);
    send_and_free(client, &message);
}

void server_fixture_client_send_move(FixtureClient *client)
{
    if (client->stage < NET_SIGNON_STAGES)
        return;
    Writer message = {0};
    net_write_move(&message, client->protocol, &client->move);
    send_and_free(client, &message);
    client->move.impulse = 0;
}

static void read_server_info(FixtureClient *client, Reader *in)
{
    ServerInfo info;
    Error error;
    assert_ok(net_read_server_info(in, &info, &error), error);
    for (int ends = 0; ends < 2;)
        ends += reader_text(in)[0] == '\0';
    client->protocol = info.protocol;
    client->stage = 0;
    client->intermission = false;
    client->statics = client->baselines.count = 0;
}

static void answer_signon(FixtureClient *client, int stage)
{
    static const char *const answers[] = {"", "prespawn", "spawn", "begin"};
    assert_true(stage == client->stage + 1 && stage < NET_SIGNON_STAGES);
    client->stage = stage;
    if (stage == 2)
        server_fixture_client_say(client, client->naming);
    server_fixture_client_say(client, answers[stage]);
}

static EntityState *baseline_of(FixtureClient *client, uint32_t number)
{
    assert_true(array_extend(&client->baselines, (size_t)number + 1));
    return &client->baselines.items[number];
}

static void read_update(FixtureClient *client, Reader *in, uint8_t first_byte)
{
    const UpdateHeader header = net_read_update_header(in, client->protocol, first_byte);
    EntityUpdate update;
    net_read_update(in, client->protocol, header, baseline_of(client, header.number), &update);
    assert_true(array_push(&client->seen, update));
    client->stage = NET_SIGNON_STAGES;
    client->largest_update = size_max(client->largest_update, in->bytes.size);
}

/* The messages that are some bytes, and perhaps a string. */
static bool read_plain(FixtureClient *client, Reader *in, ServerMessage kind)
{
    static const struct {
        ServerMessage kind;
        uint8_t bytes;
        enum { NO_TEXT, SKIPPED, KEPT } text;
    } layouts[] = {
        {SVC_NOP},
        {SVC_DISCONNECT},
        {SVC_KILLED_MONSTER},
        {SVC_FOUND_SECRET},
        {SVC_SELL_SCREEN},
        {SVC_SET_PAUSE, 1},
        {SVC_SET_VIEW, 2},
        {SVC_MUSIC_TRACK, 2},
        {SVC_UPDATE_COLOURS, 2},
        {SVC_UPDATE_FRAGS, 3},
        {SVC_UPDATE_STAT, 5},
        {SVC_LIGHT_STYLE, 1, SKIPPED},
        {SVC_UPDATE_NAME, 1, SKIPPED},
        {SVC_ACHIEVEMENT, 0, SKIPPED},
        {SVC_PRINT, 0, KEPT},
        {SVC_CENTRE_PRINT, 0, KEPT},
        {SVC_STUFF_TEXT, 0, KEPT},
        {SVC_FINALE, 0, KEPT},
        {SVC_PRECACHE, 2, KEPT},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (layouts[i].kind != kind)
            continue;
        reader_skip(in, layouts[i].bytes);
        const char *text = layouts[i].text == NO_TEXT ? "" : reader_text(in);
        if (layouts[i].text == KEPT)
            writer_format(&client->heard, "%s", text);
        return true;
    }
    return false;
}

static bool read_effect(FixtureClient *client, Reader *in, ServerMessage kind)
{
    Error error;
    if (kind == SVC_SOUND)
        net_read_sound(in, client->protocol);
    else if (kind == SVC_STATIC_SOUND || kind == SVC_STATIC_SOUND_WIDE)
        net_read_static_sound(in, client->protocol, kind);
    else if (kind == SVC_PARTICLE)
        net_read_particles(in, client->protocol);
    else if (kind == SVC_DAMAGE)
        net_read_damage(in, client->protocol);
    else if (kind == SVC_TEMP_ENTITY)
        assert_ok(net_read_temp_entity(in, client->protocol, &(TempEntity){0}, &error), error);
    else
        return false;
    ++*(kind == SVC_SOUND ? &client->sounds : &client->effects);
    return true;
}

static void read_message(FixtureClient *client, Reader *in)
{
    const uint8_t first_byte = reader_u8(in);
    const ServerMessage kind = (ServerMessage)first_byte;
    if (first_byte & SVC_ENTITY_UPDATE) {
        read_update(client, in, first_byte);
    } else if (kind == SVC_TIME) {
        client->move.time = reader_f32(in);
        client->seen.count = 0;
    } else if (kind == SVC_SERVER_INFO) {
        read_server_info(client, in);
    } else if (kind == SVC_SIGNON) {
        answer_signon(client, reader_u8(in));
    } else if (kind == SVC_CLIENT_DATA) {
        client->player = net_read_client_data(in, client->protocol);
    } else if (kind == SVC_SET_ANGLE) {
        client->move.angles = client->forced_angles = net_read_angles(in, client->protocol);
    } else if (kind == SVC_BASELINE || kind == SVC_BASELINE_WIDE) {
        EntityState state;
        const uint32_t number = net_read_baseline(in, client->protocol, kind, &state);
        *baseline_of(client, number) = state;
    } else if (kind == SVC_STATIC || kind == SVC_STATIC_WIDE) {
        net_read_static(in, client->protocol, kind);
        client->statics++;
    } else if (kind == SVC_INTERMISSION) {
        client->intermission = true;
    } else if (!read_plain(client, in, kind) && !read_effect(client, in, kind)) {
        fail_msg("the server sent message %d", first_byte);
    }
    assert_false(in->failed);
}

void server_fixture_client_read(FixtureClient *client)
{
    Bytes message;
    LinkStatus status;
    while ((status = client->link->receive(client->link, &message)) == LINK_MESSAGE) {
        client->largest_message = size_max(client->largest_message, message.size);
        for (Reader in = reader_over(message); reader_remaining(&in) > 0;)
            read_message(client, &in);
    }
    client->closed = status == LINK_CLOSED;
}

void server_fixture_client_free(FixtureClient *client)
{
    if (client->link)
        client->link->close(client->link);
    writer_free(&client->heard);
    array_free(&client->baselines);
    array_free(&client->seen);
    *client = (FixtureClient){0};
}

const EntityUpdate *server_fixture_seen(const FixtureClient *client, QcEntity entity)
{
    for (size_t i = 0; i < client->seen.count; i++)
        if (client->seen.items[i].number == entity)
            return &client->seen.items[i];
    return NULL;
}
