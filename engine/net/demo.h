/* Demo files: a line with a music track, then the server's messages, each with the player's view angles. */
#pragma once

#include "engine/net/protocol.h"

/* The track that leaves the choice of music to the messages. */
enum { DEMO_NO_TRACK = -1 };

/* The part of a demo's file that is in memory. */
typedef struct DemoWindow {
    Bytes bytes;
    uint64_t start, file_size;
    /* NULL if the window holds the whole file. Moves it to begin at `offset` and hold at least `size` bytes, or all
     * that are left. False if it cannot. */
    bool (*move)(struct DemoWindow *window, uint64_t offset, size_t size);
} DemoWindow;

enum { DEMO_MAX_BLOCK_BYTES = 256 << 20 };

static inline DemoWindow demo_window_over(Bytes file)
{
    return (DemoWindow){file, 0, file.size};
}

/* A copy of one is a place to come back to. */
typedef struct {
    DemoWindow *window;
    uint64_t at;
    int track;
    double seconds;    /* that the blocks so far have taken, through all their levels */
    float server_time; /* the last that they gave */
    Protocol protocol; /* likewise */
} Demo;

typedef struct {
    Vec3 view_angles;
    Bytes message;
} DemoBlock;

/* The name as typed, with ".dem" added if it lacks it. */
bool demo_file_name(char *out, size_t size, const char *name, Error *error);

/* `window` must outlive the demo. */
bool demo_open(DemoWindow *window, Demo *demo, Error *error);
bool demo_at_end(const Demo *demo);
/* The message stays valid until a block after the next one is looked at. */
bool demo_read_block(Demo *demo, DemoBlock *block, Error *error);
/* Whether the next block has more entities of the update in the last one, which was too large for one block. */
bool demo_update_continues(const Demo *demo);
/* The demo as it is after its last whole block. That is at its end, unless the file is cut off. */
Demo demo_last_whole(Demo ahead);

void demo_write_header(Writer *out, int track);
void demo_write_block(Writer *out, const DemoBlock *block);
