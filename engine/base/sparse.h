/* Memory for an array that is sized for a limit, and of which little is usually touched. */
#pragma once

#include <stdlib.h>

/* As calloc. Once a large block has been freed, glibc serves others of up to 32 MiB from its heap, and must then clear
 * every page. A larger one costs only the pages that are used. */
static inline void *sparse_calloc(size_t count, size_t size)
{
#if defined(__GLIBC__) && !defined(SCONCE_SANITIZE)
    enum { SLOW_TO_CLEAR = 1 << 20, ALWAYS_MAPPED = 33 << 20 };
    if (count > SLOW_TO_CLEAR / size && count < ALWAYS_MAPPED / size)
        count = ALWAYS_MAPPED / size;
#endif
    return calloc(count, size);
}
