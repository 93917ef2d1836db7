/* Each kind of watched file is rewritten under a running game, whole and then cut short. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/files/disk.h"
#include "engine/server/player_position.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/pictures/picture_fixture.h"

#include <string.h>

#define START "{ classname worldspawn } { classname info_player_start origin \"0 0 -22\" }"
#define TORCH "{ classname light_torch_small_walltorch origin \"64 8 -16\" }"
#define PANE ((Box){vec3(64, -32, -32), vec3(72, 32, 32)})

static const double a_second = 1;

static void enter(PictureFixture *fixture, const char *entities)
{
    headless_start(&fixture->game, temp_path(&fixture->game.user, "game"),
                   (const char *[]){"-watch", "-window", "-width", "320", "-height", "200", "-nosound", NULL});
    picture_fixture_enter(fixture, "", entities);
    picture_fixture_look(fixture, "setpos -20 8 -30 0 0 0", a_second);
}

static Bytes read_back(PictureFixture *fixture, const char *name)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, "game/id1", name);
    return temp_read(&fixture->game.user, path);
}

static void delete_file(PictureFixture *fixture, const char *name)
{
    char path[PATH_SIZE];
    Error error;
    path_join(path, sizeof path, "game/id1", name);
    assert_ok(disk_remove(temp_path(&fixture->game.user, path), &error), error);
}

static void assert_player_stayed(const PictureFixture *fixture)
{
    assert_int_equal(client_phase(fixture->game.host->client), CLIENT_IN_GAME);
    assert_vec3_near(fixture->game.host->screen.scene.views.items[0].origin, vec3(-20, 8, -8), 0.2);
}

static void wait_for_reload(PictureFixture *fixture)
{
    captured_free(&fixture->game.log);
    picture_fixture_look(fixture, "", a_second - fixture->game.frame_seconds);
    assert_int_equal(fixture->game.log.errors, 0);
    assert_player_stayed(fixture);
}

/* The last frame again, without the interface. */
static const uint8_t *bare_picture(PictureFixture *fixture)
{
    Scene scene = fixture->game.host->screen.scene;
    scene.overlay = (DrawList){0};
    uint8_t *pixels = arena_alloc(&fixture->arena, 1, sizeof fixture->pixels);
    fixture->window.renderer->draw(fixture->window.renderer, &scene);
    fixture->window.renderer->read_frame(fixture->window.renderer, pixels);
    return pixels;
}

static void assert_refused(PictureFixture *fixture, const char *name, Bytes bytes)
{
    const uint8_t *before = bare_picture(fixture);
    const double time = server_time(fixture->game.host->server);
    captured_free(&fixture->game.log);
    picture_fixture_write(fixture, name, bytes);
    picture_fixture_look(fixture, "", a_second);
    char message[NAME_SIZE];
    text_format(message, sizeof message, "Not reloaded: %s", name);
    assert_contains(captured_text(&fixture->game.log), message);
    assert_int_equal(fixture->game.log.errors, 1);
    assert_true(server_time(fixture->game.host->server) > time + 0.9);
    assert_memory_equal(bare_picture(fixture), before, sizeof fixture->pixels);
    assert_memory_not_equal(fixture->pixels, before, sizeof fixture->pixels); /* the error's panel */
}

static void assert_refused_cut_short(PictureFixture *fixture, const char *name)
{
    const Bytes whole = read_back(fixture, name);
    assert_refused(fixture, name, (Bytes){whole.data, whole.size / 2});
    assert_refused(fixture, name, (Bytes){whole.data, 0});
}

static void add_pane(PictureFixture *fixture, uint8_t colour)
{
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SOLID, picture_fixture_surface(fixture, "pane", colour));
}

static void a_rebuilt_map_appears_round_the_player(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    host_input(fixture->game.host, &(InputEvent){.kind = INPUT_LOOK, .x = 7, .y = 3});
    picture_fixture_look(fixture, "god", 0.1);
    const Vec3 aim = fixture->game.host->screen.scene.views.items[0].angles;
    assert_true(aim.y != 0);
    assert_ahead(fixture, 100, 100, 100);

    add_pane(fixture, INDEX_RED);
    const Bytes file = bsp_builder_bytes(&fixture->map);
    picture_fixture_write(fixture, "maps/room.bsp", file);
    wait_for_reload(fixture);
    assert_ahead(fixture, 255, 0, 0);
    assert_vec3_near(fixture->game.host->screen.scene.views.items[0].angles, aim, 0);
    assert_int_not_equal(player_position_of(fixture->game.host->server).cheats, 0);

    assert_refused_cut_short(fixture, "maps/room.bsp");
    assert_refused(fixture, "maps/room.bsp", (Bytes){file.data, file.size - 8}); /* in its BSPX lumps */
    picture_fixture_write(fixture, "maps/room.bsp", file);
    wait_for_reload(fixture);
    assert_ahead(fixture, 255, 0, 0);
}

static void a_player_who_is_built_over_can_fly_out(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    picture_fixture_look(fixture, "setpos 0 0 -22; noclip", 0.2);
    bsp_builder_box(&fixture->map, (Box){vec3(-8, -8, -40), vec3(8, 8, -20)}, CONTENTS_SOLID, fixture->wall);
    picture_fixture_write(fixture, "maps/room.bsp", bsp_builder_bytes(&fixture->map));
    picture_fixture_look(fixture, "", a_second);
    assert_contains(captured_text(&fixture->game.log), "Something solid is where you stood");
    assert_true(player_position_of(fixture->game.host->server).flight != 0);
}

static void write_lit(PictureFixture *fixture, const uint8_t colour[3])
{
    Writer file = {0};
    writer_put(&file, "QLIT\1\0\0\0", 8);
    for (size_t i = bsp_builder_model(&fixture->map)->bsp->luxel_count; i > 0; i--)
        writer_put(&file, colour, 3);
    picture_fixture_write(fixture, "maps/room.lit", writer_bytes(&file));
    writer_free(&file);
}

static void a_lit_file_relights_walls_and_models_while_the_game_goes_on(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/player.mdl", PICTURE_FIXTURE_CUBE, 50);
    enter(fixture, "{ classname probe model progs/player.mdl origin \"64 0 0\" }");
    const double time = server_time(fixture->game.host->server);
    write_lit(fixture, (const uint8_t[]){124, 0, 0});
    wait_for_reload(fixture);
    assert_shown(fixture, 64, 20, 100, 0, 0);
    write_lit(fixture, (const uint8_t[]){0, 124, 0});
    wait_for_reload(fixture);
    assert_shown(fixture, 64, 20, 0, 100, 0);
    assert_true(picture_fixture_pixel(fixture, 64, 64).x < 3 && picture_fixture_pixel(fixture, 64, 64).y > 50);
    assert_true(server_time(fixture->game.host->server) > time + 1.8); /* two waits of 0.95, in whole ticks */

    assert_refused_cut_short(fixture, "maps/room.lit");
    delete_file(fixture, "maps/room.lit");
    wait_for_reload(fixture);
    assert_shown(fixture, 64, 20, 100, 100, 100);
}

static void a_lit_file_that_comes_before_its_map_waits_for_it(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    add_pane(fixture, INDEX_WHITE);
    write_lit(fixture, (const uint8_t[]){0, 0, 124});
    assert_refused(fixture, "maps/room.lit", read_back(fixture, "maps/room.lit"));
    picture_fixture_write(fixture, "maps/room.bsp", bsp_builder_bytes(&fixture->map));
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 0, 255);
}

static void an_ent_file_peoples_the_map_afresh(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    enter(fixture, "");
    picture_fixture_write(fixture, "maps/room.ent", bytes_of_text(START TORCH));
    wait_for_reload(fixture);
    assert_ahead(fixture, 255, 255, 0);
    assert_refused_cut_short(fixture, "maps/room.ent");
    assert_refused(fixture, "maps/room.ent", bytes_of_text(START "{ classname probe_fault }"));
}

static void a_texture_appears_and_outlasts_a_faulty_version(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    assert_refused(fixture, "textures/wall.png", bytes_of_text("\x89PNG"));
    picture_fixture_write_image(fixture, "textures/wall.png", 200, 0, 0);
    wait_for_reload(fixture);
    assert_ahead(fixture, 200, 0, 0);
    picture_fixture_write_image(fixture, "textures/wall.png", 0, 0, 200);
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 0, 200);
    assert_refused_cut_short(fixture, "textures/wall.png");

    /* All textures are read again for this one. */
    picture_fixture_write_image(fixture, "textures/wall_glow.tga", 0, 50, 0);
    wait_for_reload(fixture);
    assert_shown(fixture, 20, 64, 0, 50, 200);
}

static void a_skybox_and_a_picture_of_the_interface_follow_their_files(void **state)
{
    PictureFixture *fixture = *state;
    bsp_builder_box(&fixture->map, PANE, CONTENTS_SKY, picture_fixture_surface(fixture, "sky", 1));
    picture_fixture_write_image(fixture, "gfx/env/daytrt.png", 200, 0, 0);
    picture_fixture_write_image(fixture, "gfx/pause.png", 0, 200, 200);
    enter(fixture, "");
    picture_fixture_look(fixture, "sky dayt; pause", 0.1);
    picture_fixture_write_image(fixture, "gfx/env/daytrt.png", 0, 200, 0);
    picture_fixture_write_image(fixture, "gfx/pause.png", 200, 0, 200);
    wait_for_reload(fixture);
    assert_shown(fixture, 80, 70, 0, 200, 0);
    assert_true(picture_fixture_count(fixture, vec3(200, 0, 200), 3) > 0);
    assert_int_equal(picture_fixture_count(fixture, vec3(0, 200, 200), 3), 0);
}

static void a_model_and_its_stand_in_and_skin_are_exchanged_in_place(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, TORCH);
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    wait_for_reload(fixture);
    assert_ahead(fixture, 255, 255, 0);
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_CYAN);
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 255, 255);
    assert_refused_cut_short(fixture, "progs/flame.mdl");

    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_CYAN);
    const IqmBuilder tube = iqm_builder_tube(4, 64, 16, &fixture->arena);
    picture_fixture_write(fixture, "progs/flame.iqm", iqm_builder_bytes(&tube, &fixture->arena));
    picture_fixture_write_image(fixture, "progs/tube.png", 0, 0, 0);
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 0, 0);
    picture_fixture_write_image(fixture, "progs/tube_glow.png", 0, 200, 0);
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 200, 0);
    assert_refused_cut_short(fixture, "progs/flame.iqm");
}

static void the_viewer_follows_its_model(void **state)
{
    PictureFixture *fixture = *state;
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_YELLOW);
    enter(fixture, "");
    picture_fixture_look(fixture, "disconnect; viewmodel flame.mdl", a_second);
    assert_true(picture_fixture_pixel(fixture, 64, 64).x > 50);
    picture_fixture_write_model(fixture, "progs/flame.mdl", PICTURE_FIXTURE_CUBE, INDEX_BRIGHT_CYAN);
    picture_fixture_look(fixture, "", a_second);
    assert_true(picture_fixture_pixel(fixture, 64, 64).x < 3 && picture_fixture_pixel(fixture, 64, 64).z > 50);
}

static void a_shader_takes_the_place_of_the_built_in_one(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    picture_fixture_write(fixture, "glsl/Brush.frag",
                          bytes_of_text("\xEF\xBB\xBF#include \"output.glsl\"\r\n#include \"paint.glsl\"\r\n"
                                        "void main() { emit_opaque(PAINT); }\r\n"));
    picture_fixture_write(fixture, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT = vec3(1.0, 0.0, 1.0);"));
    wait_for_reload(fixture);
    assert_ahead(fixture, 255, 0, 255);
    const Bytes whole = read_back(fixture, "glsl/Brush.frag");
    assert_refused_cut_short(fixture, "glsl/Brush.frag");
    picture_fixture_write(fixture, "glsl/Brush.frag", whole);
    picture_fixture_write(fixture, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT = vec3(0.0, 1.0, 0.0);"));
    wait_for_reload(fixture);
    assert_ahead(fixture, 0, 255, 0);
    assert_refused_cut_short(fixture, "glsl/paint.glsl");
    assert_refused(fixture, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT ="));
    assert_contains(captured_text(&fixture->game.log), "file 3 is paint.glsl");

    delete_file(fixture, "glsl/paint.glsl");
    delete_file(fixture, "glsl/Brush.frag");
    wait_for_reload(fixture);
    assert_ahead(fixture, 100, 100, 100);
}

/* Our game code, with a darker style 0 than its "m". */
static Bytes dimmed_progs(PictureFixture *fixture, char level)
{
    const Bytes progs = temp_read(&fixture->game.user, "id1/progs.dat");
    uint8_t *copy = arena_copy(&fixture->arena, progs.data, progs.size);
    const size_t strings = copy[40] | copy[41] << 8 | copy[42] << 16;
    size_t at = strings;
    while (at + 3 < progs.size && memcmp(copy + at, "\0m\0", 3) != 0)
        at++;
    copy[at + 1] = (uint8_t)level;
    return (Bytes){copy, progs.size};
}

static void game_code_restarts_the_map_where_the_player_stood_even_after_a_fault(void **state)
{
    PictureFixture *fixture = *state;
    const Bytes half = dimmed_progs(fixture, 'g'), quarter = dimmed_progs(fixture, 'd');
    picture_fixture_write(fixture, "progs.dat", dimmed_progs(fixture, 'm'));
    Error error;
    assert_ok(disk_remove(temp_path(&fixture->game.user, "id1/progs.dat"), &error), error);
    enter(fixture, "");
    picture_fixture_write(fixture, "progs.dat", half);
    wait_for_reload(fixture);
    assert_ahead(fixture, 50, 50, 50);
    assert_refused_cut_short(fixture, "progs.dat");

    picture_fixture_look(fixture, "impulse 100", a_second);
    assert_false(server_active(fixture->game.host->server));
    picture_fixture_write(fixture, "progs.dat", quarter);
    wait_for_reload(fixture);
    assert_ahead(fixture, 25, 25, 25);

    picture_fixture_look(fixture, "disconnect", 0.1);
    picture_fixture_write(fixture, "progs.dat", half);
    picture_fixture_look(fixture, "", a_second);
    assert_false(server_active(fixture->game.host->server));
}

static void other_files_and_other_runs_reload_nothing(void **state)
{
    PictureFixture *fixture = *state;
    enter(fixture, "");
    picture_fixture_write(fixture, "maps/other.bsp", bytes_of_text("half a map"));
    picture_fixture_look(fixture, "screenshot; save slot", 0);
    wait_for_reload(fixture);
    assert_null(strstr(captured_text(&fixture->game.log), "Reloaded"));

    headless_stop(&fixture->game);
    SDL_GL_LoadLibrary(NULL);
    window_close(&fixture->window);
    picture_fixture_enter(fixture, "", "");
    picture_fixture_write_image(fixture, "textures/wall.png", 200, 0, 0);
    picture_fixture_look(fixture, "", a_second);
    assert_ahead(fixture, 100, 100, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(a_rebuilt_map_appears_round_the_player),
        PICTURE_FIXTURE_TEST(a_player_who_is_built_over_can_fly_out),
        PICTURE_FIXTURE_TEST(a_lit_file_relights_walls_and_models_while_the_game_goes_on),
        PICTURE_FIXTURE_TEST(a_lit_file_that_comes_before_its_map_waits_for_it),
        PICTURE_FIXTURE_TEST(an_ent_file_peoples_the_map_afresh),
        PICTURE_FIXTURE_TEST(a_texture_appears_and_outlasts_a_faulty_version),
        PICTURE_FIXTURE_TEST(a_skybox_and_a_picture_of_the_interface_follow_their_files),
        PICTURE_FIXTURE_TEST(a_model_and_its_stand_in_and_skin_are_exchanged_in_place),
        PICTURE_FIXTURE_TEST(the_viewer_follows_its_model),
        PICTURE_FIXTURE_TEST(a_shader_takes_the_place_of_the_built_in_one),
        PICTURE_FIXTURE_TEST(game_code_restarts_the_map_where_the_player_stood_even_after_a_fault),
        PICTURE_FIXTURE_TEST(other_files_and_other_runs_reload_nothing),
    };
    return RUN_TESTS(tests);
}
