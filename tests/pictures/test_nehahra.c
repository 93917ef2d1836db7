/* A map and a demo with what is peculiar to Nehahra's. The demo is written byte by byte, as its engine would. */
#include "engine/net/demo.h"
#include "engine/net/entities.h"
#include "engine/net/messages.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/pictures/picture_fixture.h"

enum { WORLD = 1, PANE, POST, SPRITE };
enum { MIDDLE = GL_FIXTURE_MIDDLE };

static const Protocol plain = {PROTOCOL_NETQUAKE};

static void write_bytes(Writer *out, const char *bytes, size_t size)
{
    writer_put(out, bytes, size - 1);
}
#define WRITE(out, literal) write_bytes(out, literal, sizeof(literal))

static void end_block(Writer *demo, Writer *message)
{
    demo_write_block(demo, &(DemoBlock){.message = writer_bytes(message)});
    writer_clear(message);
}

static void write_signon(Writer *demo, Writer *out)
{
    net_write_server_info(out, &(ServerInfo){{250}, 1, false, "The Film"});
    WRITE(out, "maps/room.bsp\0*1\0*2\0sprites/spark.spr32\0\0\0");
    WRITE(out, "\5\1\0\31\1");
    end_block(demo, out);
    net_write_baseline(out, plain, 1, &(EntityState){.origin = vec3(0, 0, -22)});
    net_write_baseline(out, plain, 2, &(EntityState){.model = PANE});
    net_write_static(out, plain, &(EntityState){.model = POST});
    net_write_static(out, plain, &(EntityState){.model = SPRITE, .origin = vec3(64, -40, 0)});
    WRITE(out, "\31\2");
    end_block(demo, out);
    WRITE(out, "\14\0m\0\31\3");
    end_block(demo, out);
}

static void write_update(Writer *out, float time, bool long_form)
{
    writer_u8(out, SVC_TIME);
    writer_f32(out, time);
    net_write_client_data(out, plain, &(ClientData){.view_height = NET_DEFAULT_VIEW_HEIGHT, .health = 100});
    WRITE(out, "\x80\1\x81\x80\2");
    writer_f32(out, long_form ? 2 : 1);
    writer_f32(out, 0.5f);
    if (long_form)
        writer_f32(out, 0);
}

/* Two pictures, the skybox's size, a coloured explosion and a named beam, both behind the eye, and then blue fog. */
static void write_rarities(Writer *out)
{
    WRITE(out, "\43slot\0gfx/card.lmp\0\10\10\44slot\0\62\0\20");
    WRITE(out, "\27\20\0\xF0\0\0\0\0\10\0\4\0\0\0");
    WRITE(out, "\27\21progs/bolt2.mdl\0\2\0\0\xF0\0\0\0\0\0\xF1\0\0\0\0");
    WRITE(out, "\63\1");
    writer_f32(out, 50);
    WRITE(out, "\0\0\310");
}

static void write_film(PictureFixture *fixture)
{
    Writer demo = {0}, message = {0};
    demo_write_header(&demo, DEMO_NO_TRACK);
    write_signon(&demo, &message);
    for (int tenth = 0; tenth < 40; tenth++) {
        write_update(&message, 1 + (float)tenth / 10, tenth % 2);
        if (tenth == 10)
            write_rarities(&message);
        if (tenth == 20)
            WRITE(&message, "\63\0");
        end_block(&demo, &message);
    }
    picture_fixture_write(fixture, "film.dem", writer_bytes(&demo));
    writer_free(&demo);
    writer_free(&message);
}

static void the_film_shows_alpha_statics_and_fog_in_a_map_with_an_empty_texture(void **state)
{
    PictureFixture *fixture = *state;
    BuiltSurface empty = fixture->wall;
    empty.texture = bsp_builder_texture(&fixture->map, "nothing", 0, 0, NULL);
    bsp_builder_box(&fixture->map, (Box){vec3(96, -16, -96), vec3(128, 16, -64)}, CONTENTS_SOLID, empty);
    const BuiltSurface red = picture_fixture_surface(fixture, "red", INDEX_RED);
    bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, (Box){vec3(64, -8, -8), vec3(72, 8, 8)}, CONTENTS_SOLID, red);
    bsp_builder_next_model(&fixture->map);
    bsp_builder_box(&fixture->map, (Box){vec3(64, 32, -8), vec3(72, 48, 8)}, CONTENTS_SOLID, red);
    uint8_t green[8 * 8][4];
    for (size_t i = 0; i < COUNT_OF(green); i++)
        memcpy(green[i], (const uint8_t[]){0, 180, 0, 255}, 4);
    const SpriteBuilder spark = {SPRITE_PARALLEL, 8, 8, &(BuiltSpriteFrame){green[0]}, 1, .rgba = true};
    picture_fixture_write(fixture, "sprites/spark.spr32", sprite_builder_bytes(&spark, &fixture->arena));
    write_film(fixture);
    picture_fixture_enter(fixture, "", "");

    picture_fixture_look(fixture, "scr_demobar_timeout -1; playdemo film", 0.6);
    assert_shown(fixture, MIDDLE - 40, MIDDLE, 255, 0, 0);
    assert_shown(fixture, MIDDLE + 40, MIDDLE, 0, 180, 0);
    assert_ahead(fixture, 177, 50, 50);
    picture_fixture_look(fixture, "", 1);
    assert_shown(fixture, MIDDLE, 10, 0, 0, 200);
    picture_fixture_look(fixture, "", 1);
    assert_shown(fixture, MIDDLE, 10, 100, 100, 100);
    assert_ahead(fixture, 177, 50, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_FIXTURE_TEST(the_film_shows_alpha_statics_and_fog_in_a_map_with_an_empty_texture),
    };
    return RUN_TESTS(tests);
}
