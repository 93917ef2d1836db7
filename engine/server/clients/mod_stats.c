#include "engine/server/clients/mod_stats.h"

#include "engine/base/text.h"
#include "engine/net/extensions/stats.h"
#include "engine/server/builtins/builtins.h"
#include "engine/server/clients/messages.h"
#include "engine/server/server_private.h"

#include <string.h>

static uint32_t words_of(int32_t type)
{
    return type == PROGS_VECTOR ? 3 : 1;
}

/* A vector takes three stats. */
static void add_stat(Qc *qc, Level *level, StatSource source, uint32_t offset)
{
    const int32_t first = qc_arg_int(qc, 0), type = qc_arg_int(qc, 1);
    const bool can_be_sent = (type >= PROGS_STRING && type <= PROGS_ENTITY) || type == PROGS_INTEGER;
    if (!can_be_sent || first <= STAT_ITEMS || (uint32_t)first + words_of(type) > NET_MAX_STATS) {
        log_warning(level_log(level), "the game code's stat %d, of type %d, cannot be sent", first, type);
        return;
    }
    for (uint32_t i = 0; i < words_of(type); i++)
        level->sim.mod_stats[(uint32_t)first + i] = (ModStat){(ProgsType)type, source, offset + i};
}

static void clientstat(Qc *qc, void *level)
{
    const uint32_t offset = qc_arg_field(qc, 2, words_of(qc_arg_int(qc, 1)));
    if (!qc->faulted)
        add_stat(qc, level, STAT_OF_PLAYER, offset);
}

static void globalstat(Qc *qc, void *level)
{
    const ProgsDefinition *global = qc_find_global(qc, qc_arg_text(qc, 2));
    if (global && (int32_t)global->type == qc_arg_int(qc, 1))
        add_stat(qc, level, STAT_OF_GLOBAL, global->offset);
    else
        log_warning(level_log(level), "globalstat: there is no global \"%s\" of that type", qc_arg_text(qc, 2));
}

/* A pointer counts bytes from the start of the entities. */
static void pointerstat(Qc *qc, void *level)
{
    const uint32_t offset = qc_parameter(qc, 2)->bits / (uint32_t)sizeof(QcWord);
    if (offset + words_of(qc_arg_int(qc, 1)) <= qc->entity_count * qc->entity_words)
        add_stat(qc, level, STAT_OF_POINTER, offset);
    else
        log_warning(level_log(level), "pointerstat: the pointer is not to a field of an entity");
}

static const QcBuiltinSpec builtins[] = {
    {232, "clientstat", clientstat},
    {233, "globalstat", globalstat},
    {0, "pointerstat", pointerstat},
};

const QcBuiltinTable builtins_stats = {"Players", QC_SPECS(builtins)};

/* An empty text gives 0, which is the value that a client starts with. */
static uint32_t fingerprint(const char *text)
{
    return *text ? text_hash(text, false) : 0;
}

static void send_as_message(const Qc *qc, ServerClient *client, int index, ProgsType type, QcWord value)
{
    char text[QC_TEMPORARY_SIZE];
    if (type == PROGS_STRING) {
        text_copy(text, sizeof text, qc_text(qc, value.string));
        net_write_text_stat(&client->reliable, (uint32_t)index, text);
    } else if (type == PROGS_FLOAT || type == PROGS_VECTOR) {
        net_write_float_stat(&client->reliable, (uint32_t)index, value.number);
    } else {
        net_write_whole_stat(&client->reliable, (uint32_t)index, (int32_t)value.bits);
    }
}

/* With the extensions, the client moves its view by these stats, so game code's own come to it as comments. */
static bool moves_the_view(int index)
{
    return index == STAT_VIEW_HEIGHT || index == STAT_VIEW_ZOOM ||
           (index >= STAT_IDEAL_PITCH && index < STAT_PUNCH_ANGLES + 3);
}

static void send_as_comment(const Qc *qc, ServerClient *client, int index, ProgsType type, QcWord value)
{
    char text[QC_TEMPORARY_SIZE], line[QC_TEMPORARY_SIZE + sizeof "//sts 255 \"\"\n"];
    if (type == PROGS_STRING) {
        /* Either of these would end the text early, and a line break would let the rest run as a command. */
        text_copy(text, sizeof text, qc_text(qc, value.string));
        for (char *at = strpbrk(text, "\"\r\n"); at; at = strpbrk(at, "\"\r\n"))
            *at = *at == '"' ? '\'' : ' ';
        text_format(line, sizeof line, "//sts %d \"%s\"\n", index, text);
    } else if (type == PROGS_FLOAT || type == PROGS_VECTOR) {
        text_format(line, sizeof line, "//st %d %.9g\n", index, value.number);
    } else {
        text_format(line, sizeof line, "//st %d %d\n", index, (int32_t)value.bits);
    }
    messages_text(&client->reliable, SVC_STUFF_TEXT, line);
}

void mod_stats_send(const Level *level, ServerClient *client)
{
    const Qc *qc = level->qc;
    for (int index = 0; index < NET_MAX_STATS; index++) {
        const ModStat *stat = &level->sim.mod_stats[index];
        if (stat->type == PROGS_VOID)
            continue;
        const QcWord *fields = qc_entity(qc, stat->source == STAT_OF_PLAYER ? client->entity : 0);
        const QcWord value = (stat->source == STAT_OF_GLOBAL ? qc->globals : fields)[stat->offset];
        const uint32_t mark = stat->type == PROGS_STRING ? fingerprint(qc_text(qc, value.string)) : value.bits;
        if (mark != client->shown_stats[index])
            (client->deltas && !moves_the_view(index) ? send_as_message : send_as_comment)(qc, client, index,
                                                                                           stat->type, value);
        client->shown_stats[index] = mark;
    }
}
