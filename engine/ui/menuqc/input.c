/* Turns keys, the mouse and a controller into the events that a mod's menu expects. */
#include "engine/ui/menuqc/state.h"

typedef enum { EVENT_KEY_DOWN, EVENT_KEY_UP, EVENT_MOUSE_DELTA, EVENT_MOUSE_PLACE } EventType;

enum { FIRST_PRIVATE_GLYPH = 0xE000 };

static bool send(MenuQc *menu, EventType type, float x, float y)
{
    Qc *qc = menu->program->qc;
    const char *function = "Menu_InputEvent";
    const float event[] = {(float)type, x, y, 0};
    const bool is_whole = qc_find_function(qc, function);
    if (!is_whole && type > EVENT_KEY_UP)
        return false;
    if (!is_whole)
        function = type == EVENT_KEY_DOWN ? "m_keydown" : "m_keyup";
    for (uint32_t i = !is_whole; i < COUNT_OF(event); i++)
        qc_write_vector(qc_parameter(qc, i - !is_whole), vec3(event[i], 0, 0));
    qc_return_float(qc, 0);
    return menuqc_call(menu, function) && is_whole && qc_result(qc)->number != 0;
}

/* Few menus know a controller's buttons, so those that work a menu are sent as the keyboard's. */
static Key stand_in_for(MenuProgram *program, Key key)
{
    static const Key arrows[] = {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT};
    if (key == KEY_PAD_A)
        return program->stick_points ? KEY_MOUSE1 : KEY_ENTER;
    if (key == KEY_PAD_B)
        return KEY_ESCAPE;
    program->stick_points = false;
    return key >= KEY_PAD_UP && key <= KEY_PAD_RIGHT ? arrows[key - KEY_PAD_UP] : key;
}

static bool press(MenuQc *menu, Key key)
{
    MenuProgram *program = menu->program;
    program->is_down[key] = true;
    if (!program->sent[key])
        program->sent[key] = qcui_key_number(stand_in_for(program, key));
    menuqc_expect_answer(program);
    return send(menu, EVENT_KEY_DOWN, (float)program->sent[key], 0);
}

void menuqc_release_keys(MenuQc *menu)
{
    for (Key key = 0; key < KEY_COUNT && menu->program; key++) {
        const int number = menu->program->sent[key];
        if (number && !menu->program->is_down[key]) {
            menu->program->sent[key] = 0;
            send(menu, EVENT_KEY_UP, (float)number, 0);
        }
    }
}

static void release(MenuQc *menu, Key key, bool focused)
{
    MenuProgram *program = menu->program;
    program->is_down[key] = false;
    if (focused && program->sent[key]) {
        menuqc_expect_answer(program);
        menuqc_release_keys(menu);
    }
}

/* A character is a key that has no number. */
static void type(MenuQc *menu, const char *text)
{
    while (*text && menu->program) {
        const Character character = charset_next(&text);
        const bool is_private = character.is_glyph && character.code >= GLYPH_ALTERNATE;
        menuqc_expect_answer(menu->program);
        send(menu, EVENT_KEY_DOWN, 0, (float)(character.code + (is_private ? FIRST_PRIVATE_GLYPH : 0)));
    }
}

/* In the program's units. Dragging a slider is as much the player's doing as the click that began it. */
static void point(MenuQc *menu, float x, float y, bool tell)
{
    MenuProgram *program = menu->program;
    const Canvas canvas = menuqc_canvas(menu, NULL);
    QcPointer *pointer = qcui_pointer(program->ui);
    const float across = x - pointer->x, down = y - pointer->y;
    pointer->x = float_clamp(x, 0, canvas.width);
    pointer->y = float_clamp(y, 0, canvas.height);
    if (!tell)
        return;
    if (program->is_down[KEY_MOUSE1] || program->is_down[KEY_PAD_A])
        menuqc_expect_answer(program);
    if (pointer->is_free)
        send(menu, EVENT_MOUSE_PLACE, pointer->x, pointer->y);
    else
        send(menu, EVENT_MOUSE_DELTA, across, down);
}

bool menuqc_handle(MenuQc *menu, const InputEvent *event, bool focused)
{
    MenuProgram *program = menu->program;
    if (!program)
        return false;
    const bool is_key = event->key > KEY_NONE && event->key < KEY_COUNT;
    if (event->kind == INPUT_KEY_DOWN && is_key && focused)
        return press(menu, event->key);
    if (event->kind == INPUT_KEY_UP && is_key) {
        release(menu, event->key, focused);
    } else if (event->kind == INPUT_TEXT && focused) {
        type(menu, event->text);
    } else if (event->kind == INPUT_FOCUS_LOST) {
        memset(program->is_down, 0, sizeof program->is_down);
    } else if (event->kind == INPUT_POINTER) {
        const float scale = menuqc_canvas(menu, NULL).scale;
        program->stick_points = false;
        point(menu, event->x / scale, event->y / scale, focused);
    } else if (event->kind == INPUT_LOOK && focused) {
        point(menu, qcui_pointer(program->ui)->x + event->x, qcui_pointer(program->ui)->y + event->y, true);
    }
    return false;
}

void menuqc_steer(MenuQc *menu, float x, float y, float seconds)
{
    MenuProgram *program = menu->program;
    if (!program || (x == 0 && y == 0))
        return;
    const float distance = menuqc_canvas(menu, NULL).height * float_min(seconds, 0.1f) * hypotf(x, y);
    program->stick_points = true;
    point(menu, qcui_pointer(program->ui)->x + x * distance, qcui_pointer(program->ui)->y + y * distance, true);
}
