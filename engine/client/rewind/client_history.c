#include "engine/client/rewind/client_history.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/client/connection.h"
#include "engine/formats/bsp/bsp.h"

#include <string.h>

/* A minute's worth is reserved at once, so that play allocates nothing. A game whose look keeps changing by more than
 * the limit gets a shorter history. */
enum { USUAL_FRAMES = 1 << 14, USUAL_PART_BYTES = 8 << 10, USUAL_LOOK_BYTES = 1 << 20, MOST_LOOK_BYTES = 4 << 20 };

/* A look is these parts, each after its size. */
typedef enum { LOOK_CAMERA, LOOK_ATMOSPHERE, LOOK_TINT, LOOK_MUSIC, LOOK_LOOPS, LOOK_STATICS, LOOK_PARTS } LookPart;

void client_history_free(ClientHistory *history)
{
    array_free(&history->frames);
    writer_free(&history->looks);
    writer_free(&history->shown);
    writer_free(&history->scratch);
}

static bool is_same(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* This runs in every tick, so the console lines are made only when they are needed. */
static void note_atmosphere(const Atmosphere *atmosphere, Writer *out)
{
    writer_put(out, &atmosphere->fog.density, sizeof atmosphere->fog.density);
    writer_put(out, &atmosphere->fog.colour, sizeof atmosphere->fog.colour);
    writer_text(out, atmosphere->sky_name);
    writer_u8(out, atmosphere->room_changed);
    if (atmosphere->room_changed)
        writer_put(out, &atmosphere->room, sizeof atmosphere->room);
}

static void describe_part(const Game *game, LookPart part, Writer *out)
{
    const ClientServices *services = game->services;
    if (part == LOOK_CAMERA) {
        writer_u16(out, (uint32_t)game->state.view_entity);
    } else if (part == LOOK_ATMOSPHERE) {
        note_atmosphere(&game->atmosphere, out);
    } else if (part == LOOK_TINT) {
        writer_put(out, &game->tint.in_air, sizeof game->tint.in_air);
    } else if (part == LOOK_LOOPS) {
        looping_sounds_write(&game->loops, out);
    } else if (part == LOOK_STATICS) {
        writer_u32(out, (uint32_t)game->static_messages.count);
    } else if (services->player == 0) {
        writer_u8(out, (uint32_t)game->music_track);
        if (services->describe_music)
            services->describe_music(services->music_user, out);
    }
}

static void describe_look(const Game *game, Writer *out)
{
    writer_clear(out);
    for (int part = 0; part < LOOK_PARTS; part++) {
        const size_t start = out->size;
        writer_u32(out, 0);
        describe_part(game, (LookPart)part, out);
        if (!out->failed)
            writer_patch_u32(out, start, (uint32_t)(out->size - start - sizeof(uint32_t)));
    }
}

static Bytes look_of(const ClientHistory *history, const HistoryFrame *frame)
{
    return (Bytes){history->looks.data + frame->look_start, frame->look_size};
}

static void forget_all(ClientHistory *history)
{
    history->frames.count = 0;
    writer_clear(&history->looks);
}

static void forget_first_half(ClientHistory *history)
{
    const size_t dropped = history->frames.count / 2;
    HistoryFrame *frames = history->frames.items;
    const uint32_t start = frames[dropped].look_start;
    history->frames.count -= dropped;
    memmove(frames, frames + dropped, history->frames.count * sizeof *frames);
    for (size_t i = 0; i < history->frames.count; i++)
        frames[i].look_start -= start;
    history->looks.size -= start;
    memmove(history->looks.data, history->looks.data + start, history->looks.size);
}

static bool reserve(Writer *writer, size_t size)
{
    return array_untyped_reserve(&writer->data, &writer->capacity, size, 1);
}

void client_history_note(Client *client, uint32_t oldest, uint32_t present)
{
    ClientHistory *history = &client->history;
    const Game *game = &client->game;
    const size_t count = history->frames.count;
    if (history->level_number != game->state.level_number ||
        (count > 0 && history->frames.items[count - 1].moment > present))
        forget_all(history);
    else if (count > 0 && history->frames.items[count - 1].moment == present)
        return;
    else if (count > 1 && (history->frames.items[count / 2].moment < oldest || history->looks.size > MOST_LOOK_BYTES))
        forget_first_half(history);
    history->level_number = game->state.level_number;
    if (!game_is_running(game) || !array_reserve(&history->frames, USUAL_FRAMES) ||
        !reserve(&history->looks, USUAL_LOOK_BYTES) || !reserve(&history->shown, USUAL_PART_BYTES))
        return;

    describe_look(game, &history->shown);
    HistoryFrame frame = history->frames.count ? history->frames.items[history->frames.count - 1] : (HistoryFrame){0};
    if (!is_same(look_of(history, &frame), writer_bytes(&history->shown))) {
        frame = (HistoryFrame){.look_start = (uint32_t)history->looks.size, .look_size = (uint32_t)history->shown.size};
        writer_put(&history->looks, history->shown.data, history->shown.size);
    }
    frame.moment = present;
    frame.time = game->timeline.latest - game->state.clock_lead;
    frame.aim = game->state.view_angles;
    history->earliest = game->hooks.note_moment ? game->hooks.note_moment(game->hooks.user, oldest, present) : 0;
    if (history->shown.failed || history->looks.failed || !array_push(&history->frames, frame))
        forget_all(history);
}

bool client_history_find(const Client *client, uint32_t oldest, uint32_t wanted, uint32_t *found)
{
    const ClientHistory *history = &client->history;
    const HistoryFrame *frames = history->frames.items;
    oldest = oldest > history->earliest ? oldest : history->earliest;
    size_t end = history->level_number == client->game.state.level_number ? history->frames.count : 0;
    while (end > 1 && frames[end - 1].moment > wanted && frames[end - 2].moment >= oldest)
        end--;
    *found = end > 0 ? frames[end - 1].moment : 0;
    return end > 0 && *found >= oldest;
}

/* Each line is a message of its own, as a server would send it. */
static void write_lines(Reader in, Writer *out)
{
    for (size_t start = in.at; reader_remaining(&in) > 0;) {
        if (reader_u8(&in) != '\n')
            continue;
        writer_u8(out, SVC_STUFF_TEXT);
        writer_put(out, in.bytes.data + start, in.at - start);
        writer_u8(out, 0);
        start = in.at;
    }
}

static void restore_atmosphere(Game *game, Reader in, Writer *out)
{
    Atmosphere noted = {0};
    reader_copy(&in, &noted.fog.density, sizeof noted.fog.density);
    reader_copy(&in, &noted.fog.colour, sizeof noted.fog.colour);
    text_copy(noted.sky_name, sizeof noted.sky_name, reader_text(&in));
    game->atmosphere.room_changed = noted.room_changed = reader_u8(&in);
    if (noted.room_changed)
        reader_copy(&in, &noted.room, sizeof noted.room);
    else
        game->atmosphere.room = sky_room_of_map(game->media.world->bsp->entities);
    Writer lines = {0};
    atmosphere_describe(&noted, &lines);
    write_lines(reader_over(writer_bytes(&lines)), out);
    out->failed |= lines.failed;
    writer_free(&lines);
}

/* Writes the messages by which a server would have brought that part about. */
static void restore_part(Game *game, LookPart part, Reader in, Writer *out)
{
    if (part == LOOK_CAMERA) {
        writer_u8(out, SVC_SET_VIEW);
        writer_u16(out, reader_u16(&in));
    } else if (part == LOOK_ATMOSPHERE) {
        restore_atmosphere(game, in, out);
    } else if (part == LOOK_TINT) {
        Shift shift;
        reader_copy(&in, &shift, sizeof shift);
        writer_u8(out, SVC_STUFF_TEXT);
        writer_format(out, "v_cshift %g %g %g %g\n", shift.red, shift.green, shift.blue, shift.strength);
        writer_u8(out, 0);
    } else if (part == LOOK_LOOPS) {
        LoopingSounds loops;
        looping_sounds_read(&loops, in);
        looping_sounds_write_change(&game->loops, &loops, game->protocol, out);
    } else if (part == LOOK_STATICS) {
        const size_t count = game->static_messages.count;
        static_messages_write_unmake(count - size_min(reader_u32(&in), count), out);
    } else {
        const uint8_t track = reader_u8(&in);
        writer_put(out, (const uint8_t[]){SVC_MUSIC_TRACK, track, track}, 3);
        write_lines(in, out);
    }
}

static bool restore_look(Client *client, Bytes look, Error *error)
{
    ClientHistory *history = &client->history;
    Reader wanted = reader_over(look), shown = reader_over(writer_bytes(&history->shown));
    Writer *packet = &history->scratch;
    writer_clear(packet);
    for (int part = 0; part < LOOK_PARTS; part++) {
        const Bytes bytes = reader_take_sized(&wanted);
        if (!is_same(bytes, reader_take_sized(&shown)))
            restore_part(&client->game, (LookPart)part, reader_over(bytes), packet);
    }
    writer_clear(&history->shown);
    writer_put(&history->shown, look.data, look.size);
    if (packet->failed)
        return error_out_of_memory(error);
    return packet->size == 0 || connection_take_own_packet(client, writer_bytes(packet), error);
}

/* What is on show has not happened yet. */
static void begin_rewind(Client *client)
{
    Game *game = &client->game;
    describe_look(game, &client->history.shown);
    game->rewinding = true;
    game->player.aim = game->state.view_angles;
    client->history.undone = (HistoryFrame){0};
    game->state.centre_text[0] = '\0';
    game->state.face_pain_until = 0;
    game->tint.damage.strength = game->tint.bonus.strength = 0;
    effects_clear(&game->effects);
}

bool client_history_rewind(Client *client, uint32_t moment, bool goes_on, Error *error)
{
    ClientHistory *history = &client->history;
    Game *game = &client->game;
    if (history->frames.count == 0 || history->level_number != game->state.level_number || !game_is_running(game))
        return true;
    if (!game->rewinding)
        begin_rewind(client);
    HistoryFrame *frames = history->frames.items;
    while (history->frames.count > 1 && frames[history->frames.count - 1].moment > moment)
        history->undone = frames[--history->frames.count];
    const HistoryFrame *frame = &frames[history->frames.count - 1];
    history->looks.size = frame->look_start + frame->look_size;

    /* A frame may have run several ticks, and its turn is spread over them. */
    const HistoryFrame *next = &history->undone;
    game->player.previous_aim = game->player.aim;
    game->player.aim = frame->aim;
    if (frame->moment < moment && moment < next->moment)
        game->player.aim =
            angles_lerp(frame->aim, next->aim, (float)(moment - frame->moment) / (float)(next->moment - frame->moment));
    if (!goes_on)
        client_history_end_rewind(client);
    if (game->hooks.go_back)
        game->hooks.go_back(game->hooks.user, frame->moment, frame->time, goes_on);
    return restore_look(client, look_of(history, frame), error);
}

void client_history_end_rewind(Client *client)
{
    Game *game = &client->game;
    if (game->rewinding)
        game->state.view_angles = game->player.aim;
    game->rewinding = false;
}
