#include "engine/server/history/signon_marks.h"

#include "engine/base/text.h"
#include "engine/server/clients/messages.h"
#include "engine/server/server_private.h"

bool signon_marks_note(SignonMarks *marks, const Level *level, uint32_t moment)
{
    const LevelNet *net = &level->net;
    if (marks->all.count > 0 && marks->size == net->signon.size)
        return true;
    const SignonMark mark = {moment, net->signon.size, net->signon_breaks.count, net->signon_entities.count,
                             level->precache.effects.names.count};
    if (!array_push(&marks->all, mark))
        return false;
    marks->size = mark.size;
    return true;
}

/* Like all that is precached, they stay. */
static void name_effects_again(Level *level, size_t first)
{
    const Precache *effects = &level->precache.effects;
    for (size_t effect = size_max(first, 1); effect < effects->names.count; effect++) {
        EffectMessage message = {EFFECT_MESSAGE_NAME, .effect = (uint32_t)effect};
        text_copy(message.name, sizeof message.name, effects->names.items[effect]);
        net_write_effect_comment(messages_signon(level), &message);
    }
}

void signon_marks_go_back(SignonMarks *marks, Level *level, uint32_t moment)
{
    while (marks->all.count > 1 && marks->all.items[marks->all.count - 1].moment > moment)
        marks->all.count--;
    const SignonMark *mark = &marks->all.items[marks->all.count - 1];
    level->net.signon.size = marks->size = mark->size;
    level->net.signon_breaks.count = mark->breaks;
    level->net.signon_entities.count = mark->entities;
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        client->known_signon_bytes = size_min(client->known_signon_bytes, mark->size);
        client->known_signon_entities = size_min(client->known_signon_entities, mark->entities);
    }
    name_effects_again(level, mark->effects);
}
