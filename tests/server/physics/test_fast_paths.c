/* Each of the server's fast paths against a plain version of the same thing, on random input, in a world that
 * tests/quakec/probe keeps in turmoil. The broad phase's order is in tests/entity_world. */
#include "engine/entity_world/candidates.h"
#include "engine/entity_world/collide.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/server/clients/updates.h"
#include "engine/world/plane.h"
#include "engine/world/visibility.h"
#include "tests/server/server_fixture.h"

enum { TICKS = 400, TRIES_PER_TICK = 30, THRONG = 100 };

typedef struct {
    ServerFixture *fixture;
    Level *level;
    Random random;
    size_t finds; /* so that a check can show that it met something */
    QcEntity throng[THRONG];
} Trial;

static Vec3 random_offset(Trial *trial, float reach)
{
    Vec3 offset;
    for (int axis = 0; axis < 3; axis++)
        offset.v[axis] = random_below(&trial->random, 4) ? (random_unit(&trial->random) * 2 - 1) * reach : 0;
    return offset;
}

static QcEntity random_entity(Trial *trial)
{
    return 1 + random_below(&trial->random, trial->level->qc->entity_count - 1);
}

static Vec3 random_place(Trial *trial)
{
    const Fields *fields;
    do
        fields = entity_fields(trial->level, random_entity(trial));
    while (fields->solid <= SOLID_TRIGGER && random_below(&trial->random, 20));
    return vec3_add(entity_centre(fields), random_offset(trial, 70));
}

/* Part of a ray, in a hull's own space. */
typedef struct {
    Vec3 from, to;
    float from_fraction, to_fraction;
} Stretch;

typedef struct {
    const BspHull *hull;
    int32_t root;
    Trace trace;
} Walk;

static bool is_solid(const Walk *walk, int32_t node, Vec3 point)
{
    return bsp_hull_contents(walk->hull, plane_descend(walk->hull->nodes, node, point)) == CONTENTS_SOLID;
}

static Stretch shorten(Stretch stretch, float share)
{
    stretch.to = vec3_lerp(stretch.from, stretch.to, share);
    stretch.to_fraction = float_lerp(stretch.from_fraction, stretch.to_fraction, share);
    return stretch;
}

/* True if the ray gets through. */
static bool walk_plainly(Walk *walk, int32_t at, Stretch stretch)
{
    Trace *trace = &walk->trace;
    if (at < 0) {
        const int contents = bsp_hull_contents(walk->hull, at);
        trace->start_solid |= contents == CONTENTS_SOLID;
        trace->all_solid &= contents == CONTENTS_SOLID;
        trace->in_open |= contents == CONTENTS_EMPTY;
        trace->in_water |= contents != CONTENTS_EMPTY && contents != CONTENTS_SOLID;
        return true;
    }
    const BspNode *node = &walk->hull->nodes[at];
    const float first = plane_height(&node->plane, &stretch.from), last = plane_height(&node->plane, &stretch.to);
    const bool behind = first < 0;
    if (behind == (last < 0))
        return walk_plainly(walk, node->children[behind], stretch);

    float share = float_clamp((float)((first + (behind ? 1.0 : -1.0) / 32) / (first - last)), 0, 1);
    Stretch before = shorten(stretch, share);
    if (!walk_plainly(walk, node->children[behind], before))
        return false;
    const Stretch after = {before.to, stretch.to, before.to_fraction, stretch.to_fraction};
    if (!is_solid(walk, node->children[!behind], after.from))
        return walk_plainly(walk, node->children[!behind], after);
    if (trace->all_solid)
        return false;

    while (is_solid(walk, walk->root, before.to) && (share = (float)(share - 0.1)) >= 0)
        before = shorten(stretch, share);
    trace->normal = vec3_scale(node->plane.normal, behind ? -1 : 1);
    trace->fraction = before.to_fraction;
    trace->end = before.to;
    return false;
}

static Trace trace_plainly(const BspHull *hull, int32_t root, Vec3 shift, const Sweep *sweep)
{
    Walk walk = {hull, root, {.fraction = 1, .all_solid = true}};
    walk_plainly(&walk, root, (Stretch){vec3_sub(sweep->start, shift), vec3_sub(sweep->end, shift), 0, 1});
    walk.trace.end = walk.trace.fraction == 1 ? sweep->end : vec3_add(walk.trace.end, shift);
    walk.trace.entity = walk.trace.fraction < 1 || walk.trace.start_solid ? 0 : TRACE_NO_ENTITY;
    return walk.trace;
}

static const Box hull_boxes[BSP_HULLS] = {
    {{{0, 0, 0}}, {{0, 0, 0}}}, {{{-16, -16, -24}}, {{16, 16, 32}}}, {{{-32, -32, -24}}, {{32, 32, 64}}}};

static Trace trace_entity_plainly(const Level *level, QcEntity entity, int hull, const Sweep *sweep)
{
    const Fields *fields = entity_fields(level, entity);
    if (fields->solid == SOLID_BSP) {
        const int32_t root = level->info.bsp->models[entity_model(&level->world, entity)->part].roots[hull];
        return trace_plainly(&level->info.bsp->hulls[hull], root, fields->origin, sweep);
    }
    static const int8_t contents[] = {CONTENTS_EMPTY, CONTENTS_SOLID};
    const Vec3 low = vec3_sub(fields->box.mins, sweep->box.maxs), high = vec3_sub(fields->box.maxs, sweep->box.mins);
    BspNode nodes[6];
    for (int axis = 0; axis < 3; axis++) {
        BspPlane plane = {.distance = high.v[axis], .axis = (uint32_t)axis};
        plane.normal.v[axis] = 1;
        nodes[2 * axis] = (BspNode){.plane = plane, .children = {~0, 2 * axis + 1}};
        plane.distance = low.v[axis];
        nodes[2 * axis + 1] = (BspNode){.plane = plane, .children = {axis < 2 ? 2 * axis + 2 : ~1, ~0}};
    }
    return trace_plainly(&(BspHull){nodes, 6, contents}, 0, fields->origin, sweep);
}

static bool can_block(const Level *level, QcEntity entity, CollideMode mode, QcEntity mover)
{
    const Fields *fields = entity_fields(level, entity), *moving = entity_fields(level, mover);
    const int layer = (level->world.area.links[entity].grid - 1) / AREA_GRIDS_PER_LAYER;
    if (mode == COLLIDE_BRUSHES && fields->solid != SOLID_BSP)
        return false;
    return (layer == AREA_BODIES || layer == AREA_BRUSHES) && fields->solid > SOLID_TRIGGER && entity != mover &&
           fields->owner != mover && moving->owner != entity && (moving->size.x == 0 || fields->size.x != 0);
}

/* Tries the world, and then every entity whose box is near, in Quake's order. */
static Trace sweep_plainly(const Level *level, int hull, const Sweep *sweep, CollideMode mode, QcEntity mover)
{
    const Sweep wide = {sweep->start, sweep->end,
                        mode == COLLIDE_AS_MISSILE ? box_grow(hull_boxes[0], 15) : sweep->box};
    const Box path = {vec3_add(vec3_min(sweep->start, sweep->end), wide.box.mins),
                      vec3_add(vec3_max(sweep->start, sweep->end), wide.box.maxs)};
    AreaHits near = {0};
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++)
        if (can_block(level, entity, mode, mover) &&
            box_overlaps(entity_fields(level, entity)->absolute, box_grow(path, 1)))
            assert_true(array_push(&near, (AreaHit){level->world.area.links[entity].rank, (int32_t)entity}));
    area_sort(near.items, near.count);

    Trace best = trace_entity_plainly(level, 0, hull, sweep);
    for (size_t i = 0; i < near.count && !best.all_solid; i++) {
        const QcEntity entity = (QcEntity)near.items[i].entity;
        const bool is_monster = bits_any(entity_fields(level, entity)->flags, FL_MONSTER);
        Trace trace = trace_entity_plainly(level, entity, hull, is_monster ? &wide : sweep);
        if (trace.start_solid || trace.fraction < best.fraction) {
            trace.entity = near.items[i].entity;
            trace.start_solid |= best.start_solid;
            best = trace;
        }
    }
    array_free(&near);
    return best;
}

static void check_sweep(Trial *trial)
{
    Level *level = trial->level;
    const int hull = (int)random_below(&trial->random, BSP_HULLS);
    const QcEntity mover = random_entity(trial);
    const Vec3 start = random_place(trial);
    const Sweep sweep = {start, vec3_add(start, random_offset(trial, (float)(1 << random_below(&trial->random, 11)))),
                         hull_boxes[hull]};
    const CollideMode mode = random_below(&trial->random, 3) ? COLLIDE_ALL : 1 + random_below(&trial->random, 2);
    const Trace fast = collide_sweep(&level->world, &sweep, mode, mover);
    const Trace plain = sweep_plainly(level, hull, &sweep, mode, mover);
    assert_int_equal(fast.entity, plain.entity);
    assert_true(fast.fraction == plain.fraction && vec3_equal(fast.end, plain.end));
    assert_true(vec3_equal(fast.normal, plain.normal));
    assert_true(fast.start_solid == plain.start_solid && fast.all_solid == plain.all_solid);
    assert_true(fast.in_open == plain.in_open && fast.in_water == plain.in_water);
    trial->finds += fast.entity > 0;

    const Trace whole = collide_entity(&level->world, mover, sweep.start, sweep.end);
    const Trace quick = collide_entity_quickly(&level->world, mover, sweep.start, sweep.end);
    assert_true(quick.all_solid == whole.all_solid && quick.start_solid == whole.start_solid);
    assert_true(whole.all_solid || (quick.entity == whole.entity && quick.fraction == whole.fraction));
}

/* More bodies stand round the player for one sweep, so that it has many within its bounds. */
static void check_sweep_in_a_throng(Trial *trial)
{
    Level *level = trial->level;
    for (size_t i = 0; i < THRONG; i++) {
        if (!trial->throng[i])
            trial->throng[i] = entity_allocate(level);
        Fields *fields = entity_fields(level, trial->throng[i]);
        fields->solid = SOLID_BBOX;
        fields->box = box_move(hull_boxes[random_below(&trial->random, BSP_HULLS)], random_offset(trial, 8));
        fields->size = vec3_sub(fields->box.maxs, fields->box.mins);
        fields->origin = vec3_add(entity_fields(level, 1)->origin, random_offset(trial, 300));
        bits_set(&fields->flags, FL_MONSTER, i % 2);
        entity_link(&level->world, trial->throng[i]);
    }
    check_sweep(trial);
}

static void check_findradius(Trial *trial)
{
    const Level *level = trial->level;
    const Vec3 centre = random_place(trial);
    const float radius = random_unit(&trial->random) * 500 - 50;
    qc_write_vector(server_fixture_parameter(trial->fixture, 0), centre);
    server_fixture_parameter(trial->fixture, 1)->number = radius;
    QcEntity chain = server_fixture_call(trial->fixture, 0, "findradius")->entity;
    for (QcEntity entity = level->qc->entity_count - 1; entity > 0; entity--) {
        const Fields *fields = entity_fields(level, entity);
        const Vec3 gap = vec3_sub(centre, entity_centre(fields));
        if (level->world.is_free[entity] || fields->solid == SOLID_NOT || vec3_dot(gap, gap) > radius * radius)
            continue;
        assert_int_equal(chain, entity);
        chain = fields->chain;
        trial->finds++;
    }
    assert_int_equal(chain, 0);
}

static void check_pushers_candidates(Trial *trial)
{
    Level *level = trial->level;
    const Vec3 centre = random_place(trial);
    const Box reach = box_grow((Box){centre, centre}, random_unit(&trial->random) * 150);
    candidates_gather(&level->world, reach);
    QcEntity listed = candidates_after(&level->world, 0), count = 0;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        if (entity == listed) {
            listed = candidates_after(&level->world, listed);
            count++;
        } else if (!level->world.is_free[entity] && fields->movetype != MOVETYPE_NONE) {
            assert_false(fields->groundentity || box_overlaps(fields->absolute, reach));
        }
    }
    assert_int_equal(listed, 0);
    trial->finds += count < level->qc->entity_count / 2;
}

static void check_remembered_leafs_and_contents(Trial *trial)
{
    Level *level = trial->level;
    const QcEntity entity = random_entity(trial);
    const Fields *fields = entity_fields(level, entity);
    const EntityCache *cache = &level->world.caches[entity];
    if (level->world.is_free[entity] || !level->world.area.links[entity].grid)
        return;
    uint8_t *row = level->check_pvs;
    const Vec3 eye = vec3_add(entity_centre(fields), random_offset(trial, 400));
    visibility_row(level->info.bsp, visibility_leaf_at(level->info.bsp, eye), row);
    const bool seen = entity_is_in_pvs(&level->world, entity, row);
    assert_true(seen == visibility_row_has_box(level->info.bsp, row, fields->absolute) ||
                cache->leaf_count > ENTITY_MAX_LEAFS);
    if (cache->contents)
        assert_int_equal(cache->contents, hull_point_contents(level->info.bsp, cache->contents_origin));
    trial->finds += seen;
}

/* The eye often stays where it was, so that the row is sometimes a remembered one. */
static void check_remembered_sight(Trial *trial)
{
    Level *level = trial->level;
    Fields *player = entity_fields(level, 1);
    const Vec3 usual = player->view_ofs;
    if (random_below(&trial->random, 2))
        player->view_ofs = vec3_sub(random_place(trial), player->origin);
    uint8_t *fresh = level->check_pvs;
    visibility_fat_row(level->info.bsp, entity_eye(player), fresh);
    assert_memory_equal(updates_player_pvs(level, 1), fresh, visibility_row_size(level->info.bsp));
    trial->finds += !visibility_row_has(fresh, visibility_leaf_at(level->info.bsp, player->origin));
    player->view_ofs = usual;
}

static void try_in_a_crowd(void (*check)(Trial *))
{
    Trial trial = {server_fixture_create(SERVER_FIXTURE_STAND_IN), .random = {11}};
    server_fixture_write(trial.fixture, "progs.dat",
                         test_read_file(TEST_PROGS_DIR "/probe.dat", &trial.fixture->temp.arena));
    server_fixture_console(trial.fixture, "temp1 5");
    server_fixture_console(trial.fixture, "saved1 100000");
    server_fixture_start(trial.fixture, "start", SERVER_NEW_GAME);
    server_fixture_join(trial.fixture);
    trial.level = trial.fixture->server->level;
    for (int tick = 0; tick < TICKS; tick++) {
        server_fixture_tick(trial.fixture, 1);
        for (int i = 0; i < TRIES_PER_TICK; i++)
            check(&trial);
    }
    assert_true(trial.finds > TICKS);
    server_fixture_destroy(trial.fixture);
}

static void sweeps_match_a_recursive_trace_of_everything_near(void **state)
{
    try_in_a_crowd(check_sweep);
    try_in_a_crowd(check_sweep_in_a_throng);
}

static void findradius_chains_what_a_full_search_does_in_its_order(void **state)
{
    try_in_a_crowd(check_findradius);
}

static void a_pushers_candidates_miss_nothing_in_reach_and_no_rider(void **state)
{
    try_in_a_crowd(check_pushers_candidates);
}

static void remembered_leafs_and_contents_match_fresh_ones(void **state)
{
    try_in_a_crowd(check_remembered_leafs_and_contents);
}

static void a_players_remembered_sight_matches_a_fresh_one(void **state)
{
    try_in_a_crowd(check_remembered_sight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_match_a_recursive_trace_of_everything_near),
        cmocka_unit_test(findradius_chains_what_a_full_search_does_in_its_order),
        cmocka_unit_test(a_pushers_candidates_miss_nothing_in_reach_and_no_rider),
        cmocka_unit_test(remembered_leafs_and_contents_match_fresh_ones),
        cmocka_unit_test(a_players_remembered_sight_matches_a_fresh_one),
    };
    return RUN_TESTS(tests);
}
