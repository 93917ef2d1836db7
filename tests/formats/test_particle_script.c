/* FTEQW's particle scripts. What the settings mean is from its specs/particles.txt, and from QuakeSpasm-Spiked. */
#include "engine/base/reader.h"
#include "engine/formats/particle_script.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct {
    EffectInfo info;
    ParticleScripts scripts;
    CapturedLog said;
    Error error;
} Parsed;

static int set_up(void **state)
{
    return (*state = calloc(1, sizeof(Parsed))) == NULL;
}

static int tear_down(void **state)
{
    Parsed *parsed = *state;
    particle_scripts_free(&parsed->scripts);
    effectinfo_free(&parsed->info);
    captured_free(&parsed->said);
    free(parsed);
    return 0;
}

static bool parse(Parsed *parsed, const char *space, bool yields, const char *text)
{
    const Palette palette = {.colours[7] = {255, 0, 51}};
    const Log log = captured_log(&parsed->said);
    const size_t first_new = parsed->info.layers.count;
    return particle_scripts_parse(&(ScriptFile){"fx.cfg", bytes_of_text(text), space, yields, &palette, &log},
                                  &parsed->scripts, &parsed->info, &parsed->error) &&
           particle_scripts_link(&parsed->info, first_new, &log, &parsed->error);
}

static const EffectLayer *find(const Parsed *parsed, const char *name)
{
    const uint32_t layer = particle_scripts_find(&parsed->scripts, &parsed->info, name);
    assert_int_not_equal(layer, 0);
    return &parsed->info.layers.items[layer];
}

#define assert_range(range, low, high) assert_vec3_near(vec3((range).from, (range).to, 0), vec3(low, high, 0), 1e-4f)

static void settings_reach_a_layer_in_its_own_units(void **state)
{
    Parsed *parsed = *state;
    assert_true(parse(
        parsed, "fx", false,
        "\xEF\xBB\xBFr_part a // note\r\n{\r\n\ttype texturedspark\r\nscale 4 6\nscaledelta 2\nalpha 0.5\ndie 2 1\n"
        "rgb 255 51 0\nbluerand 102\nrandomvel 10 20 60\nfriction 1 3\ngravity 400\nstretchfactor -40\n"
        "tcoords 0 64 32 128 256 3 0.25\nspawnmode spiral 64 90\nstep 4\nblend add\nunderwater lava\n}\n"
        "r_part b {\ntexture x\nalpha 1\nalphadelta -2\ndie 1\natlas 4 5 7\nrampmode lerp\nrampindex 7 0.5 8\n}\n"));
    const EffectLayer *a = find(parsed, "a"), *b = find(parsed, "fx.B");
    assert_true(a->shape == LAYER_SPARK && a->blend == LAYER_ADDS && a->script.spawn == SPAWN_SPIRAL);
    assert_range(a->size, 2, 3);
    assert_range(a->life, 1, 2);
    assert_range(a->cells, 0, 3);
    assert_vec3_near(vec3(a->growth, a->alpha.start.from, a->alpha.fade), vec3(1, 128, 64), 0);
    assert_vec3_near(vec3_add(a->colours[0], a->script.colour_spread), vec3(1, 0.2f, 0.4f), 1e-6f);
    assert_vec3_near(a->velocity_jitter, vec3(10, 10, 20), 0);
    assert_vec3_near(a->velocity_offset, vec3(0, 0, 40), 0);
    assert_vec3_near(a->script.friction, vec3(1, 1, 3), 0);
    assert_vec3_near(vec3(a->script.fall, a->script.least_length, a->trail_spacing), vec3(400, 40, 4), 0);
    assert_vec3_near(vec3(a->script.cell.top, a->script.cell.right, a->script.cell_stride), vec3(0.25f, 0.125f, 0.25f),
                     0);
    assert_int_equal(a->script.barred, IN_ANYTHING & ~IN_LAVA);
    assert_vec3_near(vec3(b->script.cell.left, b->script.cell.top, b->cells.to), vec3(0.25f, 0.25f, 3), 0);
    assert_vec3_near(parsed->info.ramp_stops.items[b->script.first_stop].colour, vec3(1, 0, 0.2f), 1e-6f);
    assert_near(parsed->info.ramp_stops.items[b->script.first_stop].alpha, 128, 0);
    assert_int_equal(parsed->said.warnings, 0);
}

static void a_semicolon_ends_a_setting_unless_it_is_quoted(void **state)
{
    Parsed *parsed = *state;
    assert_true(
        parse(parsed, "fx", false, "r_part a\n{\ncount 3;\ntexture \"x;y\"; gravity 50;die 2 // ;count 9\n}\n"));
    assert_int_equal(parsed->said.warnings, 0);
    const EffectLayer *a = find(parsed, "a");
    assert_vec3_near(vec3(a->count, a->script.fall, a->life.to), vec3(3, 50, 2), 0);
    assert_string_equal(parsed->scripts.images.items[a->script.texture].name, "x;y");
}

static void names_have_spaces_and_chains_and_the_players_choice_wins(void **state)
{
    Parsed *parsed = *state;
    assert_true(
        parse(parsed, "mine", false,
              "r_part weather.rain\n{\ncount 1\n}\nr_part t_rocket\n{\ncount 9\n}\nr_part +t_rocket\n{\ncount 9\n}\n"
              "r_part t_rocket\n{\ncount 2\n}\nr_part +TR_ROCKET\n{\ncount 3\nassoc later\n}\nr_part later\n{\ncount "
              "4\n}\n"));
    assert_true(parse(parsed, "weather", true, "r_part rain\n{\ncount 5\n}\nr_part later\n{\ncount 6\n}\n"));
    assert_near(find(parsed, "weather.rain")->count, 1, 0);
    assert_near(find(parsed, "later")->count, 4, 0);
    assert_near(find(parsed, "weather.later")->count, 6, 0);
    assert_int_equal(particle_scripts_find(&parsed->scripts, &parsed->info, "mine.rain"), 0);
    const EffectLayer *layer = find(parsed, "TR_ROCKET");
    for (int count = 2; count <= 4; count++, layer = &parsed->info.layers.items[layer->next]) {
        assert_near(layer->count, count, 0);
        assert_int_equal(layer->next == 0, count == 4);
    }
}

static void children_are_counted_for_each_particle(void **state)
{
    Parsed *parsed = *state;
    assert_true(
        parse(parsed, "fx", false,
              "r_part drop\n{\ndie 2\ncliptype splash\nclipcount 5\nemit mist\nemitstart 1\nemitinterval 0.25\n}\n"
              "r_part splash\n{\ncount 10\ndie 1\n}\nr_part mist\n{\ncount 3\ndie 1\ncliptype mist\n}\n"));
    const LayerScript *drop = &find(parsed, "drop")->script;
    const LayerChild *children = &parsed->info.children.items[drop->first_child];
    assert_int_equal(drop->child_count, 2);
    assert_true(children[0].trigger == CHILD_ON_HIT && children[0].events == 1 && children[0].each == 5);
    assert_true(children[1].trigger == CHILD_AT_TIMES && children[1].events == 4 && children[1].each == 3);
    assert_near(find(parsed, "mist")->bounce, 0.8, 1e-6);
}

static void what_is_amiss_or_cannot_be_shown_is_said_once_with_its_line(void **state)
{
    Parsed *parsed = *state;
    assert_true(parse(parsed, "fx", false,
                      "r_part a\n{\nmodel a.mdl\nmodel b.mdl\nshader\n{\nmap x\n}\nsparkle 1\ncount 7 x\n}\n"
                      "r_part b\n{\nemit nothing\n}\nr_part c\n{\nassoc c\n}\nr_part d\n{\ndie 9\ncount 9\nemit d\n}\n"
                      "r_effect progs/player.mdl a\nquit\nr_part e\nr_part f\n{\n"));
    const char *const expected[] = {":3: model is not",
                                    ":5: shader is not",
                                    ":9: there is no setting",
                                    ":10: \"x\" is not",
                                    ":12: there is no effect \"fx.nothing\"",
                                    ":16: only the first",
                                    ":20: a particle gives off",
                                    ":26: progs/player.mdl may not",
                                    ":27: a particle script cannot run",
                                    ":28: a block in braces",
                                    ":29: the block has no closing"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_contains(captured_text(&parsed->said), expected[i]);
    assert_int_equal(parsed->said.warnings, COUNT_OF(expected));
    assert_near(find(parsed, "a")->count, 7, 0);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(settings_reach_a_layer_in_its_own_units),
        TEST(a_semicolon_ends_a_setting_unless_it_is_quoted),
        TEST(names_have_spaces_and_chains_and_the_players_choice_wins),
        TEST(children_are_counted_for_each_particle),
        TEST(what_is_amiss_or_cannot_be_shown_is_said_once_with_its_line),
    };
    return RUN_TESTS(tests);
}
