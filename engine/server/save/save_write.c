/* Decides whether the game can be saved, and writes it as text. */
#include "engine/base/charset.h"
#include "engine/base/decimal.h"
#include "engine/base/text.h"
#include "engine/console/play_cvars.h"
#include "engine/files/disk.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/qc/entity_text.h"
#include "engine/qclib/qclib.h"
#include "engine/server/clients/reserved_slots.h"
#include "engine/server/entities.h"
#include "engine/server/history/history.h"
#include "engine/server/save/player_counts.h"
#include "engine/server/save/save.h"
#include "engine/server/save/save_format.h"
#include "engine/server/server_private.h"
#include "engine/server/snapshot.h"

#include <inttypes.h>
#include <string.h>

SavePlayer save_player_in_slot(const Server *server, int slot)
{
    const Level *level = server->level;
    const ServerClient *client = level && slot < level->info.max_clients ? level_client(level, slot + 1) : NULL;
    if (!client || client->stage < CLIENT_SPAWNED)
        return (SavePlayer){0};
    const Fields *fields = entity_fields(level, client->entity);
    const bool safe_from_liquid =
        fields->waterlevel < WATER_FEET || (fields->waterlevel < WATER_EYES && fields->watertype == CONTENTS_WATER);
    return (SavePlayer){
        .present = true,
        .at_ease = fields->movetype == MOVETYPE_WALK && bits_any(fields->flags, FL_ONGROUND) && safe_from_liquid &&
                   fields->button0 == 0,
        .health = fields->health,
        .origin = fields->origin,
    };
}

SavePlayer save_player(const Server *server)
{
    return server->level && server->level->info.max_clients == 1 ? save_player_in_slot(server, 0) : (SavePlayer){0};
}

static bool is_blank(char letter)
{
    return (uint8_t)letter <= ' ';
}

bool save_is_possible(const Server *server, Error *error)
{
    const Level *level = server->level;
    if (level && level->info.max_clients > 1 && level->globals->deathmatch != 0)
        return error_set(error, ERROR_UNSUPPORTED, "a deathmatch cannot be saved");
    bool present = false, alive = false;
    for (ServerClient *client = NULL; level && level_next_client(level, &client);) {
        present |= client->stage >= CLIENT_SPAWNED;
        alive |= client->stage >= CLIENT_SPAWNED && entity_fields(level, client->entity)->health > 0;
    }
    for (int slot = 0; level && slot < level->info.max_clients; slot++) {
        const ReservedSlot *reserved = &level->sim.reserved_slots[slot];
        present |= reserved->has_body;
        alive |= reserved->has_body && ((const Fields *)reserved_slots_body(level, slot))->health > 0;
    }
    if (!present)
        return error_set(error, ERROR_MISSING, "no game is being played");
    if (!alive)
        return error_set(error, ERROR_GAME, "%s",
                         level->info.max_clients > 1 ? "every player is dead" : "you are dead");
    if (server->level->sim.exit_taken)
        return error_set(error, ERROR_GAME, "the level is over");
    /* The header's lines are trimmed when they are read, so the save would not load. */
    if (is_blank(*level->info.name) || is_blank(level->info.name[strlen(level->info.name) - 1]))
        return error_set(error, ERROR_UNSUPPORTED, "the map's name starts or ends with a space");
    return true;
}

static void write_comment(const Level *level, Writer *out)
{
    const char *title = qc_text(level->qc, entity_fields(level, 0)->message);
    title = *title ? localization_text(level->info.dialect.localization, title) : level->info.name;
    const bool is_utf8 = charset_is_utf8(title);
    char cut[SAVE_TITLE_BYTES + 1];
    if (is_utf8)
        text_copy(cut, size_min(charset_fit(title, SAVE_TITLE_LENGTH) + 1, sizeof cut), title);
    else
        text_format(cut, sizeof cut, "%.*s", SAVE_TITLE_LENGTH, title);
    const int width =
        is_utf8 ? int_min(charset_padded_width(cut, SAVE_TITLE_LENGTH), SAVE_TITLE_BYTES) : SAVE_TITLE_LENGTH;
    const size_t length = (size_t)width + SAVE_COMMENT_LENGTH - SAVE_TITLE_LENGTH;
    char comment[SAVE_TITLE_BYTES + SAVE_COMMENT_LENGTH] = "";
    text_format(comment, sizeof comment, "%-*skills:%3d/%3d", width, cut, float_to_int(level->globals->killed_monsters),
                float_to_int(level->globals->total_monsters));
    if (level->info.max_clients > 1)
        text_copy(comment + length - strlen(SAVE_COOP_MARK), sizeof SAVE_COOP_MARK, SAVE_COOP_MARK);
    for (size_t i = 0; i < length; i++)
        writer_u8(out, is_blank(comment[i]) ? '_' : (uint8_t)comment[i]);
    writer_u8(out, '\n');
}

static bool is_one_word(const char *text)
{
    while (!is_blank(*text))
        text++;
    return *text == '\0';
}

/* The frame waits for several hundred short lines, on which printf would be slow. */
static void write_with(const char *text, const char *after, Writer *out)
{
    writer_put(out, text, strlen(text));
    writer_put(out, after, strlen(after));
}

static void write_header(const Level *level, Writer *out)
{
    writer_format(out, "%d\n", SAVE_VERSION);
    write_comment(level, out);
    for (size_t i = 0; i < SPAWN_PARAMETERS; i++) {
        qc_write_float(reserved_slots_describe(level, 0).parms[i], out);
        writer_u8(out, '\n');
    }
    writer_format(out, "%d\n%s\n%.17g\n", level->info.skill, level->info.name, level->sim.time);
    for (size_t i = 0; i < SAVE_HEADER_STYLES; i++)
        write_with(*level->sim.styles[i] && is_one_word(level->sim.styles[i]) ? level->sim.styles[i] : "m", "\n", out);
}

static void write_extra(const char *key, size_t index, const char *text, Writer *out)
{
    if (!save_fits_quotes(text))
        return;
    write_with(key, " ", out);
    decimal_write(index, 0, out);
    write_with(" ", "\"", out);
    write_with(text, "\"\n", out);
}

static void write_players(const Level *level, Writer *out)
{
    writer_format(out, SAVE_COOP " %d %d %d\n", level->info.max_clients, float_to_int(level->globals->coop),
                  float_to_int(level_settings(level)->teamplay));
    if (level->server->is_private)
        writer_format(out, SAVE_PRIVATE " 1\n");
    for (int slot = 0; slot < level->info.max_clients; slot++) {
        const ReservedSlot reserved = reserved_slots_describe(level, slot);
        if (!reserved.kept)
            continue;
        writer_format(out, "%s %d", reserved.has_body ? SAVE_PLAYER : SAVE_ABSENT, slot + 1);
        for (size_t i = 0; i < SPAWN_PARAMETERS; i++) {
            writer_u8(out, ' ');
            qc_write_float(reserved.parms[i], out);
        }
        writer_format(out, "\n" SAVE_IDENTITY " %d %s %d \"%s\"\n", slot + 1, player_id_text(reserved.owner).text,
                      reserved.owner.proved, save_fits_quotes(reserved.name) ? reserved.name : "");
        const ServerClient *client = level_client(level, (QcEntity)slot + 1);
        if (client && client->is_bot)
            writer_format(out, SAVE_BOT " %d %d\n", slot + 1, client->colours);
    }
}

static void write_origin(Level *level, const SaveExtras *extras, Writer *out)
{
    if (!level->shape_checksum)
        level->shape_checksum = bsp_shape_checksum(level->info.bsp);
    writer_format(out, SAVE_GAME " \"%s\"\n" SAVE_PROGS " %08" PRIx32 "\n" SAVE_MAP " %08" PRIx32 "\n",
                  files_game(level->server->services.files), level->qc->progs->checksum, level->shape_checksum);
    if (extras->campaign)
        writer_format(out, SAVE_CAMPAIGN " %s\n" SAVE_LEVELS " %d\n", extras->campaign, extras->levels);
}

static void write_cvars(const char *key, Bytes copy, Writer *out)
{
    for (Reader in = reader_over(copy); reader_remaining(&in) > 0 && !in.failed;) {
        const char *name = reader_text(&in), *value = reader_text(&in);
        if (save_fits_quotes(value))
            writer_format(out, "%s %s \"%s\"\n", key, name, value);
    }
}

static void write_what_the_level_set(const Level *level, const SaveExtras *extras, Writer *out)
{
    Writer cvars = {0};
    play_cvars_copy(level->server->services.console, SCOPES_SAVED, &cvars);
    write_cvars(SAVE_CVAR, writer_bytes(&cvars), out);
    write_cvars(SAVE_ENTRY_CVAR, writer_bytes(&level->server->entry_rules), out);
    out->failed |= cvars.failed;
    writer_free(&cvars);
    if (extras->has_track)
        writer_format(out, SAVE_TRACK " %d\n", extras->track);
    if (extras->intermission)
        writer_format(out, SAVE_INTERMISSION " 1\n");
    if (extras->look)
        writer_format(out, "%s", extras->look);
}

static void write_extras(Level *level, const SaveExtras *extras, Writer *out)
{
    writer_format(out, "/*\n");
    write_origin(level, extras, out);
    for (size_t i = 0; i < NET_MAX_LIGHT_STYLES; i++)
        if (i < SAVE_HEADER_STYLES ? !is_one_word(level->sim.styles[i]) : *level->sim.styles[i] != '\0')
            write_extra(SAVE_STYLE, i, level->sim.styles[i], out);
    for (size_t i = 1; i < level->precache.models.names.count; i++)
        write_extra(SAVE_MODEL, i, level->precache.models.names.items[i], out);
    for (size_t i = 1; i < level->precache.sounds.names.count; i++)
        write_extra(SAVE_SOUND, i, level->precache.sounds.names.items[i], out);
    for (size_t i = 1; i < level->precache.effects.names.count; i++)
        write_extra(SAVE_EFFECT, i, level->precache.effects.names.items[i], out);
    if (level->info.max_clients > 1)
        write_players(level, out);
    player_counts_write(level, out);
    writer_format(out, SAVE_SERVERFLAGS " ");
    qc_write_float(level->info.serverflags, out);
    writer_u8(out, '\n');
    if (level->sim.cheats)
        writer_format(out, SAVE_CHEATS " %u\n", level->sim.cheats);
    for (size_t i = 0; i < COUNT_OF(level->sim.infos); i++)
        if (*level->sim.infos[i])
            write_extra(SAVE_INFO, i, level->sim.infos[i], out);
    write_what_the_level_set(level, extras, out);
    qclib_write_lists(level->qclib, out);
    writer_format(out, "*/\n");
}

bool save_draft_take(SaveDraft *draft, const Server *server, const SaveExtras *extras, Error *error)
{
    if (!save_is_possible(server, error))
        return false;
    Level *level = server->level;
    write_header(level, &draft->header);
    draft->snapshot = history_lend_room(level);
    reserved_slots_swap_bodies(level);
    snapshot_take(level, &draft->snapshot);
    reserved_slots_swap_bodies(level);
    draft->view = qc_create_view(level->qc);
    writer_put(&draft->is_free, level->world.is_free, level->qc->entity_count);
    write_extras(level, extras, &draft->extras);
    return (draft->view && !draft->header.failed && !draft->snapshot.failed && !draft->is_free.failed &&
            !draft->extras.failed) ||
           error_out_of_memory(error);
}

void save_draft_free(SaveDraft *draft, const Server *server)
{
    if (server->level)
        history_take_back_room(server->level, &draft->snapshot);
    writer_free(&draft->header);
    writer_free(&draft->extras);
    writer_free(&draft->snapshot);
    writer_free(&draft->is_free);
    qc_destroy(draft->view);
    draft->view = NULL;
}

bool save_draft_write(const SaveDraft *draft, Writer *out, Error *error)
{
    Reader in = reader_over(writer_bytes(&draft->snapshot));
    if (!qc_view_snapshot(draft->view, &in))
        return error_out_of_memory(error);
    writer_put(out, draft->header.data, draft->header.size);
    writer_format(out, SAVE_ENTITY_COUNT " %u\n", draft->view->entity_count);
    qc_write_saved_globals(draft->view, out);
    for (QcEntity entity = 0; entity < draft->view->entity_count; entity++) {
        qc_view_next_entity(draft->view, &in);
        if (draft->is_free.data[entity])
            writer_put(out, "{\n}\n", 4);
        else
            qc_write_saved_entity(draft->view, 0, out);
    }
    writer_put(out, draft->extras.data, draft->extras.size);
    if (out->size > DISK_READ_LIMIT)
        return error_set(error, ERROR_LIMIT, "it would be past the limit of %d MiB, and never load",
                         DISK_READ_LIMIT >> 20);
    return !out->failed || error_out_of_memory(error);
}

bool save_write(const Server *server, const SaveExtras *extras, Writer *out, Error *error)
{
    SaveDraft draft = {0};
    const bool written = save_draft_take(&draft, server, extras, error) && save_draft_write(&draft, out, error);
    save_draft_free(&draft, server);
    return written;
}
