/* The builtins that name keys, and read and set binds. There is one map of binds, which is number 0. */
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/cvar.h"
#include "engine/qcui/state.h"

#include <string.h>

enum { NO_KEY = -1, BIND_MAPS = 8, MOST_NUMBERS_FOUND = 5, MOST_NAMES_FOUND = 16, STEPS_A_BIND = 512 };

/* Runs of keys that are in the same order for us and for game code. */
static const struct {
    Key first, last;
    int number;
} runs[] = {
    {KEY_NONE + 1, KEY_SHIFT, 1},
    {KEY_F1, KEY_PAUSE, 135},
    {KEY_KP_NUM_LOCK, KEY_KP_NUM_LOCK, 154},
    {KEY_CAPS_LOCK, KEY_SCROLL_LOCK, 155},
    {KEY_KP_0, KEY_KP_9, 157},
    {KEY_KP_DELETE, KEY_KP_DELETE, 167},
    {KEY_KP_SLASH, KEY_KP_ENTER, 168},
    {KEY_PRINT_SCREEN, KEY_PRINT_SCREEN, 174},
    {KEY_MOUSE1, KEY_MOUSE3, 512},
    {KEY_WHEEL_UP, KEY_WHEEL_DOWN, 515},
    {KEY_MOUSE4, KEY_MOUSE5, 517},
    {KEY_PAD_UP, KEY_PAD_RIGHT, 816},
    {KEY_PAD_START, KEY_PAD_START, 820},
    {KEY_PAD_BACK, KEY_PAD_BACK, 821},
    {KEY_PAD_LEFT_THUMB, KEY_PAD_RIGHT_SHOULDER, 822},
    {KEY_PAD_A, KEY_PAD_Y, 826},
    {KEY_PAD_LEFT_TRIGGER, KEY_PAD_RIGHT_TRIGGER, 830},
};

int qcui_key_number(Key key)
{
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        if (key >= runs[i].first && key <= runs[i].last)
            return runs[i].number + (int)(key - runs[i].first);
    return -(int)key;
}

Key qcui_key_from_number(int number)
{
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        if (number >= runs[i].number && number <= runs[i].number + (int)(runs[i].last - runs[i].first))
            return (Key)((int)runs[i].first + number - runs[i].number);
    return number < 0 && number > -KEY_COUNT && qcui_key_number((Key)-number) == number ? (Key)-number : KEY_NONE;
}

static Key key_argument(const Qc *qc)
{
    return qcui_key_from_number(qc_arg_int(qc, 0));
}

/* A number past the last map means the first. */
static bool means_our_map(const Qc *qc, uint32_t argument)
{
    return argument >= qc->argument_count || qc_arg_int(qc, argument) <= 0 || qc_arg_int(qc, argument) >= BIND_MAPS;
}

static void keynumtostring(Qc *qc, void *ui)
{
    const char *name = key_name(key_argument(qc));
    qc_return_text(qc, *name ? name : "<KEY NOT FOUND>");
}

static void stringtokeynum(Qc *qc, void *ui)
{
    const Key key = key_from_name(qc_arg_text(qc, 0));
    qc_spend(qc, KEY_COUNT);
    qc_return_float(qc, (float)(key == KEY_NONE ? NO_KEY : qcui_key_number(key)));
}

/* Players put passwords into binds, as in `rcon_password word; rcon status`. A downloaded program gets no bind with
 * arguments at all, but for an impulse. */
static bool names_secret(const QcUi *ui, const char *text)
{
    static const char breaks[] = " \t;\"";
    qc_spend(ui->qc, strlen(text) * 32);
    if (ui->desc.download_folder && strpbrk(text + (text_starts(text, "impulse ") ? strlen("impulse ") : 0), breaks))
        return true;
    for (size_t length; *(text += strspn(text, breaks)); text += length) {
        char word[NAME_SIZE];
        length = strcspn(text, breaks);
        text_format(word, sizeof word, "%.*s", (int)length, text);
        const CvarSpec *spec = cvar_spec(cvar_find(ui->desc.console, word));
        if (spec && (spec->flags & CVAR_SECRET))
            return true;
    }
    return false;
}

static void getkeybind(Qc *qc, void *owner)
{
    const QcUi *ui = owner;
    const char *text = means_our_map(qc, 1) ? binds_command(ui->desc.console, key_argument(qc)) : "";
    qc_return_text(qc, names_secret(ui, text) ? "" : text);
}

static void setkeybind(Qc *qc, void *owner)
{
    const QcUi *ui = owner;
    const char *text = qc_arg_text(qc, 1);
    const bool has_modifier = qc->argument_count > 3 && qc_arg_float(qc, 3) != 0;
    const bool possible =
        key_argument(qc) != KEY_NONE && means_our_map(qc, 2) && !has_modifier && strlen(text) < COMMAND_LINE_SIZE;
    if (possible)
        binds_set(ui->desc.console, ui->desc.source ? *ui->desc.source : SOURCE_GAME, key_argument(qc), text);
    qc_spend(qc, STEPS_A_BIND);
    qc_return_float(qc, possible);
}

/* A lone word also finds the binds that give it arguments. */
static bool runs_command(const QcUi *ui, Key key, const char *command)
{
    const char *text = binds_command(ui->desc.console, key);
    if (!*text || !text_starts(text, command))
        return false;
    const char next = text[strlen(command)];
    return (!next || (!strchr(command, ' ') && (next == ' ' || next == '\t'))) && !names_secret(ui, text);
}

static size_t find_keys(const QcUi *ui, Key *found, size_t capacity)
{
    const char *command = qc_arg_text(ui->qc, 0);
    size_t count = 0;
    qc_spend(ui->qc, 8 * KEY_COUNT);
    for (Key key = KEY_NONE + 1; key < KEY_COUNT && count < capacity && means_our_map(ui->qc, 1); key++)
        if (runs_command(ui, key, command))
            found[count++] = key;
    return count;
}

/* It always gives two numbers or more. */
static void findkeysforcommand(Qc *qc, void *ui)
{
    Key keys[MOST_NUMBERS_FOUND];
    const size_t count = find_keys(ui, keys, COUNT_OF(keys));
    char text[QC_TEMPORARY_SIZE] = "";
    for (size_t i = 0; i < size_max(count, 2); i++)
        text_format(text + strlen(text), sizeof text - strlen(text), "%s%d", i ? " " : "",
                    i < count ? qcui_key_number(keys[i]) : NO_KEY);
    qc_return_text(qc, text);
}

static void findkeysforcommandex(Qc *qc, void *ui)
{
    Key keys[MOST_NAMES_FOUND];
    const size_t count = find_keys(ui, keys, COUNT_OF(keys));
    char text[QC_TEMPORARY_SIZE] = "";
    for (size_t i = 0; i < count; i++)
        text_format(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? " " : "", key_name(keys[i]));
    qc_return_text(qc, text);
}

static void getbindmaps(Qc *qc, void *ui)
{
    qc_return_vector(qc, vec3(0, 0, 0));
}

/* It tells the program that the maps have not changed. */
static void setbindmaps(Qc *qc, void *ui)
{
    qc_return_float(qc, false);
}

static const QcBuiltinSpec builtins[] = {
    {340, "keynumtostring", keynumtostring},
    {341, "stringtokeynum", stringtokeynum},
    {342, "getkeybind", getkeybind},
    {521, "findkeysforcommand", findkeysforcommand},
    {610, "findkeysforcommand", findkeysforcommand},
    {630, "setkeybind", setkeybind},
    {631, "getbindmaps", getbindmaps},
    {632, "setbindmaps", setbindmaps},
    {0, "findkeysforcommandex", findkeysforcommandex},
};

const QcBuiltinTable qcui_keys = {"Keys", QC_SPECS(builtins)};
