/* The words and numbers of an MD5 model's files. Private to the MD5 parser.
 * After a fault every read yields nothing, so a parser checks once after many. */
#pragma once

#include "engine/formats/models/skeletal_load.h"

typedef struct {
    const char *start, *at, *end;
    bool failed;
    Error *error;
} Md5Text;

/* Also reads the version and the command line that both kinds of file start with. */
Md5Text md5_text_open(Bytes file, Arena *scratch, Error *error);
/* Records the first fault, with its line. */
void md5_text_fail(Md5Text *text, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Passes `word` if it comes next. */
bool md5_text_match(Md5Text *text, const char *word);
void md5_text_expect(Md5Text *text, const char *word);
/* A name, quoted or not, in `arena`. */
const char *md5_text_name(Md5Text *text, Arena *arena);
float md5_text_number(Md5Text *text);
/* Numbers in round brackets. */
void md5_text_numbers(Md5Text *text, float *numbers, int count);
/* A whole number from `low` up to, but not including, `limit`; after a fault, 0. */
int32_t md5_text_index(Md5Text *text, const char *what, int32_t low, int64_t limit);
/* `word`, and a count of things that the rest of the text has room for. */
uint32_t md5_text_count(Md5Text *text, const char *word);
/* A translation and a rotation, each in brackets. */
JointPose md5_text_pose(Md5Text *text);

/* Fills in the poses and the one animation. */
bool md5_read_animation(Bytes file, SkeletalDraft *draft, Arena *arena, Arena *scratch, Error *error);
