/* Keeps enough of the updates of each entity that the server sends to give it to the program afresh, in a demo that
 * starts in the middle of a level. Only the program knows what an update holds. But one that is read by the same
 * statements as a later one sets the same fields, so it is the first to be dropped. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Writer) entities; /* by the server's numbers: for each update, the hash of its reads and its sized bytes */
    size_t bytes;           /* that those take */
} CsqcUpdateLog;

void csqc_update_log_free(CsqcUpdateLog *log);
/* An entity for which there is no room is left out from then on. */
void csqc_update_log_add(CsqcUpdateLog *log, uint32_t number, uint32_t reads, Bytes update);
void csqc_update_log_remove(CsqcUpdateLog *log, uint32_t number);
/* A hook of the client's, whose user is the Csqc. */
bool csqc_update_log_restate(void *user, uint32_t *next, Writer *out);
