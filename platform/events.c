#include "platform/events.h"

#include "platform/keyboard.h"

static void send_key(Host *host, InputKind kind, Key key)
{
    host_input(host, &(InputEvent){.kind = kind, .key = key, .modifiers = keyboard_modifiers(SDL_GetModState())});
}

static void send_pointer(Host *host, const Window *window, int x, int y)
{
    InputEvent event = {.kind = INPUT_POINTER, .x = (float)x, .y = (float)y};
    window_to_pixels(window, &event.x, &event.y);
    host_input(host, &event);
}

static void on_motion(Host *host, const Window *window, const SDL_MouseMotionEvent *motion)
{
    if (SDL_GetRelativeMouseMode())
        host_input(host, &(InputEvent){.kind = INPUT_LOOK, .x = (float)motion->xrel, .y = (float)motion->yrel});
    else
        send_pointer(host, window, motion->x, motion->y);
}

static void on_button(Host *host, const Window *window, const SDL_MouseButtonEvent *button)
{
    static const Key keys[] = {[SDL_BUTTON_LEFT] = KEY_MOUSE1,
                               [SDL_BUTTON_RIGHT] = KEY_MOUSE2,
                               [SDL_BUTTON_MIDDLE] = KEY_MOUSE3,
                               [SDL_BUTTON_X1] = KEY_MOUSE4,
                               [SDL_BUTTON_X2] = KEY_MOUSE5};
    if (button->button >= COUNT_OF(keys))
        return;
    /* A touch, or a click that focuses the window, comes with no motion before it. */
    if (button->state == SDL_PRESSED && !SDL_GetRelativeMouseMode())
        send_pointer(host, window, button->x, button->y);
    send_key(host, button->state == SDL_PRESSED ? INPUT_KEY_DOWN : INPUT_KEY_UP, keys[button->button]);
}

static void on_wheel(Host *host, const SDL_MouseWheelEvent *wheel)
{
    const Key key = wheel->y > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
    for (int notch = 0; notch < abs(wheel->y); notch++) {
        send_key(host, INPUT_KEY_DOWN, key);
        send_key(host, INPUT_KEY_UP, key);
    }
}

static void on_key(Host *host, const SDL_KeyboardEvent *key)
{
    const InputEvent event = keyboard_event(key);
    if (event.key != KEY_NONE)
        host_input(host, &event);
}

static void on_window(Host *host, const SDL_WindowEvent *change)
{
    if (change->event == SDL_WINDOWEVENT_FOCUS_LOST)
        host_input(host, &(InputEvent){.kind = INPUT_FOCUS_LOST});
    else if (change->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        host_input(host, &(InputEvent){.kind = INPUT_FOCUS_GAINED});
}

void events_pump(Host *host, const Window *window, Gamepads *pads)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            on_key(host, &event.key);
            break;
        case SDL_TEXTINPUT:
            host_input(host, &(InputEvent){.kind = INPUT_TEXT, .text = event.text.text});
            break;
        case SDL_TEXTEDITING:
            host_input(host, &(InputEvent){.kind = INPUT_COMPOSE, .text = event.edit.text});
            break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
        case SDL_TEXTEDITING_EXT:
            host_input(host, &(InputEvent){.kind = INPUT_COMPOSE, .text = event.editExt.text});
            SDL_free(event.editExt.text);
            break;
#endif
        case SDL_MOUSEMOTION:
            on_motion(host, window, &event.motion);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            on_button(host, window, &event.button);
            break;
        case SDL_MOUSEWHEEL:
            on_wheel(host, &event.wheel);
            break;
        case SDL_DROPFILE:
            host_input(host, &(InputEvent){.kind = INPUT_DROP, .text = event.drop.file});
            SDL_free(event.drop.file);
            break;
        case SDL_DROPTEXT:
            SDL_free(event.drop.file);
            break;
        case SDL_WINDOWEVENT:
            on_window(host, &event.window);
            break;
        case SDL_QUIT:
            host_input(host, &(InputEvent){.kind = INPUT_CLOSE});
            break;
        default:
            gamepad_handle(pads, &event);
        }
    }
}
