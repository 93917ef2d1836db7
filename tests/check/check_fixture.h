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
} Workshop;

/* A cmocka test whose state is a Workshop. */
#define WORKSHOP_TEST(test) cmocka_unit_test_setup_teardown(test, workshop_setup, workshop_teardown)
int workshop_setup(void **state);
int workshop_teardown(void **state);

/* A lit room with a door (*1) and a player start. `world` is more keys for the world, and `entities` more blocks;
 * in both, ' stands for ". The caller frees it. */
BspBuilder workshop_room(Workshop *shop, const char *world, const char *entities);
/* These last as long as the workshop. The first also frees the builder. */
Bytes workshop_keep_map(Workshop *shop, BspBuilder *map);
Bytes workshop_model(Workshop *shop);
Bytes workshop_sound(Workshop *shop);
void workshop_write_room(Workshop *shop, const char *name, const char *world, const char *entities);

/* Checks a path in the folder, and gives the report. `flag` may be NULL. There is no -basedir. */
const char *workshop_check_alone(Workshop *shop, const char *name, const char *flag);
/* The same, with quake/ as the base directory. */
const char *workshop_check(Workshop *shop, const char *name, const char *flag);
