#include "engine/server/history/block_pool.h"

#include "engine/base/scalar.h"
#include "engine/base/sparse.h"

#include <string.h>

enum { BLOCK_BYTES = 8192, SLAB_BLOCKS = 2048 };

static size_t blocks_for(size_t size)
{
    return (size + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static size_t slabs_for(size_t blocks)
{
    return (blocks + SLAB_BLOCKS - 1) / SLAB_BLOCKS;
}

static uint8_t *block_at(const BlockPool *pool, uint32_t block)
{
    return pool->slabs[block / SLAB_BLOCKS] + (size_t)(block % SLAB_BLOCKS) * BLOCK_BYTES;
}

/* Makes sure of `wanted` more blocks. */
static bool reserve(BlockPool *pool, size_t wanted)
{
    const size_t end = pool->untouched + wanted - size_min(wanted, pool->freed_count);
    if (end > pool->count)
        return false;
    for (size_t slab = pool->untouched / SLAB_BLOCKS; slab < slabs_for(end); slab++) {
        if (!pool->slabs[slab])
            pool->slabs[slab] = sparse_calloc(SLAB_BLOCKS, BLOCK_BYTES);
        if (!pool->slabs[slab])
            return false;
    }
    return true;
}

bool block_pool_init(BlockPool *pool, size_t bytes)
{
    const size_t count = blocks_for(bytes);
    *pool =
        (BlockPool){calloc(slabs_for(count), sizeof *pool->slabs), calloc(count, sizeof *pool->next), (uint32_t)count};
    return pool->slabs && pool->next && reserve(pool, 1);
}

void block_pool_free(BlockPool *pool)
{
    for (size_t slab = 0; pool->slabs && slab < slabs_for(pool->count); slab++)
        free(pool->slabs[slab]);
    free(pool->slabs);
    free(pool->next);
    *pool = (BlockPool){0};
}

size_t block_pool_bytes_in_use(const BlockPool *pool)
{
    return (size_t)(pool->untouched - pool->freed_count) * BLOCK_BYTES;
}

static uint32_t take_block(BlockPool *pool)
{
    if (pool->freed_count == 0)
        return pool->untouched++;
    const uint32_t block = pool->freed;
    pool->freed = pool->next[block];
    pool->freed_count--;
    return block;
}

void block_pool_touch_ahead(BlockPool *pool, size_t size, size_t most_bytes)
{
    for (size_t left = blocks_for(most_bytes);
         left > 0 && pool->freed_count < blocks_for(size) && reserve(pool, pool->freed_count + 1); left--) {
        const uint32_t block = pool->untouched++;
        memset(block_at(pool, block), 0, BLOCK_BYTES);
        block_pool_release(pool, &(BlockChain){block, block, BLOCK_BYTES});
    }
}

bool block_pool_append(BlockPool *pool, BlockChain *chain, Bytes bytes)
{
    if (!reserve(pool, blocks_for(chain->size + bytes.size) - blocks_for(chain->size)))
        return false;
    for (size_t done = 0; done < bytes.size;) {
        const size_t used = chain->size % BLOCK_BYTES, size = size_min(bytes.size - done, BLOCK_BYTES - used);
        if (used == 0) {
            const uint32_t block = take_block(pool);
            *(chain->size > 0 ? &pool->next[chain->last] : &chain->first) = block;
            chain->last = block;
        }
        memcpy(block_at(pool, chain->last) + used, bytes.data + done, size);
        chain->size += size;
        done += size;
    }
    return true;
}

void block_pool_read(const BlockPool *pool, BlockChain chain, Writer *out)
{
    writer_clear(out);
    uint32_t block = chain.first;
    for (size_t done = 0; done < chain.size; done += BLOCK_BYTES, block = pool->next[block])
        writer_put(out, block_at(pool, block), size_min(chain.size - done, BLOCK_BYTES));
}

void block_pool_release(BlockPool *pool, BlockChain *chain)
{
    if (chain->size > 0) {
        pool->next[chain->last] = pool->freed;
        pool->freed = chain->first;
        pool->freed_count += (uint32_t)blocks_for(chain->size);
    }
    *chain = (BlockChain){0};
}
