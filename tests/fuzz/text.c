/* A text file, after one letter that says which: a save, a config, a map's entities and so on. The game reads it, and
 * is played for a moment. */
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/engine_fixture.h"

enum { FRAMES = 4, NAMES_A_SEED = 12 };

#define SHOW_EFFECTS "map yard; +attack; wait; showeffect probe 9; showeffect probe 1 99; wait; showeffect probe"

static const struct {
    uint8_t letter;
    const char *file, *lines;
} kinds[] = {
    {'s', "id1/a.sav", "load a; +forward; +attack; wait 2; save b; splitscreen 2"},
    {'p', "id1/a.cfg", "map yard; +forward; +attack; exec a.cfg"},
    {'g', "id1/quake.rc", "wait 2; writeconfig"},
    {'c', "sconce.cfg", "bindlist; writeconfig"},
    {'e', "id1/maps/yard.ent", "map yard; +forward; +attack; r_showbboxes 1; wait 2; save a"},
    {'l', "id1/maps/yard.pts", "map yard; pointfile"},
    {'k', "id1/progs/a.md3_0.skin", "viewmodel progs/a.md3; wait; viewskin 1"},
    {'f', "id1/effectinfo.txt", SHOW_EFFECTS},
    {'a', "id1/particles/particlefont.txt", SHOW_EFFECTS},
    {'r', "id1/particles/map_yard.cfg", SHOW_EFFECTS "; wait 3"},
    {'n', "bans.txt", "banlist; ban 10.0.0.9 a note; unban 1; ban off"},
    {'b', "id1/bindlist.lst", "menu_keys"},
};

static bool run(void *state, Bytes input, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(kinds) && input.size; i++) {
        if (input.data[0] != kinds[i].letter)
            continue;
        engine_fixture_write(state, kinds[i].file, (Bytes){input.data + 1, input.size - 1});
        engine_fixture_start(state, false);
        engine_fixture_run(state, kinds[i].lines, FRAMES);
        /* Seeds that name every command give most of them the wrong arguments, so a script's errors do not count. */
        return engine_fixture_stop(state) || kinds[i].letter == 'p';
    }
    return false;
}

static void seed_file(FuzzSeeds *seeds, char letter, Bytes file)
{
    Writer out = {0};
    writer_u8(&out, (uint8_t)letter);
    writer_put(&out, file.data, file.size);
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

typedef struct {
    FuzzSeeds *seeds;
    Writer lines;
    int count;
} Roll;

static void end_roll(Roll *roll)
{
    seed_file(roll->seeds, 'p', writer_bytes(&roll->lines));
    writer_clear(&roll->lines);
}

static void add_cvar(void *user, const Cvar *cvar)
{
    Roll *roll = user;
    writer_format(&roll->lines, "%s 2\n", cvar_name(cvar));
    if (++roll->count % (2 * NAMES_A_SEED) == 0)
        end_roll(roll);
}

static void add_command(void *user, const CommandSpec *command)
{
    Roll *roll = user;
    if (!text_equal(command->name, "quit") && !text_equal(command->name, "wait"))
        writer_format(&roll->lines, "%s 1 2 3\n%s\n", command->name, command->name);
    if (++roll->count % NAMES_A_SEED == 0)
        end_roll(roll);
}

/* From the engine's own lists, so that a new command is fuzzed without a word here. */
static void seed_every_name(EngineFixture *fixture, FuzzSeeds *seeds)
{
    Roll roll = {seeds};
    engine_fixture_start(fixture, false);
    cvar_list(fixture->host->console, add_cvar, &roll);
    command_list(fixture->host->console, add_command, &roll);
    engine_fixture_stop(fixture);
    end_roll(&roll);
    writer_free(&roll.lines);
}

static void seed(void *state, FuzzSeeds *seeds)
{
    Arena *arena = &seeds->arena;
    seed_file(seeds, 'n',
              LITERAL("# a\r\n10.0.0.0/8 # b\n[fe80::2%3]:1\n1.2.3.4/255.255.0.0\n2001:db8::/64 "
                      "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"));
    const char *config = "\xEF\xBB\xBF// a\r\nalias +a \"echo \\\"a;b\\\"; inc b 2\"; set b 1 /* c */\nbind MOUSE1 +a\n"
                         "+a; seta d \"e f\"; cycle b 1 2 3; toggle d; unbind w; wait; stuffcmds; alias; reset b";
    const char *other_settings =
        "effect probe\ntype spark\norientation oriented\ncount 9\nsizeincrease 1\nstretchfactor 2\nrotate 0 9 1 2\n"
        "originoffset 1 2 3\nvelocityoffset 1 2 3\nrelativeoriginoffset 1 2 3\nrelativevelocityoffset 1 2 3\n"
        "velocityjitter 1 2 3\nvelocitymultiplier 1\ngravity 1\nairfriction 1\nliquidfriction 4\nlightshadow 1\n"
        "staincolor 0x10 0x20\nstainsize 1 2\nstainalpha 1 2\nstainless\neffect probe\ntype bubble\nunderwater";
    seed_file(seeds, 's', engine_fixture_harvest(state, "map yard; wait 4; save a", "id1/a.sav", arena));
    seed_file(seeds, 's',
              engine_fixture_harvest(state, "maxplayers 2; coop 1; map yard; wait 4; save a", "id1/a.sav", arena));
    seed_file(seeds, 'c',
              engine_fixture_harvest(state, "bind w +forward; fov 100; seta a b; name c", "sconce.cfg", arena));
    seed_file(seeds, 'g', bytes_of_text(config));
    seed_file(seeds, 'p',
              bytes_of_text("viewmodel progs/a.iqm; viewanim bend; viewframe 1; viewer_skeleton 1; wait\n"
                            "crowd progs/player.mdl 4 2"));
    seed_file(seeds, 'p',
              bytes_of_text("record a; play " ENGINE_FIXTURE_SOUND "; setpos 1 2 3 4 5 6; give s 9; wait; stop\n"
                            "playdemo a; demoseek 1; fog 1 1 1 1 1"));
    seed_file(seeds, 'e', bytes_of_text(engine_fixture_entities()));
    seed_file(seeds, 'l', bytes_of_text("0 0 0\n1.5 2 3\n"));
    seed_file(seeds, 'k', bytes_of_text("tag_tip,\r\ntop,textures/upper.tga\n\"top\" , a // b\nbottom,common/nodraw"));
    seed_file(seeds, 'f', bytes_of_text(engine_fixture_effects()));
    seed_file(seeds, 'f', bytes_of_text(other_settings));
    seed_file(
        seeds, 'r',
        bytes_of_text("r_part probe\n{\ntexture ball\ntcoords 0 0 8 8 64 3 0.1\ncount 4 2 1\ndie 1 2\nscale 4 8\n"
                      "spawnmode telebox 1 2\nspawnorg 8 4\nrandomvel 9 1 5\ncliptype b\nemit x.c\nemitinterval 0.2\n"
                      "rampmode delta\nramp 1 2 3 1 2\nrampindexlist 1 2\nsound " ENGINE_FIXTURE_SOUND " vol=1\n}\n"
                      "r_part +probe {\ntype beam\nstep 8\nlightradius 50 90\ninwater b\nblend invmodc\n}\n"
                      "r_part b\n{\ntype decal\nscale 40\ndie 1\natlas 8 1 3\ncolorindex 5 9\nassoc x.c\n}\n"
                      "r_part namespace x\nr_part c\n{\nbounce -2\nstep 4\ndie 1\nnotunderwater lava\nshader\n{\n}\n}\n"
                      "r_trail progs/a.md3 probe\nr_effect progs/a.iqm c replace\nr_partredirect tex_wall probe\n"));
    seed_file(seeds, 'a', bytes_of_text("0 0 0 0.5 0.5 // a\n7 0.5 0.25 1 1\r\n255 1 1 0 0"));
    seed_file(seeds, 'b', bytes_of_text("- Heading\n\"impulse 20\" \"Use it\"\r\n+button3 Zoom"));
    seed_every_name(state, seeds);
}

const FuzzTarget fuzz_text = {"text", sizeof(EngineFixture), engine_fixture_open, engine_fixture_close, seed, run};
