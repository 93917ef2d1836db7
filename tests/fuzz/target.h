/* A fuzz target: a group of parsers, and all that the engine goes on to do with what they accept.
 * It runs under libFuzzer in sconce-fuzz, and with any compiler in the test fuzz.replay. A broken promise fails an
 * assertion. An input may hold several files or packets, with FUZZ_DIVIDER between them. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/random.h"
#include "engine/base/reader.h"
#include "tests/support/test.h"

#define FUZZ_DIVIDER "\n~~~~~~\n"

typedef struct {
    ARRAY(Bytes) inputs;
    Arena arena;
} FuzzSeeds;

typedef struct {
    const char *name;
    size_t state_size; /* the state starts zeroed, does not move, and lasts for many inputs */
    void (*open)(void *state);
    void (*close)(void *state);
    /* Adds good inputs, which `run` accepts. */
    void (*seed)(void *state, FuzzSeeds *seeds);
    /* Says whether the engine accepted the input. `arena` is freed after each. */
    bool (*run)(void *state, Bytes input, Arena *arena);
} FuzzTarget;

extern const FuzzTarget fuzz_archives, fuzz_maps, fuzz_models, fuzz_media, fuzz_progs, fuzz_text, fuzz_client,
    fuzz_server, fuzz_catalogue;

/* NULL past the last. */
const FuzzTarget *fuzz_target_at(size_t index);
void *fuzz_open(const FuzzTarget *target);
void fuzz_close(const FuzzTarget *target, void *state);
bool fuzz_run(const FuzzTarget *target, void *state, Bytes input);

/* Adds one seed, which is a copy of these parts. */
#define FUZZ_SEED(seeds, ...)                                                                                          \
    fuzz_seed_parts(seeds, (const Bytes[]){__VA_ARGS__}, sizeof((const Bytes[]){__VA_ARGS__}) / sizeof(Bytes))
void fuzz_seed_parts(FuzzSeeds *seeds, const Bytes *parts, size_t count);
void fuzz_seeds_free(FuzzSeeds *seeds);

/* Takes the next part off `rest`, as a copy that a sanitizer guards at both ends. Empty once there are no more. */
Bytes fuzz_part(Bytes *rest, Arena *arena);
/* Has the sanitizer check that every byte is there. Without one, it reads only the last. */
void fuzz_touch(const void *data, size_t size);

/* Makes one change of the kind that finds a parser's faults: a byte, a number at the edge of its range, in binary or
 * in text, or a cut. `data` has room for `capacity` bytes. Returns the new size. */
size_t fuzz_mutate(uint8_t *data, size_t size, size_t capacity, Random *random);
