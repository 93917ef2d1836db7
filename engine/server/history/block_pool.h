/* A limited amount of memory, shared out in blocks among strings of bytes that grow. It allocates in a few large slabs,
 * and reuses freed blocks first, so it touches few more pages than were ever in use together. */
#pragma once

#include "engine/base/writer.h"

typedef struct {
    uint8_t **slabs;    /* NULL for those that have not been needed */
    uint32_t *next;     /* for each block: the following one in its chain, or in the chain of freed ones */
    uint32_t count;     /* of blocks */
    uint32_t untouched; /* the first that has never been used */
    uint32_t freed, freed_count;
} BlockPool;

/* A zeroed one is empty. */
typedef struct {
    uint32_t first, last;
    size_t size;
} BlockChain;

/* False when memory runs out. Either way, the pool is to be freed. */
bool block_pool_init(BlockPool *pool, size_t bytes);
void block_pool_free(BlockPool *pool);
size_t block_pool_bytes_in_use(const BlockPool *pool);

/* The first touch of a page costs more than filling it. This touches up to `most_bytes` of new blocks, until there are
 * enough free ones for `size`. */
void block_pool_touch_ahead(BlockPool *pool, size_t size, size_t most_bytes);
/* False, and the chain stays as it is, if there is no room or memory runs out. */
bool block_pool_append(BlockPool *pool, BlockChain *chain, Bytes bytes);
/* Replaces what `out` holds. */
void block_pool_read(const BlockPool *pool, BlockChain chain, Writer *out);
/* Leaves the chain empty. */
void block_pool_release(BlockPool *pool, BlockChain *chain);
