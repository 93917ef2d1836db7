/* Catalogues that a test writes, with ' for ". */
#pragma once

#include "engine/addons/index/release_index.h"
#include "engine/base/writer.h"

#define MOCK_SERVER "http://127.0.0.1:9"

/* Adds a record whose hash is 64 times `digit`. `tags` follow the file's name, and `fields` the other fields; each is
 * "" or begins with a comma. A ` stands for the ' inside a tag. */
void records_add(Writer *list, char digit, const char *name, const char *tags, const char *fields);
/* Closes the list and frees it. */
void records_index(Writer *list, ReleaseIndex *index);
