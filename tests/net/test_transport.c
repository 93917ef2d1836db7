#include "engine/net/demo.h"
#include "engine/net/link.h"
#include "tests/support/test.h"

static void expect_message(Link *link, const char *text)
{
    Bytes message;
    assert_int_equal(link->receive(link, &message), LINK_MESSAGE);
    assert_int_equal(message.size, strlen(text));
    assert_memory_equal(message.data, text, message.size);
}

static void a_closed_end_still_delivers_what_it_sent_in_order(void **state)
{
    Link *near_end, *far_end;
    Bytes message;
    assert_true(link_create_pair(&near_end, &far_end));
    assert_int_equal(far_end->receive(far_end, &message), LINK_IDLE);
    assert_true(near_end->send(near_end, LINK_RELIABLE, bytes_of_text("one")));
    assert_true(near_end->send(near_end, LINK_UNRELIABLE, bytes_of_text("two")));
    expect_message(far_end, "one");
    assert_true(near_end->send(near_end, LINK_RELIABLE, bytes_of_text("three")));
    near_end->close(near_end);

    expect_message(far_end, "two");
    expect_message(far_end, "three");
    assert_int_equal(far_end->receive(far_end, &message), LINK_CLOSED);
    assert_false(far_end->send(far_end, LINK_RELIABLE, bytes_of_text("anyone?")));
    far_end->close(far_end);
}

static void a_message_being_read_survives_later_sends(void **state)
{
    Link *near_end, *far_end;
    Bytes message;
    assert_true(link_create_pair(&near_end, &far_end));
    assert_true(near_end->send(near_end, LINK_RELIABLE, bytes_of_text("first")));
    assert_int_equal(far_end->receive(far_end, &message), LINK_MESSAGE);
    for (int i = 0; i < 1000; i++)
        assert_true(near_end->send(near_end, LINK_RELIABLE, bytes_of_text("many more")));
    assert_memory_equal(message.data, "first", 5);
    near_end->close(near_end);
    far_end->close(far_end);
}

static void a_demo_is_a_track_and_then_blocks(void **state)
{
    static const char expected[] = "-1\n\2\0\0\0\0\0\0\0\0\0\x80\x3F\0\0\0\0ab";
    Writer out = {0};
    demo_write_header(&out, DEMO_NO_TRACK);
    demo_write_block(&out, &(DemoBlock){{{0, 1, 0}}, bytes_of_text("ab")});
    assert_int_equal(out.size, sizeof expected - 1);
    assert_memory_equal(out.data, expected, out.size);

    Demo demo;
    DemoBlock block;
    Error error;
    DemoWindow window = demo_window_over(writer_bytes(&out));
    assert_ok(demo_open(&window, &demo, &error) && demo_read_block(&demo, &block, &error), error);
    assert_true(demo.track == -1 && block.view_angles.y == 1 && block.message.size == 2 && demo_at_end(&demo));

    window = demo_window_over((Bytes){out.data, out.size - 1});
    assert_ok(demo_open(&window, &demo, &error), error);
    assert_false(demo_read_block(&demo, &block, &error));
    assert_contains(error.text, "cut off");
    writer_free(&out);
}

static void only_a_line_with_a_number_opens_a_demo(void **state)
{
    Demo demo;
    Error error;
    DemoWindow window = demo_window_over(bytes_of_text("12\r\n"));
    assert_ok(demo_open(&window, &demo, &error), error);
    assert_int_equal(demo.track, 12);
    static const char *const others[] = {"", "4", "PACK\n", "11111111111111111111111111\n"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        window = demo_window_over(bytes_of_text(others[i]));
        assert_false(demo_open(&window, &demo, &error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_end_still_delivers_what_it_sent_in_order),
        cmocka_unit_test(a_message_being_read_survives_later_sends),
        cmocka_unit_test(a_demo_is_a_track_and_then_blocks),
        cmocka_unit_test(only_a_line_with_a_number_opens_a_demo),
    };
    return RUN_TESTS(tests);
}
