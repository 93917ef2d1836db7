/* Our mod (tests/quakec/mod and csqc) and our probe (probe_extensions) call every builtin and check every extension.
 * The lists are the engine's own, so this fails when one is added and left untried. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/csqc/program.h"
#include "engine/hud/hud.h"
#include "engine/scene/effectinfo_particles.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/csqc/csqc_fixture.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/host/headless.h"
#include "tests/qc/builtin_coverage.h"
#include "tests/support/test.h"

typedef struct {
    Headless game;
    BuiltinCoverage coverage;
    const char *answers; /* QuakeSpasm-Spiked's, to the probe */
} Trial;

static Level *level_of(const Trial *trial)
{
    return trial->game.host->server->level;
}

static Qc *bar_of(const Trial *trial)
{
    return hud_csqc(trial->game.host->hud)->program->qc;
}

static const char *said(Trial *trial)
{
    return captured_text(&trial->game.log);
}

static void enter(Trial *trial)
{
    headless_type(&trial->game, "map trial");
    headless_run(&trial->game, 0.3);
    builtin_coverage_attach(&trial->coverage, level_of(trial)->qc);
}

static void write_game(Headless *game)
{
    BspBuilder map = {0};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-512, -512, -24), vec3(512, 512, 256)}, CONTENTS_EMPTY, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-32, -8, 0), vec3(32, 8, 16)}, CONTENTS_SOLID, wall);
    TempFolder *user = &game->user;
    headless_use_progs(game, "mod");
    temp_write(user, "id1/maps/trial.bsp", bsp_builder_bytes(&map));
    bsp_builder_free(&map);

    const IqmBuilder tube = iqm_builder_tube(4, 64, 8, &user->arena);
    temp_write(user, "id1/progs/tube.iqm", iqm_builder_bytes(&tube, &user->arena));
    temp_write(user, "id1/progs/sign.md3", md3_builder_sign(&user->arena));
    temp_write(user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/csqc.dat", &user->arena));
    temp_write_text(user, "id1/effectinfo.txt", "effect puff\ncount 2\neffect streak\ntrailspacing 8\n");
    temp_write_text(user, "id1/particles/fire.cfg", "r_part ember\n{\ncount 5\n}\nr_part puff\n{\ncount 9\n}\n");
    temp_write_text(user, "id1/localization/loc_english.txt", "mod_found = \"Found {0}|\"\n");
}

/* In whichever program has it, with the player as `self`. */
static void call(Trial *trial, const char *name)
{
    Level *level = level_of(trial);
    Qc *qc = qc_find_function(level->qc, name) ? level->qc : bar_of(trial);
    if (!qc_find_function(qc, name))
        fail_msg("our mod has no function %s", name);
    level->globals->self = 1;
    level->globals->time = (float)level->sim.time;
    if (!qc_call(qc, qc_find_function(qc, name)))
        fail_msg("%s", qc_error(qc)->text);
}

/* Lets what the server has said arrive. */
static const Scene *look(Trial *trial, double seconds)
{
    headless_run(&trial->game, seconds);
    return &trial->game.host->screen.scene;
}

static void try_the_original_builtins(Trial *trial)
{
    const ClientState *state = client_state(trial->game.host->client);
    call(trial, "declare_stats");
    call(trial, "check_entities");
    call(trial, "check_monsters");
    assert_contains(said(trial), "a crate gives up");
    call(trial, "check_precaches");
    call(trial, "check_messages");
    const Scene *scene = look(trial, 0.1);
    const char *const heard[] = {"written|", "to all|",  "for developers|", "to one|",        "stuffed",
                                 "EDICT 0",  " sound\n", " particle\n",     " temp_entity\n", " spawnstaticsound\n"};
    for (size_t i = 0; i < COUNT_OF(heard); i++)
        assert_contains(said(trial), heard[i]);
    assert_int_equal(state->stats[STAT_TOTAL_SECRETS], 100000);
    assert_near(state->view_angles.y, 22.5, 0.01);
    assert_string_equal(state->centre_text, "centred|");
    assert_near(scene->styles[5], 0, 0);
    assert_int_equal(scene->entities.count, 1);
    assert_string_equal(scene->entities.items[0].model->name, "progs/flame2.mdl");
}

static void try_the_rereleases(Trial *trial)
{
    call(trial, "check_rerelease");
    look(trial, 0.1);
    const char *const heard[] = {"Found a key|", "Found a door|", "Found a rune|", "Found a gate|", " localsound\n"};
    for (size_t i = 0; i < COUNT_OF(heard); i++)
        assert_contains(said(trial), heard[i]);
    const ClientState *state = client_state(trial->game.host->client);
    assert_string_equal(state->centre_text, "Found a way|");
    call(trial, "check_ex_centerprint");
    look(trial, 0.1);
    assert_string_equal(state->centre_text, "Found the end|");
}

static void try_the_bar(Trial *trial)
{
    const char *const checks[] = {"CSQC_Init",   "check_builtins", "check_players",
                                  "check_cvars", "check_random",   "trace_a_little"};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        call(trial, checks[i]);
    headless_type(&trial->game, "bar report");
    assert_contains(said(trial), "mana 12.5");
    DrawList quads = {0};
    const HudFrame frame = {.width = 320, .height = 200, .state = client_state(trial->game.host->client)};
    hud_draw(trial->game.host->hud, &frame, &quads);
    array_free(&quads);
    assert_null(qc_error(bar_of(trial)));
}

/* A scene has only the bursts of its own frame. */
static void assert_effectinfo_particles(Trial *trial)
{
    enum { FRAMES = 7, HEIGHTS = 128 };
    uint32_t at_height[HEIGHTS] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        const EffectinfoParticles *shown = look(trial, trial->game.frame_seconds)->effectinfo;
        for (size_t i = 0; shown && i < shown->burst_count; i++)
            at_height[(size_t)shown->bursts[i].origin.z % HEIGHTS] += shown->bursts[i].count;
    }
    assert_int_equal(at_height[10], 2 * 3);
    assert_int_equal(at_height[20], 80 / 8);
    assert_int_equal(at_height[30], 40 / 8);
    assert_int_equal(at_height[40], 4 * 3);
    assert_int_equal(at_height[50], 7);
    assert_between(at_height[60], 2, 5);
    assert_true(at_height[70] == 5 && at_height[80] == 9 && at_height[90] == 2);
}

static void try_the_extensions(Trial *trial)
{
    Qc *qc = level_of(trial)->qc;
    for (size_t i = 0; qc_extension_name(qc, i); i++) {
        char text[NAME_SIZE];
        text_format(text, sizeof text, "|%s\n", qc_extension_name(qc, i));
        if (strstr(trial->answers, text))
            continue;
        if (strstr("|DP_EF_BLUE\n|DP_EF_NOSHADOW\n|DP_EF_RED\n|DP_ENT_COLORMOD\n", text))
            continue; /* try_the_looks has these */
        qc_parameter(qc, 0)->string = qc_string_temporary(qc, qc_extension_name(qc, i));
        call(trial, "expect_extension");
        text_format(text, sizeof text, "check_%s", qc_extension_name(qc, i));
        call(trial, text);
    }
    assert_effectinfo_particles(trial);
    const Scene *scene = look(trial, 0.6);
    if (!level_of(trial))
        fail_msg("%s", strstr(said(trial), "progs.dat: "));
    assert_near(qc_global(qc, "checks_waiting", PROGS_FLOAT)->number, 0, 0);
    assert_contains(said(trial), "You cast fire\n");
    assert_contains(said(trial), ": passed on");
    assert_int_equal(scene->lights.count, 2);
    assert_vec3_near(vec3_add(scene->lights.items[0].colour, scene->lights.items[1].colour), vec3(1.25f, 0.5f, 1.25f),
                     0);
}

static void try_the_explosion(Trial *trial)
{
    call(trial, "check_explosion");
    const Scene *scene = look(trial, trial->game.frame_seconds);
    assert_int_equal(scene->bursts.count, 1);
    assert_vec3_near(scene->bursts.items[0].origin, vec3(64, 8, 16), 0);
    assert_int_equal(scene->bursts.items[0].colour, 192);
}

static void try_the_ways_out(Trial *trial)
{
    call(trial, "leave_by_changelevel");
    headless_run(&trial->game, 0.3);
    assert_true(level_of(trial)->sim.time < 2);
    const char *const faults[][2] = {{"leave_by_error", "giving up"}, {"leave_by_break", "a break statement"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        enter(trial);
        Qc *qc = level_of(trial)->qc;
        assert_false(qc_call(qc, qc_find_function(qc, faults[i][0])));
        assert_contains(qc_error(qc)->text, faults[i][1]);
    }
}

static void write_hex(Bytes bytes, Writer *out)
{
    for (size_t i = 0; i < bytes.size; i++)
        writer_format(out, "%02x%c", bytes.data[i], i + 1 < bytes.size ? ' ' : '\n');
}

/* Takes what the function writes to all clients in protocol 666, less `head` and `tail` bytes, before it is sent. */
static void take_datagram(Trial *trial, const char *function, size_t head, size_t tail, Writer *out)
{
    Writer *datagram = &level_of(trial)->net.datagram;
    Protocol *protocol = &level_of(trial)->info.protocol;
    const Protocol own = *protocol;
    *protocol = protocol_of_version(PROTOCOL_FITZQUAKE);
    call(trial, function);
    *protocol = own;
    write_hex((Bytes){datagram->data + head, datagram->size - head - tail}, out);
    writer_clear(datagram);
}

static void try_what_only_we_answer(Trial *trial)
{
    const Scene *scene = look(trial, trial->game.frame_seconds);
    assert_int_equal(client_state(trial->game.host->client)->stats[40], 1);
    size_t faint_giants = 0;
    for (size_t i = 0; i < scene->entities.count; i++)
        faint_giants += scene->entities.items[i].scale == 2 && fabsf(scene->entities.items[i].alpha - 0.5f) < 0.01f;
    assert_int_equal(faint_giants, 1);

    Writer raw = {0};
    take_datagram(trial, "write_raw_values", 0, 0, &raw);
    assert_string_equal(writer_as_text(&raw), "61 62 00 00 c0 3f fe ff ff ff 04 03 02 01 00 00 00 00 00 00 f8 3f "
                                              "ff ff ff ff ff ff ff ff ff 01 80 80\n");
    writer_free(&raw);

    call(trial, "send_other_effects");
    scene = look(trial, trial->game.frame_seconds);
    assert_contains(said(trial), "unreliably|");
    uint32_t sprayed = 0;
    for (size_t i = 0; i < scene->bursts.count; i++)
        sprayed += scene->bursts.items[i].count < NET_PARTICLE_EXPLOSION ? scene->bursts.items[i].count : 0;
    assert_int_equal(sprayed, 21 + 8 + 5 + 4);
    /* Of the two flashes and the explosions, only the green one of 200 units and a second outlasts 0.6 seconds. */
    scene = look(trial, 0.6);
    assert_int_equal(scene->lights.count, 1);
    assert_vec3_near(scene->lights.items[0].colour, vec3(0, 1, 0), 0);
    assert_near(scene->lights.items[0].radius, 80, 6);
}

/* NULL if none has that scale. */
static const SceneEntity *marker(const Scene *scene, float scale)
{
    for (size_t i = 0; i < scene->entities.count; i++)
        if (scene->entities.items[i].scale == scale)
            return &scene->entities.items[i];
    return NULL;
}

static void try_the_looks(Trial *trial)
{
    const float breadth = tanf(radians(scene_last_view(look(trial, 0.1))->fov_x) / 2);
    call(trial, "set_looks");
    headless_type(&trial->game, "+button3; +button8");
    const Scene *scene = look(trial, 0.3);
    call(trial, "expect_buttons");
    assert_near(tanf(radians(scene_last_view(scene)->fov_x) / 2), breadth / 5, 0.01);
    for (int scale = 3; scale <= 6; scale++)
        assert_non_null(marker(scene, (float)scale));
    assert_vec3_near(marker(scene, 3)->origin, vec3(-220, -290, 70), 0.01);
    assert_vec3_near(marker(scene, 3)->angles, vec3(0, 135, 0), 0.01);
    assert_vec3_near(marker(scene, 3)->colormod, vec3(1, 0.5f, 2), 0);
    assert_vec3_near(marker(scene, 4)->origin, vec3(-220, -290, 85), 0.01);
    assert_vec3_near(marker(scene, 5)->origin, vec3_add(scene_last_view(scene)->origin, vec3(30, 0, 0)), 2.1);
    assert_true(marker(scene, 5)->flags & ENTITY_WEAPON);
    assert_null(marker(scene, 7));
    assert_near(marker(scene, 8)->angles.y, fmod(scene->time * 100, 360), 0.01);

    call(trial, "expect_effects");
    assert_true(marker(scene, 6)->flags & ENTITY_NO_SHADOW);
    assert_false(marker(scene, 3)->flags & ENTITY_NO_SHADOW);
    Vec3 glow = {0};
    for (size_t i = 0; i < scene->lights.count; i++)
        if (scene->lights.items[i].owner)
            glow = vec3_add(glow, scene->lights.items[i].colour);
    assert_vec3_near(glow, vec3(2.25f, 1.5f, 2.25f), 0); /* red, blue and white */
}

static void try_the_probe(Trial *trial)
{
    Headless *game = &trial->game;
    headless_start(game, TEST_GAME_DIR, NULL);
    headless_type_and_wait(game, "alias probe_done echo; maxplayers 3; deathmatch 1; map pool");
    headless_run(game, 0.5);
    builtin_coverage_attach(&trial->coverage, level_of(trial)->qc);
    const size_t start = strlen(said(trial));
    headless_type(game, "saved1 1");
    headless_run(game, 0.6);
    if (!level_of(trial))
        fail_msg("%s", said(trial) + start);

    Writer ours = {0};
    for (const char *line = said(trial) + start; (line = strchr(line, '|')) != NULL; line += strcspn(line, "\n"))
        writer_format(&ours, "%.*s\n", (int)strcspn(line, "\n"), line);
    take_datagram(trial, "send_effects", 1 + sizeof "<effects", sizeof "effects>", &ours);
    const char *theirs = trial->answers;
    for (const char *line = writer_as_text(&ours); *line || *theirs;) {
        const int length = (int)strcspn(line, "\n") + 1, their_length = (int)strcspn(theirs, "\n") + 1;
        if (strncmp(line, theirs, (size_t)length) != 0)
            fail_msg("we answer\n%.*sand QuakeSpasm-Spiked\n%.*s", length, line, their_length, theirs);
        line += length; // X
        theirs += length;
    }
    writer_free(&ours);
    try_what_only_we_answer(trial);
    try_the_looks(trial);
    headless_stop(game);
}

/* The test of client QuakeC calls these. */
static bool is_only_a_clients(const QcBuiltinSpec *spec)
{
    const QcBuiltinTable *table;
    for (size_t index = 0; (table = csqc_fixture_table(index)) != NULL; index++)
        for (size_t i = 0; i < table->count; i++)
            if (table->specs[i].run == spec->run)
                return true;
    return strstr(spec->name, "Polygon") || text_equal(spec->name, "drawrotpic") ||
           text_equal(spec->name, "drawline") || text_equal(spec->name, "drawcolorcodedstring");
}

static void list_what_is_lacking(const Trial *trial, const Qc *qc, Writer *lacking)
{
    assert_non_null(builtin_coverage_offered(qc, 50));
    for (size_t i = 0; builtin_coverage_offered(qc, i); i++) {
        const QcBuiltinSpec *spec = builtin_coverage_offered(qc, i);
        if (!builtin_coverage_called(&trial->coverage, spec) && !is_only_a_clients(spec))
            writer_format(lacking, "our mod never calls #%zu %s\n", spec->number, spec->name);
    }
}

static void every_builtin_and_extension_is_tried(void **state)
{
    Trial *trial = calloc(1, sizeof *trial);
    assert_non_null(trial);
    Headless *game = &trial->game;
    headless_use_progs(game, "probe_extensions");
    Arena arena = {0};
    trial->answers = (const char *)test_read_file(TEST_SOURCE_DIR "/program/quakespasm/extensions.txt", &arena).data;
    try_the_probe(trial);
    write_game(game);
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+hudstyle", "0", NULL});
    enter(trial);
    builtin_coverage_attach(&trial->coverage, bar_of(trial));
    headless_type(game, "cl_shownet 2; builtins");
    assert_contains(said(trial), "#627  sprintf");
    assert_null(strstr(said(trial), "but missing"));

    try_the_original_builtins(trial);
    try_the_rereleases(trial);
    try_the_bar(trial);
    try_the_extensions(trial);
    try_the_explosion(trial);
    try_the_ways_out(trial);

    Writer lacking = {0};
    list_what_is_lacking(trial, level_of(trial)->qc, &lacking);
    list_what_is_lacking(trial, bar_of(trial), &lacking);
    assert_string_equal(writer_as_text(&lacking), "");
    writer_free(&lacking);
    headless_destroy(game);
    arena_free(&arena);
    free(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_builtin_and_extension_is_tried)};
    return RUN_TESTS(tests);
}
