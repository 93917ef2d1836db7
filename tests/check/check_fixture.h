/* A folder to run `--check` in. Its quake/id1 is a small game that passes, with tests/quakec/check as its code. */
#pragma once

#include "engine/base/writer.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

typedef struct {
    TempFolder temp;
    Writer report;
    bool passed;
} CheckFixture;

/* A cmocka test whose state is a CheckFixture. */
#define CHECK_FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, check_fixture_setup, check_fixture_teardown)
int check_fixture_setup(void **state);
int check_fixture_teardown(void **state);

/* A lit room with a door (*1) and a player start. `world` is more keys for the world, and `entities` more blocks;
 * in both, ' stands for ". The caller frees it. */
BspBuilder check_fixture_room(CheckFixture *fixture, const char *world, const char *entities);
/* These last as long as the fixture. The first also frees the builder. */
Bytes check_fixture_keep_map(CheckFixture *fixture, BspBuilder *map);
Bytes check_fixture_model(CheckFixture *fixture);
Bytes check_fixture_sound(CheckFixture *fixture);
void check_fixture_write_room(CheckFixture *fixture, const char *name, const char *world, const char *entities);

/* Checks a path in the folder, and gives the report. `flag` may be NULL. There is no -basedir. */
const char *check_fixture_check_alone(CheckFixture *fixture, const char *name, const char *flag);
/* The same, with quake/ as the base directory. */
const char *check_fixture_check(CheckFixture *fixture, const char *name, const char *flag);
