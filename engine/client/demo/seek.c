#include "engine/client/demo/seek.h"

#include "engine/sound/mixer.h"

enum { BOOKMARK_SECONDS = 20, MOST_BOOKMARKS = 512, MOST_MARKED_ENTITIES = 1 << 20 };

void seek_free(Seek *seek)
{
    array_free(&seek->levels);
    array_free(&seek->bookmarks);
    array_free(&seek->entities);
}

static const Bookmark *last_bookmark(const Seek *seek)
{
    return seek->bookmarks.count ? &seek->bookmarks.items[seek->bookmarks.count - 1] : NULL;
}

void seek_note_progress(Seek *seek, const Demo *demo, Game *game)
{
    if (game->seeking) {
        game->timeline.time = game->timeline.latest;
        effects_begin_frame(&game->effects, game->timeline.time);
    }
    const Bookmark *last = last_bookmark(seek);
    if (!game_is_running(game) || seek->bookmarks.count == MOST_BOOKMARKS ||
        (last && demo->seconds < last->demo.seconds + BOOKMARK_SECONDS))
        return;
    /* If there is no room for the bookmark, seeking backwards only takes longer. */
    const size_t first = last ? last->first_entity + last->entity_count : 0;
    const size_t count = protocol_has_deltas(game->protocol) ? game->entities.present.count : 0;
    const bool has_room = first + count <= MOST_MARKED_ENTITIES && array_extend(&seek->entities, first + count);
    Bookmark *mark = has_room ? array_add(&seek->bookmarks, 1) : NULL;
    if (!mark)
        return;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = game->entities.present.items[i];
        seek->entities.items[first + i] = (MarkedEntity){number, game->deltas.all.items[number].state};
    }
    mark->first_entity = first;
    mark->entity_count = count;
    mark->demo = *demo;
    mark->state = game->state;
    mark->timeline = game->timeline;
    mark->player = game->player;
    mark->styles = game->styles;
    mark->atmosphere = game->atmosphere;
    mark->music_track = game->music_track;
    mark->setup_size = game->setup.size;
}

void seek_note_level(Seek *seek, const Demo *before)
{
    seek->bookmarks.count = 0;
    (void)array_push(&seek->levels, *before);
}

/* An entity for which memory runs out is left out. */
static void restore_entities(const Seek *seek, const Bookmark *mark, Game *game)
{
    if (protocol_has_deltas(game->protocol))
        delta_entities_remove_all(&game->deltas, &game->entities);
    game->entities.present.count = 0;
    for (size_t i = 0; i < mark->entity_count; i++) {
        const MarkedEntity *marked = &seek->entities.items[mark->first_entity + i];
        game->deltas.all.items[marked->number].state = marked->state;
        (void)delta_entities_show(&game->deltas, &game->entities, marked->number, &game->timeline);
    }
    for (size_t i = 0; i < game->entities.all.count; i++)
        game->entities.all.items[i].flash_until = 0;
}

static void resume(const Bookmark *mark, Demo *demo, Game *game)
{
    /* A gap in the update sequence stops entities from interpolating across the jump. */
    const uint32_t sequence = game->timeline.sequence + 1;
    *demo = mark->demo;
    game->state = mark->state;
    game->timeline = mark->timeline;
    game->timeline.sequence = sequence;
    game->player = mark->player;
    game->music_track = mark->music_track;
    memcpy(game->styles.styles, mark->styles.styles, sizeof mark->styles.styles);
    atmosphere_restore(&game->atmosphere, &mark->atmosphere);
}

static void go_back(Seek *seek, Demo *demo, Game *game)
{
    while (seek->levels.count > 1 && seek->levels.items[seek->levels.count - 1].seconds > seek->goal) {
        seek->levels.count--;
        seek->bookmarks.count = 0;
    }
    while (seek->bookmarks.count > 1 && last_bookmark(seek)->demo.seconds > seek->goal)
        seek->bookmarks.count--;

    /* A static entity or sound that arrived after the signon can be removed only by reloading the level. */
    const Bookmark *mark = last_bookmark(seek);
    if (mark && mark->setup_size == game->setup.size && !game->hooks.keeps_state) {
        resume(mark, demo, game);
        restore_entities(seek, mark, game);
    } else if (seek->levels.count) {
        *demo = seek->levels.items[--seek->levels.count];
        game->signon = 0;
    }
}

void seek_begin(Seek *seek, Demo *demo, Game *game)
{
    game->seeking = true;
    if (seek->goal < demo->seconds - (game->timeline.latest - game->timeline.previous))
        go_back(seek, demo, game);
}

bool seek_falls_short(const Seek *seek, const Demo *demo, const Game *game)
{
    return !game_is_running(game) || demo->seconds < seek->goal || game->entities.present.count == 0 ||
           demo_update_continues(demo);
}

void seek_end(Seek *seek, const Demo *demo, Game *game)
{
    seek->wanted = game->seeking = false;
    Timeline *timeline = &game->timeline;
    timeline->time = timeline->previous_time =
        fmax(timeline->latest - (demo->seconds - seek->goal), timeline->previous);
    for (size_t i = 0; i < game->entities.all.count; i++)
        game->entities.all.items[i].jumped = true;
    effects_clear(&game->effects);
    view_clear(&game->view);
    tint_clear(&game->tint);
    if (game->services->mixer)
        mixer_stop_started(game->services->mixer);
}
