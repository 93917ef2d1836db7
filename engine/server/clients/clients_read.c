/* Reading a client's messages. */
#include "engine/net/extensions/csqc.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/client_commands.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/csqc_requests.h"
#include "engine/server/clients/deltas/delta_updates.h"
#include "engine/server/clients/predicted_moves.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/history/history.h"
#include "engine/server/server_private.h"

/* Every engine answers PEXT_QUESTION, but a bot may not. */
enum { MOST_NEGOTIATING_SECONDS = 5 };

static void set_buttons(Level *level, QcEntity player, uint8_t bits)
{
    Fields *fields = entity_fields(level, player);
    fields->button0 = (bits & BUTTON_ATTACK) != 0;
    fields->button2 = (bits & BUTTON_JUMP) != 0;
    for (int i = 0; i < MOD_BUTTONS; i++)
        if (level->info.offsets.buttons[i] >= 0)
            qc_entity(level->qc, player)[level->info.offsets.buttons[i]].number = (float)(bits >> (i + 2) & 1);
}

void clients_take_move(Level *level, ServerClient *client, MoveCommand move)
{
    /* A move that arrives earlier may be from the last level. */
    if (client->stage != CLIENT_PLAYING)
        return;
    history_note_move(level, client, &move);
    client->wish = (MoveWish){move.forward, move.side, move.up};
    client->ping =
        float_lerp(client->ping, float_clamp((float)level_clients_time(level) - move.time, 0, 10), 1.0f / 16);

    Fields *fields = entity_fields(level, client->entity);
    fields->v_angle = move.angles;
    set_buttons(level, client->entity, move.buttons);
    if (move.impulse)
        fields->impulse = move.impulse;
    QcWord *words = qc_entity(level->qc, client->entity);
    if (level->info.offsets.movement >= 0)
        qc_write_vector(words + level->info.offsets.movement, vec3(move.forward, move.side, move.up));
}

void clients_read_message(Level *level, ServerClient *client, Reader in)
{
    while (reader_remaining(&in) > 0 && !client->leaving) {
        const size_t start = in.at;
        const uint8_t kind = reader_u8(&in);
        /* A move from the last level may be in another protocol, so not even its length is known. */
        if (kind == CLC_MOVE && client->stage != CLIENT_PLAYING)
            return;
        if (kind == CLC_MOVE) {
            const MoveCommand move = net_read_move(&in, client->protocol);
            if (!in.failed && client->deltas)
                predicted_moves_add(level, client, &move);
            else if (!in.failed)
                clients_take_move(level, client, move);
        } else if (kind == CLC_ACK_UPDATE && client->deltas) {
            delta_updates_acknowledge(client, reader_u32(&in));
        } else if (kind == CLC_DOWNLOAD_ACK) {
            uploads_read_ack(level, client, &in);
        } else if (kind == CLC_CSQC_REQUEST) {
            csqc_requests_read(level, client, &in);
        } else if (kind == CLC_COMMAND) {
            client_commands_run(level, client, reader_text(&in));
        } else if (kind == CLC_DISCONNECT) {
            client->leaving = true;
        } else if (kind != CLC_NOP) {
            in.failed = true;
        }
        if (in.failed) {
            log_warning(level_log(level), "dropped %s, who sent a malformed message", client->name);
            client->leaving = true;
        } else if (kind == CLC_COMMAND || kind == CLC_CSQC_REQUEST) {
            history_note_message(level, client, (Bytes){in.bytes.data + start, in.at - start});
        }
    }
}

/* Otherwise a player whose program has crashed would keep running on their last move. */
static void release_controls(Level *level, ServerClient *client)
{
    client->wish = (MoveWish){0};
    set_buttons(level, client->entity, 0);
}

void clients_read(Level *level, ServerClient *client)
{
    if (client->stage == CLIENT_PLAYING && client->link->silent_seconds > 0.5f)
        release_controls(level, client);
    if (client->is_bot && !client->leaving)
        bots_drive(level, client);
    reserved_slots_watch(level, client);
    client->request_count = 0;
    if (client->loading_seconds > MOST_NEGOTIATING_SECONDS)
        clients_agree_extensions(level, client, 0);
    for (Bytes message; !client->leaving;) {
        const LinkStatus status = client->link->receive(client->link, &message);
        if (status == LINK_IDLE)
            return;
        if (status == LINK_MESSAGE) {
            clients_read_message(level, client, reader_over(message));
        } else {
            reserved_slots_keep(level, client);
            client->leaving = true;
        }
    }
    clients_drop(level, client);
}
