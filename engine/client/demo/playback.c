#include "engine/client/demo/playback.h"

#include "engine/client/demo/demo_file.h"

/* The first frame loads the level, and the last only finds the end, so neither counts. */
enum { FIRST_TIMED_FRAME = 2 };

bool playback_open(Playback *playback, Files *files, const char *name, Error *error)
{
    Playback opened = {.playing = true, .speed = 1};
    if (!demo_file_name(opened.name, sizeof opened.name, name, error))
        return false;
    files_notice(files, opened.name); /* it may be new, or still growing */
    opened.file = demo_file_open(files, opened.name, error);
    if (!opened.file || !(demo_open(opened.file, &opened.demo, error) || error_in(error, "%s", opened.name))) {
        demo_file_close(opened.file);
        return false;
    }
    const Demo end = demo_last_whole(opened.demo);
    opened.length = opened.mark_out = end.seconds;
    opened.is_cut_off = !demo_at_end(&end);
    *playback = opened;
    return true;
}

void playback_close(Playback *playback)
{
    seek_free(&playback->seek);
    stopwatch_free(&playback->watch);
    demo_file_close(playback->file);
    *playback = (Playback){0};
}

static size_t count_blocks(Demo ahead)
{
    DemoBlock block;
    Error cut_off;
    size_t count = 0;
    while (!demo_at_end(&ahead) && demo_read_block(&ahead, &block, &cut_off))
        count++;
    return count;
}

void playback_begin_frame(Playback *playback, Game *game, const Clock *clock)
{
    playback->frame_fed = false;
    playback->frame++;
    if (playback->timing && playback->frame == FIRST_TIMED_FRAME)
        stopwatch_start(&playback->watch, clock_seconds(clock), count_blocks(playback->demo));
    else if (playback->timing && playback->frame > FIRST_TIMED_FRAME)
        stopwatch_lap(&playback->watch, clock_seconds(clock));
    if (playback->seek.wanted)
        seek_begin(&playback->seek, &playback->demo, game);
}

void playback_end_frame(Playback *playback, Game *game)
{
    if (!game->seeking)
        return;
    seek_end(&playback->seek, &playback->demo, game);
    game->state.paused = playback->paused;
}

bool playback_is_due(const Playback *playback, const Game *game)
{
    if (game->seeking)
        return seek_falls_short(&playback->seek, &playback->demo, game);
    if (!game_is_running(game) || demo_update_continues(&playback->demo))
        return true;
    return playback->timing ? !playback->frame_fed : game->timeline.time > game->timeline.latest;
}

bool playback_read(Playback *playback, Game *game, Bytes *message, Error *error)
{
    if (!playback->timing)
        seek_note_progress(&playback->seek, &playback->demo, game);
    playback->before_block = playback->demo;
    DemoBlock block;
    if (!demo_read_block(&playback->demo, &block, error))
        return false;
    playback->frame_fed |= game_is_running(game);
    if (!demo_update_continues(&playback->before_block))
        game->player.previous_aim = game_is_running(game) ? game->player.aim : block.view_angles;
    game->player.aim = block.view_angles;
    *message = block.message;
    return true;
}
