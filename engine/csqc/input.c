/* Gives a program the player's keys, mouse and moves. */
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/csqc/program.h"

enum { EVENT_KEY_DOWN, EVENT_KEY_UP, EVENT_MOUSE_MOVED, EVENT_POINTER };

static bool offer(CsqcProgram *program, int type, float first, float second)
{
    if (!csqc_prepare_call(program, CSQC_INPUT_EVENT))
        return false;
    const float arguments[] = {(float)type, first, second, 0};
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
        qc_write_vector(qc_parameter(program->qc, i), vec3(arguments[i], 0, 0));
    return csqc_ask(program, CSQC_INPUT_EVENT);
}

static float character_of(const InputEvent *event)
{
    const int letter = event->letter ? (unsigned char)event->letter : (int)event->key;
    if (letter < KEY_SPACE || letter >= KEY_BACKSPACE)
        return 0;
    return (float)(event->modifiers & MODIFIER_SHIFT && letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static bool opens_console(const CsqcProgram *program, Key key)
{
    return key == '`' || text_equal_fold(binds_command(program->game->services->console, key), "toggleconsole");
}

/* The player must always have a way out. So the program never gets the console's key, and although it may take Escape
 * to close a menu of its own, it cannot take two in a row. */
static bool press(CsqcProgram *program, const InputEvent *event)
{
    CsqcInput *input = &program->input;
    const bool is_escape = event->key == KEY_ESCAPE || event->key == KEY_PAD_START;
    if (is_escape && event->repeat)
        return false;
    const bool is_withheld = is_escape ? input->took_escape || event->modifiers : opens_console(program, event->key);
    input->took_escape = false;
    if (is_withheld)
        return false;
    input->offered[event->key] = true;
    const bool taken = offer(program, EVENT_KEY_DOWN, (float)qcui_key_number(event->key), character_of(event));
    input->took_escape = is_escape && taken;
    return taken;
}

static bool release(CsqcProgram *program, const InputEvent *event)
{
    const bool was_offered = program->input.offered[event->key];
    program->input.offered[event->key] = false;
    return was_offered && offer(program, EVENT_KEY_UP, (float)qcui_key_number(event->key), 0);
}

static bool point(CsqcProgram *program, const InputEvent *event)
{
    const CsqcFrame *frame = &program->frame;
    QcPointer *pointer = qcui_pointer(program->ui);
    pointer->x = (event->x - (float)frame->place.x) * frame->canvas.width / (float)int_max(frame->place.width, 1);
    pointer->y = (event->y - (float)frame->place.y) * frame->canvas.height / (float)int_max(frame->place.height, 1);
    return offer(program, EVENT_POINTER, pointer->x, pointer->y);
}

bool csqc_handle_input(Csqc *csqc, const InputEvent *event)
{
    CsqcProgram *program = csqc_running(csqc);
    if (!program || !game_is_running(program->game))
        return false;
    const bool has_key = event->key > KEY_NONE && event->key < KEY_COUNT;
    switch (event->kind) {
    case INPUT_KEY_DOWN:
        return has_key && press(program, event);
    case INPUT_KEY_UP:
        return has_key && release(program, event);
    case INPUT_LOOK:
        return offer(program, EVENT_MOUSE_MOVED, event->x, event->y);
    case INPUT_POINTER:
        return qcui_pointer(program->ui)->is_free && point(program, event);
    case INPUT_FOCUS_LOST:
        for (Key key = KEY_NONE; key < KEY_COUNT; key++)
            release(program, &(InputEvent){INPUT_KEY_UP, key});
        return false;
    default:
        return false;
    }
}

bool csqc_wants_pointer(const Csqc *csqc)
{
    return csqc_running(csqc) && qcui_pointer(csqc->program->ui)->is_free;
}

PointerLook csqc_pointer_look(const Csqc *csqc)
{
    return csqc_wants_pointer(csqc) ? qcui_pointer_look(csqc->program->ui) : (PointerLook){0};
}

float csqc_mouse_scale(const Csqc *csqc)
{
    return csqc_running(csqc) ? csqc->program->input.mouse_scale : 1;
}

static void show_move(const CsqcGlobals *globals, const MoveCommand *move, float seconds)
{
    globals->input_timelength->number = seconds;
    qc_write_vector(globals->input_angles, move->angles);
    qc_write_vector(globals->input_movevalues, vec3(move->forward, move->side, move->up));
    globals->input_buttons->number = move->buttons;
    globals->input_impulse->number = move->impulse;
}

static float whole_speed(float speed)
{
    return (float)int_clamp(float_to_int(qc_finite(speed)), INT16_MIN, INT16_MAX);
}

static void take_move(const CsqcGlobals *globals, MoveCommand *move)
{
    const Vec3 speeds = qc_read_vector(globals->input_movevalues);
    move->angles = qc_finite_vector(qc_read_vector(globals->input_angles));
    move->forward = whole_speed(speeds.x);
    move->side = whole_speed(speeds.y);
    move->up = whole_speed(speeds.z);
    move->buttons = (uint8_t)float_to_int(globals->input_buttons->number);
    move->impulse = (uint8_t)float_to_int(globals->input_impulse->number);
}

void csqc_filter_move(void *user, MoveCommand *move)
{
    CsqcProgram *program = csqc_running(user);
    if (!program)
        return;
    CsqcInput *input = &program->input;
    const CsqcGlobals *globals = &program->names.globals;
    const Timeline *timeline = &program->game->timeline;
    const float seconds = float_clamp((float)(timeline->latest - timeline->previous), 0, 0.1f);
    if (csqc_prepare_call(program, CSQC_INPUT_FRAME)) {
        show_move(globals, move, seconds);
        if (csqc_call(program, CSQC_INPUT_FRAME))
            take_move(globals, move);
    }
    input->moves[input->move_count % CSQC_KEPT_MOVES] = *move;
    input->move_seconds[input->move_count++ % CSQC_KEPT_MOVES] = seconds;
}

void csqc_describe_moves(const CsqcProgram *program)
{
    const CsqcInput *input = &program->input;
    const uint16_t last_sent = input->moves[(input->move_count - 1) % CSQC_KEPT_MOVES].number;
    const int on_the_way = last_sent ? (uint16_t)(last_sent - program->game->prediction.last_run) : 0;
    program->names.globals.clientcommandframe->number = (float)input->move_count;
    program->names.globals.servercommandframe->number =
        (float)input->move_count - 1 - (float)int_min(on_the_way, CSQC_KEPT_MOVES);
}

/* Moves count from 0. `clientcommandframe` is the one that is yet to be made, which takes no time. */
static void getinputstate(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const CsqcInput *input = &program->input;
    const uint32_t number = (uint32_t)qc_arg_int(qc, 0), slot = number % CSQC_KEPT_MOVES;
    const bool is_kept = number <= input->move_count && input->move_count - number <= CSQC_KEPT_MOVES;
    if (number == input->move_count) {
        MoveCommand coming = input->moves[(number - 1) % CSQC_KEPT_MOVES];
        coming.angles = program->game->state.view_angles;
        coming.impulse = 0;
        show_move(&program->names.globals, &coming, 0);
    } else if (is_kept) {
        show_move(&program->names.globals, &input->moves[slot], input->move_seconds[slot]);
    }
    qc_return_float(qc, is_kept);
}

static void setsensitivityscaler(Qc *qc, void *owner)
{
    enum { LARGEST = 100 };
    CsqcProgram *program = owner;
    program->input.mouse_scale = float_clamp(qc_finite(qc_arg_float(qc, 0)), -LARGEST, LARGEST);
}

static const QcBuiltinSpec builtins[] = {
    {345, "getinputstate", getinputstate},
    {346, "setsensitivityscaler", setsensitivityscaler},
};

const QcBuiltinTable csqc_input_builtins = {"Input", QC_SPECS(builtins)};
