/* What the builders of test files share, and a way to feed a parser damaged copies of their work. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/writer.h"
#include "engine/formats/models/model.h"

/* The bytes of a string literal, which may hold NULs, without its last. */
#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

/* A name in a field of fixed width, which it may fill. */
void built_name(Writer *out, const char *name, size_t width);
/* Moves what was written into `arena`, and frees the writer. */
Bytes built_keep(Writer *out, Arena *arena);
/* A lasting copy, in slot 0 and with a generation of its own. */
Model *built_model(Model model, const char *name, Arena *arena);
/* A copy of `file` with four bytes changed. */
Bytes built_patched(Bytes file, size_t offset, uint32_t value, Arena *arena);

/* Says whether it accepted the file, after asserting whatever that promises. */
typedef bool DamageCheck(Bytes file, Arena *arena);

/* Calls `check` on `rounds` copies of `file`, each with a few bytes or words changed, and on copies cut off at up to
 * as many places. Fails the test unless it accepts `file` and refuses some copy. */
void built_damage(Bytes file, int rounds, DamageCheck *check);
