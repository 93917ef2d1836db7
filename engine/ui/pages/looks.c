#include "engine/ui/pages/looks.h"

#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"

typedef enum { LOOK_SOFTWARE, LOOK_CLASSIC, LOOK_ENHANCED, LOOK_CUSTOM } Look;

static const char *const names[] = {"Software", "Classic", "Enhanced", "Custom"};

/* The classic values are the defaults. */
static const struct {
    const char *cvar;
    float values[LOOK_CUSTOM];
} parts[] = {
    {"r_softemu", {3, 0, 0}},          {"r_particles", {2, 1, 1}},     {"r_pixellight", {0, 0, 1}},
    {"r_particle_style", {0, 0, 1}},   {"r_softparticles", {0, 0, 1}}, {"r_bloom", {0, 0, 1}},
    {"r_dither", {0, 0, 1}},           {"r_relief", {1, 1, 2}},        {"r_gloss", {1, 1, 1}},
    {"r_ambientocclusion", {0, 0, 1}}, {"r_modellight", {0, 0, 1}},    {"r_modelshadows", {0, 0, 1}},
    {"r_reflections", {0, 0, 1}},
};

static bool is_in_force(const Console *console, Look look)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Cvar *cvar = cvar_find(console, parts[i].cvar);
        if (cvar && cvar_number(cvar) != parts[i].values[look])
            return false;
    }
    return true;
}

static Look current_look(const Console *console)
{
    Look look = LOOK_SOFTWARE;
    while (look < LOOK_CUSTOM && !is_in_force(console, look))
        look++;
    return look;
}

static void choose_look(Console *console, Look look)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        cvar_choose_number(console, cvar_find(console, parts[i].cvar), parts[i].values[look]);
}

static void run_look(void *owner, const Args *args)
{
    const UiContext *context = owner;
    Look look = LOOK_SOFTWARE;
    while (look < LOOK_CUSTOM && !text_equal_fold(args->words[1], names[look]))
        look++;
    if (args->count == 1)
        log_info(console_log(context->console), "The look is %s", names[current_look(context->console)]);
    else if (look == LOOK_CUSTOM)
        log_warning(console_log(context->console), "There is no look \"%s\": choose software, classic or enhanced",
                    args->words[1]);
    else
        choose_look(context->console, look);
}

bool looks_declare(UiContext *context)
{
    static const CommandSpec commands[] = {
        {"r_look", run_look, "[software|classic|enhanced]: show the look, or set all the cvars that make one"},
    };
    return command_declare(context->console, commands, COUNT_OF(commands), context);
}

static void step_look(Menu *menu, const Row *row, int step)
{
    const Look look = current_look(menu->context->console);
    const int from = look == LOOK_CUSTOM ? LOOK_CLASSIC : (int)look;
    choose_look(menu->context->console, (Look)((from + step + LOOK_CUSTOM) % LOOK_CUSTOM));
}

static void reset_look(Menu *menu, const Row *row)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        cvar_reset(menu->context->console, cvar_find(menu->context->console, parts[i].cvar));
}

static void describe_look(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    text_copy(value, MENU_VALUE_SIZE, names[current_look(menu->context->console)]);
}

void looks_add_row(Menu *menu, bool only_in_search)
{
    static const RowClass chooser = {
        .adjust = step_look, .clear = reset_look, .describe = describe_look, .verb = "change", .clear_verb = "default"};
    menu_add(menu, (Row){&chooser, "Look", .help = "Software, Classic, or Enhanced with shadows and richer effects",
                         .name = "r_look", .only_in_search = only_in_search, .previews = true});
}
