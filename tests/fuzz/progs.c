/* A plan of calls, then a progs.dat and a csprogs.dat, each our own if it is left out. The last is also menu.dat.
 * The game is played and saved. Each step of the plan is a builtin's number and a random seed, 16 bits each,
 * and stands for many calls with awkward arguments, among writes of such values to the entities' fields. */
#include "engine/base/text.h"
#include "engine/csqc/program.h"
#include "engine/hud/state.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "engine/ui/menuqc/state.h"
#include "engine/ui/state.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/engine_fixture.h"

enum { STEPS = 8, CALLS_A_STEP = 24, BUILTINS = 1024, FUNCTIONS_AT = 32, FUNCTION_SIZE = 36 };
enum { CRC_AT = 4, MENU_CRC = 10020 };

typedef enum { SMALL_INTEGER, TEXT, NUMBERS, VALUE_KINDS } ValueKind;

static float pick_number(Random *random)
{
    static const float numbers[] = {-1,    0.5f,  64,    -64,    255,      256,       1023, 1024,   32768,
                                    65536, 1e10f, 3e38f, -3e38f, INFINITY, -INFINITY, NAN,  1e-40f, 0x1p31f};
    return random_below(random, 2) ? (float)random_below(random, 12) : numbers[random_below(random, COUNT_OF(numbers))];
}

static QcString pick_text(Qc *qc, Random *random)
{
    static const char *const texts[] = {ENGINE_FIXTURE_MODELS,
                                        ENGINE_FIXTURE_SOUND,
                                        "",
                                        "probe",
                                        "joint1",
                                        "bend",
                                        "a.txt",
                                        "../a",
                                        "num_0",
                                        "skill",
                                        "*99",
                                        "%s%d%v%-99.99f%*d%2$s%c%x%",
                                        "%999999999d",
                                        "%.*g %1$*2$i",
                                        "'1 2 nan'",
                                        "a \"b c\" ; {d} // e\n",
                                        "^1a^xF8",
                                        "\\a\\1\\b\\2",
                                        "$a {0}{9}",
                                        "\xFF\x80\x1B\r",
                                        "kill",
                                        "name x",
                                        "restart\n",
                                        "1e999",
                                        "*/*.?d*",
                                        "{ origin \"1 2 3\" think relay } {",
                                        "MD4",
                                        "relay"};
    char long_text[2 * QC_TEMPORARY_SIZE] = "";
    if (random_below(random, 16) == 0)
        return qc_string_allocate(qc, memset(long_text, 'a', sizeof long_text - 1 - random_below(random, 1100)));
    return qc_string_temporary(qc, texts[random_below(random, COUNT_OF(texts))]);
}

/* Three words. A small integer may be taken for an entity, a field or a function. */
static void pick_value(Qc *qc, Random *random, ValueKind kind, QcWord *words)
{
    qc_write_vector(words, vec3(pick_number(random), pick_number(random), pick_number(random)));
    if (kind == SMALL_INTEGER)
        words->bits = random_below(random, random_below(random, 4) ? qc->entity_count + 1 : qc->entity_words + 2);
    else if (kind == TEXT)
        words->string = pick_text(qc, random);
    else if (random_below(random, 32) == 0)
        words->bits = random_bits(random);
}

/* A fault is forgotten, or most steps would end at their first call. */
static void call_often(Qc *qc, size_t step, Random random)
{
    QcWord *callee = qc_global(qc, "relay_callee", PROGS_FUNCTION), *count = qc_global(qc, "relay_count", PROGS_FLOAT);
    QcWord *self = qc_global(qc, "self", PROGS_ENTITY);
    for (int call = 0; call < CALLS_A_STEP && callee && count && self; call++) {
        for (int i = 0; i < PROGS_MAX_PARAMETERS; i++) {
            char name[] = {'r', 'e', 'l', 'a', 'y', '_', (char)('0' + i), '\0'};
            QcWord *argument = qc_global(qc, name, PROGS_VECTOR);
            if (argument)
                pick_value(qc, &random, random_below(&random, VALUE_KINDS), argument);
        }
        callee->function = (QcFunction)(qc->progs->function_count - STEPS + step);
        /* Now and then it is another, so that one builtin meets the handles that the rest have made. */
        const QcFunction first = qc_find_function(qc, "fseek");
        if (first && random_below(&random, 4) == 0)
            callee->function = first + random_below(&random, (uint32_t)qc->progs->function_count - first);
        count->number = (float)random_below(&random, 8);
        self->entity = random_below(&random, qc->entity_count + (call == 0));
        qc_call(qc, qc_find_function(qc, "relay"));
        qc->faulted = false;
    }
}

/* As game code can, but for functions, where most values would only stop the game. */
static void write_fields(Qc *qc, Random *random)
{
    const Progs *progs = qc->progs;
    for (uint32_t writes = random_below(random, 16); writes > 0 && progs->field_definition_count; writes--) {
        const ProgsDefinition *field =
            &progs->field_definitions[random_below(random, (uint32_t)progs->field_definition_count)];
        const QcEntity entity = random_below(random, qc->entity_count);
        QcWord value[3];
        pick_value(qc, random,
                   field->type == PROGS_ENTITY   ? SMALL_INTEGER
                   : field->type == PROGS_STRING ? TEXT
                                                 : NUMBERS,
                   value);
        if (field->type != PROGS_FUNCTION && field->type != PROGS_VOID) {
            memcpy(qc_entity(qc, entity) + field->offset, value, progs_type_words(field->type) * sizeof *value);
            qc->written[entity] = true;
        }
    }
}

static void follow_plan(Host *host, Bytes plan)
{
    Reader in = reader_over(plan);
    CsqcProgram *program = host->hud->csqc->program;
    for (size_t step = 0; step < STEPS && reader_remaining(&in) >= 4; step++) {
        Random random = {reader_u32(&in)};
        if (server_active(host->server)) {
            write_fields(host->server->level->qc, &random);
            call_often(host->server->level->qc, step, random);
        }
        if (program) {
            const Canvas canvas = canvas_over(&program->frame.quads, NULL, 320, 200, 1);
            qcui_begin_drawing(program->ui, &canvas);
            /* Without a scene, `renderscene` would not look at what has been added. */
            program->frame.scene = game_is_running(program->game) ? &host->screen.scene : NULL;
            program->frame.scene_count = 0;
            write_fields(program->qc, &random);
            call_often(program->qc, step, random);
            qcui_pointer_look(program->ui);
            program->frame.scene = NULL;
            qcui_end_drawing(program->ui);
        }
    }
}

/* The same numbers mean other builtins here. */
static void work_menu(Host *host, Bytes plan)
{
    MenuQc *menu = host->ui->context.mod_menu;
    menuqc_toggle(menu, MENUQC_OPEN);
    const InputEvent events[] = {{INPUT_POINTER, .x = 9, .y = 9},
                                 {INPUT_KEY_DOWN, KEY_PAD_A},
                                 {INPUT_TEXT, .text = "a"},
                                 {INPUT_KEY_UP, KEY_PAD_A}};
    for (size_t i = 0; i < COUNT_OF(events); i++)
        menuqc_handle(menu, &events[i], true);
    Reader in = reader_over(plan);
    for (size_t step = 0; step < STEPS && menu->program && reader_remaining(&in) >= 4; step++) {
        Random random = {reader_u32(&in)};
        const Canvas canvas = menuqc_canvas(menu, &host->screen.scene.overlay);
        qcui_begin_drawing(menu->program->ui, &canvas);
        write_fields(menu->program->qc, &random);
        call_often(menu->program->qc, step, random);
        qcui_end_drawing(menu->program->ui);
    }
    menuqc_dismiss(menu);
}

static Bytes with_planned_builtins(Bytes progs, Bytes plan, Arena *arena)
{
    Reader header = reader_over(progs), in = reader_over(plan);
    reader_seek(&header, FUNCTIONS_AT);
    const size_t start = reader_u32(&header), count = reader_u32(&header);
    for (size_t step = 0; step < STEPS && reader_remaining(&in) >= 4; step++)
        progs =
            built_patched(progs, start + (count - STEPS + step) * FUNCTION_SIZE, 0 - reader_u32(&in) % BUILTINS, arena);
    return progs;
}

static bool run(void *state, Bytes input, Arena *arena)
{
    EngineFixture *fixture = state;
    const Bytes plan = fuzz_part(&input, arena), progs = fuzz_part(&input, arena), bar = fuzz_part(&input, arena);
    const Bytes own = with_planned_builtins(fixture->progs, plan, arena);
    Progs parsed;
    Error error;
    if ((progs.size && !progs_parse(progs, arena, &parsed, &error)) ||
        (bar.size && !progs_parse(bar, arena, &parsed, &error)))
        return false;
    engine_fixture_write(fixture, "id1/progs.dat", progs.size ? progs : own);
    if (bar.size || plan.size)
        engine_fixture_write(fixture, "id1/csprogs.dat", bar.size ? bar : own);
    if (bar.size || plan.size)
        engine_fixture_write(fixture, "id1/menu.dat", built_patched(bar.size ? bar : own, CRC_AT, MENU_CRC, arena));
    static const uint8_t one_pixel[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, [17] = 8};
    engine_fixture_write(fixture, "id1/gfx/probe.tga", (Bytes){one_pixel, sizeof one_pixel});
    engine_fixture_start(fixture, false);
    engine_fixture_run(fixture, "map yard; +forward; +attack; impulse 5", 1);
    work_menu(fixture->host, plan);
    const bool started = server_active(fixture->host->server);
    follow_plan(fixture->host, plan);
    engine_fixture_run(fixture,
                       "+showscores; bar report; do counters 3; do echo; do others; do make_effects; show polygons; "
                       "wait 2; edict 1; profile; save a; kill",
                       started ? 4 : 0);
    if (started && input.size) /* a fourth part asks for this, which doubles the time */
        engine_fixture_run(fixture, "load a", 1);
    engine_fixture_stop(fixture);
    return started;
}

/* The plans try every number in the ranges where builtins lie, served or not. */
static void seed(void *state, FuzzSeeds *seeds)
{
    static const struct {
        uint32_t first, last;
    } numbers[] = {{1, 120}, {213, 284}, {300, 357}, {400, 536}, {601, 639}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        for (uint32_t number = numbers[i].first; number <= numbers[i].last;) {
            Writer plan = {0};
            for (int step = 0; step < STEPS; step++)
                writer_u32(&plan, number++);
            FUZZ_SEED(seeds, built_keep(&plan, &seeds->arena));
        }
    }
    const Bytes none = {0}, game = test_read_file(TEST_PROGS_DIR "/game.dat", &seeds->arena);
    FUZZ_SEED(seeds, none, none, test_read_file(TEST_PROGS_DIR "/menu.dat", &seeds->arena));
    FUZZ_SEED(seeds, none, game, none, bytes_of_text("and load"));
    FUZZ_SEED(seeds, none, test_read_file(TEST_PROGS_DIR "/probe_messages.dat", &seeds->arena));
    FUZZ_SEED(seeds, none, test_read_file(TEST_PROGS_DIR "/holder.dat", &seeds->arena), none, bytes_of_text("load"));
    FUZZ_SEED(seeds, none, none, test_read_file(TEST_PROGS_DIR "/csqc.dat", &seeds->arena));
    FUZZ_SEED(seeds, none, test_read_file(TEST_PROGS_DIR "/client_server.dat", &seeds->arena),
              test_read_file(TEST_PROGS_DIR "/client_view.dat", &seeds->arena));
}

const FuzzTarget fuzz_progs = {"progs", sizeof(EngineFixture), engine_fixture_open, engine_fixture_close, seed, run};
