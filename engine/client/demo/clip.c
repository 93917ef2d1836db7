#include "engine/client/demo/clip.h"

#include "engine/base/text.h"
#include "engine/net/demo.h"

/* In a game that sends more than this, the clip gets shorter. */
enum { MOST_PART_BYTES = 6 << 20 };
enum { USUAL_PART_BYTES = 256 << 10 };

static ClipPart *newest(Clip *clip)
{
    return clip->begun ? &clip->parts[(clip->begun - 1) % CLIP_PARTS] : NULL;
}

static void begin_part(Clip *clip, Game *game)
{
    /* All the parts get their room at once, so that later play allocates nothing. */
    const size_t room = size_max(clip->begun ? newest(clip)->blocks.size : 0, USUAL_PART_BYTES);
    for (ClipPart *part = clip->parts; part < clip->parts + CLIP_PARTS; part++)
        array_untyped_reserve(&part->blocks.data, &part->blocks.capacity, room, 1);
    ClipPart *part = &clip->parts[clip->begun++ % CLIP_PARTS];
    writer_clear(&part->blocks);
    demo_blocks_write_opening(&part->blocks, game, &clip->scratch);
    part->opening_size = clip->last_block = part->blocks.size;
    part->seconds = 0;
}

/* A game that stands still behind a menu sends the same packet in every frame, which would push out the play. */
static void add_packet(Clip *clip, ClipPart *part, const Game *game, Bytes packet, bool stands_still)
{
    Writer *packets = &part->blocks;
    const size_t start = packets->size, last_size = start - clip->last_block;
    demo_blocks_write_packet(packets, game, packet);
    if (stands_still && last_size && packets->size - start == last_size &&
        memcmp(packets->data + start, packets->data + clip->last_block, last_size) == 0)
        packets->size = start;
    else
        clip->last_block = start;
}

void clip_add(Clip *clip, Game *game, Bytes packet)
{
    const char *folder = files_game(game->services->files);
    if (clip->seconds == 0 || !text_equal(clip->game, folder)) {
        clip_free(clip);
        text_copy(clip->game, sizeof clip->game, folder);
    }
    const double passed = game->timeline.latest - clip->time;
    clip->time = game->timeline.latest;
    ClipPart *part = newest(clip);
    if (part) {
        add_packet(clip, part, game, packet, passed == 0);
        /* The clock jumps with a new level or a load. */
        part->seconds += passed > 0 && passed < 1 ? passed : 0;
    }
    const size_t bytes = part ? part->blocks.size - part->opening_size : 0;
    const bool is_full = part && (part->seconds >= clip->seconds / (CLIP_PARTS - 1) || bytes > MOST_PART_BYTES);
    if (clip->seconds > 0 && game_is_running(game) && (!part || is_full))
        begin_part(clip, game);
    else if (bytes > 2 * (size_t)MOST_PART_BYTES)
        clip_free(clip);
}

bool clip_save(const Clip *clip, Files *files, const char *name, double *seconds, Error *error)
{
    if (!clip->begun || !text_equal(clip->game, files_game(files)))
        return error_set(error, ERROR_MISSING,
                         clip->seconds > 0 ? "nothing has been played yet" : "cl_clipseconds is 0");
    const size_t first = clip->begun - size_min(clip->begun, CLIP_PARTS);
    Writer demo = {0};
    demo_write_header(&demo, DEMO_NO_TRACK);
    bool is_whole = true;
    *seconds = 0;
    for (size_t i = first; i < clip->begun; i++) {
        const ClipPart *part = &clip->parts[i % CLIP_PARTS];
        const size_t skipped = i == first ? 0 : part->opening_size;
        is_whole &= !part->blocks.failed;
        if (is_whole)
            writer_put(&demo, part->blocks.data + skipped, part->blocks.size - skipped);
        *seconds += part->seconds;
    }
    demo_blocks_write_ending(&demo);
    const bool saved =
        is_whole && !demo.failed ? files_write(files, name, writer_bytes(&demo), error) : error_out_of_memory(error);
    writer_free(&demo);
    return saved;
}

void clip_free(Clip *clip)
{
    for (size_t i = 0; i < CLIP_PARTS; i++)
        writer_free(&clip->parts[i].blocks);
    demo_scratch_free(&clip->scratch);
    clip->begun = 0;
}
