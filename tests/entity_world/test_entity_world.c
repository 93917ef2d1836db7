/* An entity world that a bare machine owns, with client QuakeC's layout of fields, and no server. */
#include "engine/entity_world/candidates.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

enum { ENTITIES = 400, SLAB_MODEL = 1, MOVER = 1, FIRST = 2, SECOND = 3 };

/* A trace stops this far short of what it hits. */
static const float gap = 1.0f / 32;

typedef struct {
    Arena arena;
    BspBuilder map;
    Qc *qc;
    double time;
    EntityWorld world;
} Fixture;

static size_t offset_of(const Qc *qc, const char *name)
{
    const ProgsDefinition *field = qc_find_field(qc, name);
    assert_non_null(field);
    return field->offset;
}

/* A room from -512 to 512 with its floor at 0. Its brush model is a slab 128 wide and 16 high. */
static int setup(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    const BuiltSurface wall = {bsp_builder_flat_texture(&fixture->map, "wall", 15)};
    bsp_builder_box(&fixture->map, (Box){vec3(-512, -512, 0), vec3(512, 512, 256)}, CONTENTS_EMPTY, wall);
    const uint32_t slab = bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, (Box){vec3(-64, -64, 0), vec3(64, 64, 16)}, CONTENTS_SOLID, wall);
    const Model *map = bsp_builder_model(&fixture->map);

    Error error;
    const QcDesc machine = {.added_fields = &(QcAddedField){"groundentity", PROGS_ENTITY}, .added_field_count = 1};
    Qc *qc = fixture->qc =
        qc_create(test_read_file(TEST_PROGS_DIR "/client_layout.dat", &fixture->arena), &machine, &error);
    assert_ok(qc != NULL, error);
#define FIND(field) .field = offset_of(qc, #field)
    const EntityWorldDesc desc = {
        .layout = {FIND(modelindex), FIND(absmin), FIND(movetype), FIND(solid), FIND(origin), FIND(angles), FIND(frame),
                   FIND(skin), FIND(mins), FIND(size), FIND(groundentity), FIND(flags), FIND(owner)},
        .time = &fixture->time,
    };
    EntityWorld *world = &fixture->world;
    assert_true(entity_world_init(world, qc, &desc) && entity_world_set_map(world, map->bsp));
    assert_true(array_push(&world->models, (EntityModel){0}) && array_push(&world->models, (EntityModel){map, slab}));
    assert_true(qc_set_entity_count(qc, ENTITIES));
    return 0;
}

static int teardown(void **state)
{
    Fixture *fixture = *state;
    entity_world_free(&fixture->world);
    qc_destroy(fixture->qc);
    bsp_builder_free(&fixture->map);
    arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

static EntityWorld *world_of(void **state)
{
    return &((Fixture *)*state)->world;
}

/* Links a cube that reaches `half` units from its origin. */
static void place(EntityWorld *world, QcEntity entity, float solid, Vec3 origin, float half)
{
    entity_world_add(world, entity);
    ENTITY_FLOAT(world, entity, solid) = solid;
    ENTITY_VECTOR(world, entity, origin) = origin;
    ENTITY_BOX(world, entity, mins) = box_grow((Box){0}, half);
    ENTITY_VECTOR(world, entity, size) = vec3(2 * half, 2 * half, 2 * half);
    entity_link(world, entity);
}

static Trace shoot_east(EntityWorld *world, CollideMode mode)
{
    return collide_ray(world, vec3(0, 0, 100), vec3(1000, 0, 100), mode, MOVER);
}

static void a_ray_hits_the_nearest_linked_entity_or_the_wall(void **state)
{
    EntityWorld *world = world_of(state);
    place(world, FIRST, SOLID_BBOX, vec3(300, 0, 100), 16);
    place(world, SECOND, SOLID_BBOX, vec3(100, 0, 100), 16);
    assert_vec3_near(qc_read_vector(qc_entity(world->qc, SECOND) + offset_of(world->qc, "absmax")), vec3(117, 17, 117),
                     0);
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, SECOND);
    assert_near(shoot_east(world, COLLIDE_ALL).end.x, 84 - gap, 0.001);
    assert_int_equal(shoot_east(world, COLLIDE_BRUSHES).entity, 0);
    assert_near(shoot_east(world, COLLIDE_BRUSHES).end.x, 512 - gap, 0.001);

    ENTITY_FIELD(world, SECOND, owner)->entity = MOVER;
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, FIRST);
    entity_world_remove(world, FIRST);
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, 0);
}

static void a_brush_entity_is_hit_on_its_brushes_and_not_its_box(void **state)
{
    EntityWorld *world = world_of(state);
    ENTITY_FLOAT(world, FIRST, modelindex) = SLAB_MODEL;
    place(world, FIRST, SOLID_BSP, vec3(200, 0, 50), 64);
    const Trace trace = collide_ray(world, vec3(200, 0, 200), vec3(200, 0, 10), COLLIDE_BRUSHES, MOVER);
    assert_int_equal(trace.entity, FIRST);
    assert_near(trace.end.z, 66 + gap, 0.001);
}

static void a_volume_fills_its_box_and_blocks_nothing(void **state)
{
    EntityWorld *world = world_of(state);
    world->has_volumes = true;
    ENTITY_FLOAT(world, FIRST, skin) = CONTENTS_LAVA;
    place(world, FIRST, SOLID_BSP, vec3(200, 0, 100), 32);
    assert_int_equal(volumes_contents(world, vec3(200, 0, 100)), CONTENTS_LAVA);
    assert_int_equal(volumes_contents(world, vec3(100, 0, 100)), CONTENTS_EMPTY);
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, 0);
}

static void an_entity_that_game_code_moves_without_linking_is_a_candidate(void **state)
{
    EntityWorld *world = world_of(state);
    const Box corner = {vec3(390, 390, 90), vec3(410, 410, 110)};
    place(world, FIRST, SOLID_BBOX, vec3(-400, -400, 100), 16);
    candidates_clear_dirty(world);
    candidates_gather(world, corner);
    assert_int_equal(candidates_after(world, 0), 0);

    qc_parameter(world->qc, 0)->entity = FIRST;
    qc_write_vector(qc_parameter(world->qc, 1), vec3(400, 400, 100));
    assert_true(qc_call(world->qc, qc_find_function(world->qc, "move_without_linking")));
    candidates_clear_dirty(world);
    candidates_gather(world, corner);
    assert_int_equal(candidates_after(world, 0), FIRST);
}

static void a_snapshot_brings_back_the_order_of_linking(void **state)
{
    EntityWorld *world = world_of(state);
    place(world, FIRST, SOLID_BBOX, vec3(100, 0, 100), 16);
    place(world, SECOND, SOLID_BBOX, vec3(100, 0, 100), 16);
    Writer snapshot = {0};
    entity_world_write_snapshot(world, &snapshot);
    entity_link(world, FIRST);
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, SECOND);

    Reader in = reader_over(writer_bytes(&snapshot));
    entity_world_read_snapshot(world, world->qc->entity_count, &in);
    assert_int_equal(shoot_east(world, COLLIDE_ALL).entity, FIRST);
    writer_free(&snapshot);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

static void a_search_is_charged_for_the_entities_that_it_may_pass(void **state)
{
    EntityWorld *world = world_of(state);
    candidates_gather(world, box_grow((Box){0}, 8));
    assert_true(world->qc->work > 0 && world->qc->work < ENTITIES);
    candidates_gather(world, box_grow((Box){0}, 4096));
    assert_true(world->qc->work > ENTITIES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_ray_hits_the_nearest_linked_entity_or_the_wall),
        WORLD_TEST(a_brush_entity_is_hit_on_its_brushes_and_not_its_box),
        WORLD_TEST(a_volume_fills_its_box_and_blocks_nothing),
        WORLD_TEST(an_entity_that_game_code_moves_without_linking_is_a_candidate),
        WORLD_TEST(a_search_is_charged_for_the_entities_that_it_may_pass),
        WORLD_TEST(a_snapshot_brings_back_the_order_of_linking),
    };
    return RUN_TESTS(tests);
}
