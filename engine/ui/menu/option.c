#include "engine/ui/menu/option.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <math.h>
#include <string.h>

static const Choice off_on[] = {{"0", "Off"}, {"1", "On"}, {0}};

static Cvar *cvar_of(const Menu *menu, const Row *row)
{
    return context_cvar(menu->context, row->name);
}

static void choose(Menu *menu, const Row *row, const char *value)
{
    cvar_choose(menu->context->console, cvar_of(menu, row), value);
}

static void choose_number(Menu *menu, const Row *row, float number)
{
    char text[MENU_VALUE_SIZE];
    text_format(text, sizeof text, "%.5g", number + 0.0f);
    choose(menu, row, text);
}

static void reset(Menu *menu, const Row *row)
{
    cvar_reset(menu->context->console, cvar_of(menu, row));
}

static const Choice *choices_of(const Row *row)
{
    const Option *option = row->data;
    return option->choices ? option->choices : off_on;
}

/* The index of the choice in force, or -1 for a value that is not among them. */
static int current_choice(const Menu *menu, const Row *row)
{
    const Option *option = row->data;
    const Cvar *cvar = cvar_of(menu, row);
    if (!option->choices)
        return option->flags & OPTION_SIGN ? cvar_number(cvar) < 0 : cvar_number(cvar) != 0;
    const float number = option->flags & OPTION_ROUNDS_UP ? ceilf(cvar_number(cvar)) : cvar_number(cvar);
    for (int i = 0; option->choices[i].value; i++) {
        const char *value = option->choices[i].value;
        const bool numeric = *value && value[strspn(value, "0123456789.-")] == '\0';
        if (numeric ? text_to_float(value) == number : text_equal_fold(value, cvar_text(cvar)))
            return i;
    }
    return -1;
}

static void describe_choice(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    const int current = current_choice(menu, row);
    text_copy(value, MENU_VALUE_SIZE, current < 0 ? cvar_text(cvar_of(menu, row)) : choices_of(row)[current].label);
}

static void step_choice(Menu *menu, const Row *row, int step)
{
    const Option *option = row->data;
    const Choice *choices = choices_of(row);
    const float number = cvar_number(cvar_of(menu, row));
    if (option->flags & OPTION_SIGN) {
        choose_number(menu, row, -number);
        return;
    }
    int count = 1, below = text_to_float(choices[0].value) < number;
    for (; choices[count].value; count++)
        below += text_to_float(choices[count].value) < number;
    /* From a value between two choices, go to the neighbour on that side. */
    const int current = current_choice(menu, row);
    const int next = current >= 0 ? current + step : below - (step < 0);
    choose(menu, row, choices[(next + count) % count].value);
}

typedef struct {
    float left, span;
} Track;

static Track track_of(const Menu *menu, const Row *row)
{
    const Option *option = row->data;
    const CvarSpec *spec = cvar_spec(cvar_of(menu, row));
    if (option->left != option->right)
        return (Track){option->left, option->right - option->left};
    return spec && spec->min != spec->max ? (Track){spec->min, spec->max - spec->min} : (Track){0, 1};
}

static float slider_level(const Menu *menu, const Row *row)
{
    const Track track = track_of(menu, row);
    return float_clamp((cvar_number(cvar_of(menu, row)) - track.left) / track.span, 0, 1);
}

static void slide(Menu *menu, const Row *row, float level)
{
    const Option *option = row->data;
    const Track track = track_of(menu, row);
    const float step = copysignf(option->step, track.span);
    choose_number(menu, row, track.left + roundf(float_clamp(level, 0, 1) * track.span / step) * step);
}

static void step_slider(Menu *menu, const Row *row, int step)
{
    const Option *option = row->data;
    slide(menu, row, slider_level(menu, row) + (float)step * option->step / fabsf(track_of(menu, row).span));
}

static void describe_slider(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    const Option *option = row->data;
    const float number = cvar_number(cvar_of(menu, row));
    const float shown = option->flags & OPTION_RECIPROCAL && number != 0 ? 1 / number : number;
    if (option->flags & OPTION_PERCENT)
        text_format(value, MENU_VALUE_SIZE, "%.0f%%", shown * 100);
    else
        text_format(value, MENU_VALUE_SIZE, "%.4g", shown);
}

void option_add_rows(Menu *menu, const Option *options, bool only_in_search)
{
    static const RowClass chooser = {
        .adjust = step_choice, .clear = reset, .describe = describe_choice, .verb = "change", .clear_verb = "default"};
    static const RowClass slider = {.adjust = step_slider,
                                    .clear = reset,
                                    .describe = describe_slider,
                                    .level = slider_level,
                                    .slide = slide,
                                    .clear_verb = "default"};
    for (const Option *option = options; option->label; option++) {
        Row row = {.label = option->label, .only_in_search = only_in_search};
        if (option->cvar) {
            const CvarSpec *spec = cvar_spec(cvar_find(menu->context->console, option->cvar));
            if (!spec)
                continue;
            row.kind = option->step > 0 ? &slider : &chooser;
            row.help = option->help ? option->help : spec->help;
            row.name = option->cvar;
            row.data = option;
            row.previews = option->flags & OPTION_PREVIEWS;
        }
        menu_add(menu, row);
    }
}
