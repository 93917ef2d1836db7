#include "platform/window.h"

#include "engine/base/text.h"
#include "platform/icon.h"
#include "platform/keyboard.h"
#include "platform/timing.h"
#include "renderer_gl/gl_renderer.h"

static bool sdl_failure(Error *error)
{
    return error_set(error, ERROR_SYSTEM, "%s", SDL_GetError());
}

static int screen_of(const Window *window)
{
    return window->handle ? int_max(SDL_GetWindowDisplayIndex(window->handle), 0) : 0;
}

static SDL_Window *create_handle(const Window *window, DisplayMode mode)
{
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    SDL_DisplayMode desktop;
    if (mode.style != DISPLAY_WINDOW && SDL_GetDesktopDisplayMode(screen_of(window), &desktop) == 0) {
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
        mode.width = desktop.w;
        mode.height = desktop.h;
    }
    if (mode.undecorated)
        flags |= SDL_WINDOW_BORDERLESS;
    SDL_Window *handle =
        SDL_CreateWindow("Sconce", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, mode.width, mode.height, flags);
    if (handle)
        SDL_SetWindowMinimumSize(handle, 320, 200);
    return handle;
}

static GlFunction find_function(const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    GlFunction function;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static bool create_context(Window *window, Error *error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    /* macOS gives a core context only if it is forward compatible. */
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS,
                        SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG | (window->debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0));
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8); /* for r_bloom */
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);

    window->handle = create_handle(window, window->mode);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return error_set(error, ERROR_UNSUPPORTED,
                         "this graphics driver does not offer OpenGL 3.3 core, which is needed (%s)", SDL_GetError());
    SDL_GL_SetSwapInterval(0);
    return true;
}

static Renderer *open_window(void *user, DisplayMode mode, Log log, Error *error)
{
    Window *window = user;
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
    /* An input method shows its own list of words, and may send a draft of any length. */
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        error_write(error, ERROR_SYSTEM,
                    "cannot open a display (%s): to run without one, set SDL_VIDEODRIVER=offscreen", SDL_GetError());
        return NULL;
    }
    SDL_StopTextInput();
    window->offscreen = text_equal(SDL_GetCurrentVideoDriver(), "offscreen");
    window->mode = mode;
    if (window->offscreen)
        window->mode.style = DISPLAY_WINDOW;
    if (!create_context(window, error))
        return NULL;
    if (!window->offscreen)
        icon_show(window->handle);
    const GlRendererOptions options = {find_function,
                                       log,
                                       window->jobs,
                                       window->minimum_limits,
                                       window->debug,
                                       .pace_frames = window->offscreen,
                                       .clock = timing_clock(),
                                       .spare_jobs = window->spare_jobs};
    window->renderer = gl_renderer_create(&options, error);
    return window->renderer;
}

/* An offscreen surface keeps the size that it was made with, so the context moves to a new one. */
static bool replace_offscreen(Window *window, DisplayMode mode, Error *error)
{
    SDL_Window *handle = create_handle(window, mode);
    if (!handle || SDL_GL_MakeCurrent(handle, window->context) != 0) {
        sdl_failure(error);
        if (handle)
            SDL_DestroyWindow(handle);
        SDL_GL_MakeCurrent(window->handle, window->context);
        return false;
    }
    SDL_DestroyWindow(window->handle);
    window->handle = handle;
    return true;
}

static bool enter_exclusive(Window *window, DisplayMode mode, Error *error)
{
    const SDL_DisplayMode wanted = {.w = mode.width, .h = mode.height, .refresh_rate = mode.refresh_rate};
    SDL_DisplayMode found;
    if (!SDL_GetClosestDisplayMode(screen_of(window), &wanted, &found) || found.w != wanted.w || found.h != wanted.h)
        return error_set(error, ERROR_UNSUPPORTED, "the display has no such mode");
    SDL_SetWindowFullscreen(window->handle, 0);
    SDL_SetWindowSize(window->handle, found.w, found.h);
    return (SDL_SetWindowDisplayMode(window->handle, &found) == 0 &&
            SDL_SetWindowFullscreen(window->handle, SDL_WINDOW_FULLSCREEN) == 0) ||
           sdl_failure(error);
}

static bool enter_windowed(Window *window, DisplayMode mode, Error *error)
{
    const int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)screen_of(window));
    if (SDL_SetWindowFullscreen(window->handle, 0) != 0)
        return sdl_failure(error);
    SDL_RestoreWindow(window->handle);
    SDL_SetWindowBordered(window->handle, mode.undecorated ? SDL_FALSE : SDL_TRUE);
    /* Centring a window that is larger than the screen would put its title bar out of reach. */
    SDL_Rect room = {0, 0, mode.width, mode.height};
    SDL_GetDisplayUsableBounds(screen_of(window), &room);
    SDL_SetWindowSize(window->handle, int_min(mode.width, room.w), int_min(mode.height, room.h));
    SDL_SetWindowPosition(window->handle, centre, centre);
    return true;
}

static bool set_mode(void *user, DisplayMode mode, Error *error)
{
    Window *window = user;
    bool entered;
    if (window->offscreen) {
        mode.style = DISPLAY_WINDOW;
        entered = replace_offscreen(window, mode, error);
    } else if (mode.style == DISPLAY_EXCLUSIVE) {
        entered = enter_exclusive(window, mode, error);
    } else if (mode.style == DISPLAY_BORDERLESS) {
        entered = SDL_SetWindowFullscreen(window->handle, SDL_WINDOW_FULLSCREEN_DESKTOP) == 0 || sdl_failure(error);
    } else {
        entered = enter_windowed(window, mode, error);
    }
    if (entered)
        window->mode = mode;
    return entered;
}

static bool mode_at(void *user, size_t index, DisplayMode *mode)
{
    SDL_DisplayMode found;
    if (SDL_GetDisplayMode(screen_of(user), (int)index, &found) != 0)
        return false;
    *mode = (DisplayMode){DISPLAY_EXCLUSIVE, found.w, found.h, found.refresh_rate};
    return true;
}

static DisplayState read_state(void *user)
{
    const Window *window = user;
    const Uint32 flags = SDL_GetWindowFlags(window->handle);
    DisplayState state = {
        .mode = window->mode,
        .focused = flags & SDL_WINDOW_INPUT_FOCUS,
        .hidden = flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN),
        .offscreen = window->offscreen,
    };
    SDL_GetWindowSize(window->handle, &state.mode.width, &state.mode.height);
    SDL_GL_GetDrawableSize(window->handle, &state.pixel_width, &state.pixel_height);
    state.pixel_width = int_max(state.pixel_width, 1);
    state.pixel_height = int_max(state.pixel_height, 1);
    return state;
}

static void set_vsync(void *user, bool on)
{
    SDL_GL_SetSwapInterval(on);
}

static void set_input(void *user, bool capture_mouse, bool typing)
{
    const Window *window = user;
    if (!window->offscreen)
        SDL_SetRelativeMouseMode(capture_mouse ? SDL_TRUE : SDL_FALSE);
    if (typing)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

static void set_caret(void *user, Rect caret)
{
    float across = 1, down = 1;
    window_to_pixels(user, &across, &down);
    if (across > 0 && down > 0)
        SDL_SetTextInputRect(&(SDL_Rect){(int)((float)caret.x / across), (int)((float)caret.y / down),
                                         (int)((float)caret.width / across), (int)((float)caret.height / down)});
}

static void set_title(void *user, const char *title)
{
    const Window *window = user;
    if (window->handle)
        SDL_SetWindowTitle(window->handle, title);
}

static SDL_Cursor *create_cursor(PointerLook look)
{
    const Image *image = &look.picture->image;
    SDL_Surface *whole = SDL_CreateRGBSurfaceWithFormatFrom((void *)image->pixels, image->width, image->height, 32,
                                                            image->width * 4, SDL_PIXELFORMAT_RGBA32);
    SDL_Surface *scaled = SDL_CreateRGBSurfaceWithFormat(0, look.width, look.height, 32, SDL_PIXELFORMAT_RGBA32);
    const bool is_made = whole && scaled && SDL_SoftStretch(whole, NULL, scaled, NULL) == 0;
    SDL_Cursor *cursor = is_made ? SDL_CreateColorCursor(scaled, look.x, look.y) : NULL;
    SDL_FreeSurface(whole);
    SDL_FreeSurface(scaled);
    return cursor;
}

static void set_pointer(void *user, PointerLook look)
{
    Window *window = user;
    SDL_Cursor *former = window->cursor;
    window->cursor = look.picture ? create_cursor(look) : NULL;
    SDL_SetCursor(window->cursor ? window->cursor : SDL_GetDefaultCursor());
    SDL_FreeCursor(former);
}

static void present(void *user)
{
    const Window *window = user;
    SDL_GL_SwapWindow(window->handle);
}

Display window_display(Window *window)
{
    return (Display){window,    open_window, set_mode,        mode_at,   read_state, set_vsync,
                     set_input, present,     keyboard_letter, set_caret, set_title,  set_pointer};
}

void window_to_pixels(const Window *window, float *x, float *y)
{
    int width, height, pixel_width, pixel_height;
    SDL_GetWindowSize(window->handle, &width, &height);
    SDL_GL_GetDrawableSize(window->handle, &pixel_width, &pixel_height);
    *x *= (float)pixel_width / (float)int_max(width, 1);
    *y *= (float)pixel_height / (float)int_max(height, 1);
}

bool window_keep_driver(const Window *window)
{
#ifdef SCONCE_SANITIZE
    return window->context && SDL_GL_LoadLibrary(NULL) == 0;
#else
    return false;
#endif
}

void window_close(Window *window)
{
    SDL_FreeCursor(window->cursor);
    gl_renderer_destroy(window->renderer);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    *window = (Window){0};
}
