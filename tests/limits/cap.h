/* Holds a test to the 2 GB and 5 seconds of processor time in which a refusal must come. Passing the time ends the
 * program; passing the memory turns the refusal into "out of memory", which names no limit. */
#pragma once

#include "tests/check/check_fixture.h"

/* False under a sanitizer, which needs far more of both, and on systems that we reach only through an emulator. */
bool cap_is_enforced(void);
/* Runs `--check` on a path under the cap, and expects `words` in the report. */
void cap_expect(CheckFixture *fixture, const char *name, const char *words);
/* For other work. */
void cap_begin(void);
void cap_end(void);
