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

static void enter(Showroom *room, const char *entities)
{
    headless_start(&room->game, temp_path(&room->game.user, "game"),
                   (const char *[]){"-watch", "-window", "-width", "320", "-height", "200", "-nosound", NULL});
    showroom_enter(room, "", entities);
    showroom_look(room, "setpos -20 8 -30 0 0 0", a_second);
}

static Bytes read_back(Showroom *room, const char *name)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, "game/id1", name);
    return temp_read(&room->game.user, path);
}

static void delete_file(Showroom *room, const char *name)
{
    char path[PATH_SIZE];
    Error error;
    path_join(path, sizeof path, "game/id1", name);
    assert_ok(disk_remove(temp_path(&room->game.user, path), &error), error);
}

static void assert_player_stayed(const Showroom *room)
{
    assert_int_equal(client_phase(room->game.host->client), CLIENT_IN_GAME);
    assert_vec3_near(room->game.host->scene.view.origin, vec3(-20, 8, -8), 0.2);
}

static void wait_for_reload(Showroom *room)
{
    captured_free(&room->game.log);
    showroom_look(room, "", a_second - room->game.frame_seconds);
    assert_int_equal(room->game.log.errors, 0);
    assert_player_stayed(room);
}

/* The last frame again, without the interface. */
static const uint8_t *bare_picture(Showroom *room)
{
    Scene scene = room->game.host->scene;
    scene.overlay = (DrawList){0};
    uint8_t *pixels = arena_alloc(&room->arena, 1, sizeof room->pixels);
    room->window.renderer->draw(room->window.renderer, &scene);
    room->window.renderer->read_frame(room->window.renderer, pixels);
    return pixels;
}

static void assert_refused(Showroom *room, const char *name, Bytes bytes)
{
    const uint8_t *before = bare_picture(room);
    const double time = server_time(room->game.host->server);
    captured_free(&room->game.log);
    showroom_write(room, name, bytes);
    showroom_look(room, "", a_second);
    char message[NAME_SIZE];
    text_format(message, sizeof message, "Not reloaded: %s", name);
    assert_contains(captured_text(&room->game.log), message);
    assert_int_equal(room->game.log.errors, 1);
    assert_true(server_time(room->game.host->server) > time + 0.9);
    assert_memory_equal(bare_picture(room), before, sizeof room->pixels);
    assert_memory_not_equal(room->pixels, before, sizeof room->pixels); /* the error's panel */
}

static void assert_refused_cut_short(Showroom *room, const char *name)
{
    const Bytes whole = read_back(room, name);
    assert_refused(room, name, (Bytes){whole.data, whole.size / 2});
    assert_refused(room, name, (Bytes){whole.data, 0});
}

static void add_pane(Showroom *room, uint8_t colour)
{
    bsp_builder_box(&room->map, PANE, CONTENTS_SOLID, showroom_surface(room, "pane", colour));
}

static void a_rebuilt_map_appears_round_the_player(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    host_input(room->game.host, &(InputEvent){.kind = INPUT_LOOK, .x = 7, .y = 3});
    showroom_look(room, "god", 0.1);
    const Vec3 aim = room->game.host->scene.view.angles;
    assert_true(aim.y != 0);
    assert_ahead(room, 100, 100, 100);

    add_pane(room, INDEX_RED);
    const Bytes file = bsp_builder_bytes(&room->map);
    showroom_write(room, "maps/room.bsp", file);
    wait_for_reload(room);
    assert_ahead(room, 255, 0, 0);
    assert_vec3_near(room->game.host->scene.view.angles, aim, 0);
    assert_int_not_equal(stance_of(room->game.host->server).cheats, 0);

    assert_refused_cut_short(room, "maps/room.bsp");
    assert_refused(room, "maps/room.bsp", (Bytes){file.data, file.size - 8}); /* in its BSPX lumps */
    showroom_write(room, "maps/room.bsp", file);
    wait_for_reload(room);
    assert_ahead(room, 255, 0, 0);
}

static void a_player_who_is_built_over_can_fly_out(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    showroom_look(room, "setpos 0 0 -22; noclip", 0.2);
    bsp_builder_box(&room->map, (Box){vec3(-8, -8, -40), vec3(8, 8, -20)}, CONTENTS_SOLID, room->wall);
    showroom_write(room, "maps/room.bsp", bsp_builder_bytes(&room->map));
    showroom_look(room, "", a_second);
    assert_contains(captured_text(&room->game.log), "Something solid is where you stood");
    assert_true(stance_of(room->game.host->server).flight != 0);
}

static void write_lit(Showroom *room, const uint8_t colour[3])
{
    Writer file = {0};
    writer_put(&file, "QLIT\1\0\0\0", 8);
    for (size_t i = bsp_builder_model(&room->map)->bsp->luxel_count; i > 0; i--)
        writer_put(&file, colour, 3);
    showroom_write(room, "maps/room.lit", writer_bytes(&file));
    writer_free(&file);
}

static void a_lit_file_relights_walls_and_models_while_the_game_goes_on(void **state)
{
    Showroom *room = *state;
    showroom_write_model(room, "progs/player.mdl", SHOWROOM_CUBE, 50);
    enter(room, "{ classname probe model progs/player.mdl origin \"64 0 0\" }");
    const double time = server_time(room->game.host->server);
    write_lit(room, (const uint8_t[]){124, 0, 0});
    wait_for_reload(room);
    assert_shown(room, 64, 20, 100, 0, 0);
    write_lit(room, (const uint8_t[]){0, 124, 0});
    wait_for_reload(room);
    assert_shown(room, 64, 20, 0, 100, 0);
    assert_true(showroom_pixel(room, 64, 64).x < 3 && showroom_pixel(room, 64, 64).y > 50);
    assert_true(server_time(room->game.host->server) > time + 1.8); /* two waits of 0.95, in whole ticks */

    assert_refused_cut_short(room, "maps/room.lit");
    delete_file(room, "maps/room.lit");
    wait_for_reload(room);
    assert_shown(room, 64, 20, 100, 100, 100);
}

static void a_lit_file_that_comes_before_its_map_waits_for_it(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    add_pane(room, INDEX_WHITE);
    write_lit(room, (const uint8_t[]){0, 0, 124});
    assert_refused(room, "maps/room.lit", read_back(room, "maps/room.lit"));
    showroom_write(room, "maps/room.bsp", bsp_builder_bytes(&room->map));
    wait_for_reload(room);
    assert_ahead(room, 0, 0, 255);
}

static void an_ent_file_peoples_the_map_afresh(void **state)
{
    Showroom *room = *state;
    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_YELLOW);
    enter(room, "");
    showroom_write(room, "maps/room.ent", bytes_of_text(START TORCH));
    wait_for_reload(room);
    assert_ahead(room, 255, 255, 0);
    assert_refused_cut_short(room, "maps/room.ent");
    assert_refused(room, "maps/room.ent", bytes_of_text(START "{ classname probe_fault }"));
}

static void a_texture_appears_and_outlasts_a_faulty_version(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    assert_refused(room, "textures/wall.png", bytes_of_text("\x89PNG"));
    showroom_write_image(room, "textures/wall.png", 200, 0, 0);
    wait_for_reload(room);
    assert_ahead(room, 200, 0, 0);
    showroom_write_image(room, "textures/wall.png", 0, 0, 200);
    wait_for_reload(room);
    assert_ahead(room, 0, 0, 200);
    assert_refused_cut_short(room, "textures/wall.png");

    /* All textures are read again for this one. */
    showroom_write_image(room, "textures/wall_glow.tga", 0, 50, 0);
    wait_for_reload(room);
    assert_shown(room, 20, 64, 0, 50, 200);
}

static void a_skybox_and_a_picture_of_the_interface_follow_their_files(void **state)
{
    Showroom *room = *state;
    bsp_builder_box(&room->map, PANE, CONTENTS_SKY, showroom_surface(room, "sky", 1));
    showroom_write_image(room, "gfx/env/daytrt.png", 200, 0, 0);
    showroom_write_image(room, "gfx/pause.png", 0, 200, 200);
    enter(room, "");
    showroom_look(room, "sky dayt; pause", 0.1);
    showroom_write_image(room, "gfx/env/daytrt.png", 0, 200, 0);
    showroom_write_image(room, "gfx/pause.png", 200, 0, 200);
    wait_for_reload(room);
    assert_shown(room, 80, 70, 0, 200, 0);
    assert_true(showroom_count(room, vec3(200, 0, 200), 3) > 0);
    assert_int_equal(showroom_count(room, vec3(0, 200, 200), 3), 0);
}

static void a_model_and_its_stand_in_and_skin_are_exchanged_in_place(void **state)
{
    Showroom *room = *state;
    enter(room, TORCH);
    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_YELLOW);
    wait_for_reload(room);
    assert_ahead(room, 255, 255, 0);
    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_CYAN);
    wait_for_reload(room);
    assert_ahead(room, 0, 255, 255);
    assert_refused_cut_short(room, "progs/flame.mdl");

    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_CYAN);
    const IqmBuilder tube = iqm_builder_tube(4, 64, 16, &room->arena);
    showroom_write(room, "progs/flame.iqm", iqm_builder_bytes(&tube, &room->arena));
    showroom_write_image(room, "progs/tube.png", 0, 0, 0);
    wait_for_reload(room);
    assert_ahead(room, 0, 0, 0);
    showroom_write_image(room, "progs/tube_glow.png", 0, 200, 0);
    wait_for_reload(room);
    assert_ahead(room, 0, 200, 0);
    assert_refused_cut_short(room, "progs/flame.iqm");
}

static void the_viewer_follows_its_model(void **state)
{
    Showroom *room = *state;
    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_YELLOW);
    enter(room, "");
    showroom_look(room, "disconnect; viewmodel flame.mdl", a_second);
    assert_true(showroom_pixel(room, 64, 64).x > 50);
    showroom_write_model(room, "progs/flame.mdl", SHOWROOM_CUBE, INDEX_BRIGHT_CYAN);
    showroom_look(room, "", a_second);
    assert_true(showroom_pixel(room, 64, 64).x < 3 && showroom_pixel(room, 64, 64).z > 50);
}

static void a_shader_takes_the_place_of_the_built_in_one(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    showroom_write(room, "glsl/Brush.frag",
                   bytes_of_text("\xEF\xBB\xBF#include \"output.glsl\"\r\n#include \"paint.glsl\"\r\n"
                                 "void main() { emit_opaque(PAINT); }\r\n"));
    showroom_write(room, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT = vec3(1.0, 0.0, 1.0);"));
    wait_for_reload(room);
    assert_ahead(room, 255, 0, 255);
    const Bytes whole = read_back(room, "glsl/Brush.frag");
    assert_refused_cut_short(room, "glsl/Brush.frag");
    showroom_write(room, "glsl/Brush.frag", whole);
    showroom_write(room, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT = vec3(0.0, 1.0, 0.0);"));
    wait_for_reload(room);
    assert_ahead(room, 0, 255, 0);
    assert_refused_cut_short(room, "glsl/paint.glsl");
    assert_refused(room, "glsl/paint.glsl", bytes_of_text("const vec3 PAINT ="));
    assert_contains(captured_text(&room->game.log), "file 3 is paint.glsl");

    delete_file(room, "glsl/paint.glsl");
    delete_file(room, "glsl/Brush.frag");
    wait_for_reload(room);
    assert_ahead(room, 100, 100, 100);
}

/* Our game code, with a darker style 0 than its "m". */
static Bytes dimmed_progs(Showroom *room, char level)
{
    const Bytes progs = temp_read(&room->game.user, "id1/progs.dat");
    uint8_t *copy = arena_copy(&room->arena, progs.data, progs.size);
    const size_t strings = copy[40] | copy[41] << 8 | copy[42] << 16;
    size_t at = strings;
    while (at + 3 < progs.size && memcmp(copy + at, "\0m\0", 3) != 0)
        at++;
    copy[at + 1] = (uint8_t)level;
    return (Bytes){copy, progs.size};
}

static void game_code_restarts_the_map_where_the_player_stood_even_after_a_fault(void **state)
{
    Showroom *room = *state;
    const Bytes half = dimmed_progs(room, 'g'), quarter = dimmed_progs(room, 'd');
    showroom_write(room, "progs.dat", dimmed_progs(room, 'm'));
    Error error;
    assert_ok(disk_remove(temp_path(&room->game.user, "id1/progs.dat"), &error), error);
    enter(room, "");
    showroom_write(room, "progs.dat", half);
    wait_for_reload(room);
    assert_ahead(room, 50, 50, 50);
    assert_refused_cut_short(room, "progs.dat");

    showroom_look(room, "impulse 100", a_second);
    assert_false(server_active(room->game.host->server));
    showroom_write(room, "progs.dat", quarter);
    wait_for_reload(room);
    assert_ahead(room, 25, 25, 25);

    showroom_look(room, "disconnect", 0.1);
    showroom_write(room, "progs.dat", half);
    showroom_look(room, "", a_second);
    assert_false(server_active(room->game.host->server));
}

static void other_files_and_other_runs_reload_nothing(void **state)
{
    Showroom *room = *state;
    enter(room, "");
    showroom_write(room, "maps/other.bsp", bytes_of_text("half a map"));
    showroom_look(room, "screenshot; save slot", 0);
    wait_for_reload(room);
    assert_null(strstr(captured_text(&room->game.log), "Reloaded"));

    headless_stop(&room->game);
    SDL_GL_LoadLibrary(NULL);
    window_close(&room->window);
    showroom_enter(room, "", "");
    showroom_write_image(room, "textures/wall.png", 200, 0, 0);
    showroom_look(room, "", a_second);
    assert_ahead(room, 100, 100, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHOWROOM_TEST(a_rebuilt_map_appears_round_the_player),
        SHOWROOM_TEST(a_player_who_is_built_over_can_fly_out),
        SHOWROOM_TEST(a_lit_file_relights_walls_and_models_while_the_game_goes_on),
        SHOWROOM_TEST(a_lit_file_that_comes_before_its_map_waits_for_it),
        SHOWROOM_TEST(an_ent_file_peoples_the_map_afresh),
        SHOWROOM_TEST(a_texture_appears_and_outlasts_a_faulty_version),
        SHOWROOM_TEST(a_skybox_and_a_picture_of_the_interface_follow_their_files),
        SHOWROOM_TEST(a_model_and_its_stand_in_and_skin_are_exchanged_in_place),
        SHOWROOM_TEST(the_viewer_follows_its_model),
        SHOWROOM_TEST(a_shader_takes_the_place_of_the_built_in_one),
        SHOWROOM_TEST(game_code_restarts_the_map_where_the_player_stood_even_after_a_fault),
        SHOWROOM_TEST(other_files_and_other_runs_reload_nothing),
    };
    return RUN_TESTS(tests);
}
