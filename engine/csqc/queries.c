/* The builtins by which a program learns about the game. */
#include "engine/assets/assets.h"
#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/csqc/program.h"

enum { STAT_BITS = 32 };
enum { STEPS_A_KEY = 256 }; /* for qc_spend */

static bool is_stat(int32_t stat)
{
    return stat >= 0 && stat < NET_MAX_STATS;
}

/* The plain protocols have the eye's height, but not as a stat. */
static bool is_view_height(const CsqcProgram *program, int32_t stat)
{
    return stat == STAT_VIEW_HEIGHT && program->game->state.float_stats[stat] == 0 &&
           program->names.entries[CSQC_UPDATE_VIEW];
}

static uint32_t stat_bits(const CsqcProgram *program, int32_t stat)
{
    if (is_view_height(program, stat))
        return (uint32_t)float_to_int(program->game->player.data.view_height);
    return is_stat(stat) ? (uint32_t)program->game->state.stats[stat] : 0;
}

static float stat_number(const CsqcProgram *program, int32_t stat)
{
    if (is_view_height(program, stat))
        return program->game->player.data.view_height;
    return is_stat(stat) ? program->game->state.float_stats[stat] : 0;
}

/* The result is an `int`, not a float. */
static void getstati(Qc *qc, void *program)
{
    qc_result(qc)->bits = stat_bits(program, qc_arg_int(qc, 0));
}

/* A first bit and a count take a part of a stat that has more bits than a float. */
static void getstatf(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const int32_t stat = qc_arg_int(qc, 0);
    if (qc->argument_count < 2) {
        qc_return_float(qc, stat_number(program, stat));
        return;
    }
    const int first = int_clamp(qc_arg_int(qc, 1), 0, STAT_BITS);
    const int count = qc->argument_count > 2 ? int_clamp(qc_arg_int(qc, 2), 0, STAT_BITS) : 1;
    qc_return_float(qc, (float)((uint64_t)stat_bits(program, stat) >> first & ((UINT64_C(1) << count) - 1)));
}

static void getstats(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    qc_return_text(qc, mod_stats_text(&program->game->state, qc_arg_int(qc, 0)));
}

/* -1 for the leader, -2 for the next. */
static int place_of(const ClientState *state, int slot)
{
    const int frags = state->scores[slot].frags;
    int place = -1;
    for (int other = 0; other < state->max_players; other++) {
        const PlayerScore *rival = &state->scores[other];
        place -= rival->name[0] && (rival->frags > frags || (rival->frags == frags && other < slot));
    }
    return place;
}

/* `wanted` is a slot, or if negative a place. -1 if nobody is there. */
static int find_player(const ClientState *state, int32_t wanted)
{
    for (int slot = 0; slot < state->max_players; slot++)
        if (state->scores[slot].name[0] && wanted == (wanted < 0 ? place_of(state, slot) : slot))
            return slot;
    return -1;
}

static Vec3 row_colour(const CsqcProgram *program, int row)
{
    const Palette *palette = assets_palette(program->game->services->assets);
    const Colour colour = canvas_palette_colour(palette, row * PALETTE_ROW + PALETTE_ROW / 2);
    return vec3((float)colour.red / 255, (float)colour.green / 255, (float)colour.blue / 255);
}

static void describe_row(const CsqcProgram *program, int row, char *out, size_t size)
{
    const Vec3 colour = row_colour(program, row);
    text_format(out, size, "%g %g %g", colour.x, colour.y, colour.z);
}

static void describe_player(const CsqcProgram *program, int slot, const char *key, char *out, size_t size)
{
    const PlayerScore *player = &program->game->state.scores[slot];
    const struct {
        const char *key;
        int value;
    } numbers[] = {{"frags", player->frags},
                   {"topcolor", player->shirt},
                   {"bottomcolor", player->pants},
                   {"team", player->pants + 1},
                   {"viewentity", slot + 1}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (text_equal(key, numbers[i].key))
            text_format(out, size, "%d", numbers[i].value);
    if (text_equal(key, "name"))
        text_copy(out, size, player->name);
    else if (text_equal(key, "topcolor_rgb"))
        describe_row(program, player->shirt, out, size);
    else if (text_equal(key, "bottomcolor_rgb"))
        describe_row(program, player->pants, out, size);
}

static const char *player_key(Qc *qc, const CsqcProgram *program, char value[NAME_SIZE])
{
    const int slot = find_player(&program->game->state, qc_arg_int(qc, 0));
    qc_spend(qc, STEPS_A_KEY + (size_t)(program->game->state.max_players * program->game->state.max_players));
    value[0] = '\0';
    if (slot >= 0)
        describe_player(program, slot, qc_arg_text(qc, 1), value, NAME_SIZE);
    return value;
}

static void getplayerkeyfloat(Qc *qc, void *program)
{
    char value[NAME_SIZE];
    qc_return_float(qc, text_to_float(player_key(qc, program, value)));
}

static void getplayerkeyvalue(Qc *qc, void *program)
{
    char value[NAME_SIZE];
    player_key(qc, program, value);
    /* Programs test the result with `if`, for which only the null string is false. */
    qc_return_string(qc, *value ? qc_string_temporary(qc, value) : 0);
}

static void isdemo(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    qc_return_float(qc, program->game->state.demo);
}

static void isserver(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    qc_return_float(qc, program->server->link && program->server->link->local);
}

static void serverkey(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const Game *game = program->game;
    const char *key = qc_arg_text(qc, 0);
    char value[LEVEL_NAME_SIZE] = "";
    if (text_equal(key, "constate"))
        text_copy(value, sizeof value, game_is_running(game) ? "active" : "connecting");
    else if (text_equal(key, "maxclients"))
        text_format(value, sizeof value, "%d", game->state.max_players);
    else if (text_equal(key, "deathmatch"))
        text_format(value, sizeof value, "%d", game->state.deathmatch);
    else if (text_equal(key, "pausestate"))
        text_format(value, sizeof value, "%d", game->state.paused);
    else if (text_equal(key, "mapname"))
        text_copy(value, sizeof value, game->state.map_name);
    qc_return_string(qc, *value ? qc_string_temporary(qc, value) : 0);
}

static void serverkeyfloat(Qc *qc, void *program)
{
    serverkey(qc, program);
    qc_return_float(qc, text_to_float(qc_text(qc, qc_result(qc)->string)));
}

/* What `getentity` can tell of one of the server's entities. */
typedef enum {
    ASK_COUNT = -1,
    ASK_ACTIVE,
    ASK_ORIGIN,
    ASK_FORWARD,
    ASK_RIGHT,
    ASK_UP,
    ASK_SCALE,
    ASK_ORIGIN_AND_AXES,
    ASK_ALPHA,
    ASK_COLORMOD,
    ASK_PANTS,
    ASK_SHIRT,
    ASK_SKIN,
    ASK_MINS,
    ASK_MAXS,
    ASK_PLACED_MINS,
    ASK_PLACED_MAXS,
    ASK_LIGHT,
    ASK_MODEL_INDEX = 200,
    ASK_EFFECTS = 202,
    ASK_FRAME,
    ASK_ANGLES,
} Question;

static Vec3 worn_colour(const CsqcProgram *program, const Entity *entity, bool of_shirt)
{
    const ClientState *state = &program->game->state;
    const int slot = entity->state.colormap - 1;
    if (slot < 0 || slot >= state->max_players)
        return vec3(1, 1, 1);
    return row_colour(program, of_shirt ? state->scores[slot].shirt : state->scores[slot].pants);
}

static Vec3 describe_entity(const CsqcProgram *program, const Entity *entity, const MediaModel *model, int question)
{
    const Box bounds = csqc_model_bounds(model);
    const Axes axes = angles_to_axes(csqc_flip_pitch(model->model, entity->angles));
    WorldGlobals *globals = program->names.world_globals;
    switch (question) {
    case ASK_ACTIVE:
        return vec3(1, 0, 0);
    case ASK_ORIGIN_AND_AXES:
        globals->v_forward = axes.forward;
        globals->v_right = axes.right;
        globals->v_up = axes.up;
        return entity->origin;
    case ASK_ORIGIN:
        return entity->origin;
    case ASK_FORWARD:
        return axes.forward;
    case ASK_RIGHT:
        return axes.right;
    case ASK_UP:
        return axes.up;
    case ASK_SCALE:
        return vec3(net_decode_scale(entity->state.scale), 0, 0);
    case ASK_ALPHA:
        return vec3(net_decode_alpha(entity->state.alpha), 0, 0);
    case ASK_COLORMOD:
        return vec3_equal(entity->colormod, vec3(0, 0, 0)) ? vec3(1, 1, 1) : entity->colormod;
    case ASK_PANTS:
    case ASK_SHIRT:
        return worn_colour(program, entity, question == ASK_SHIRT);
    case ASK_SKIN:
        return vec3(entity->state.skin, 0, 0);
    case ASK_MINS:
        return bounds.mins;
    case ASK_MAXS:
        return bounds.maxs;
    case ASK_PLACED_MINS:
        return vec3_add(bounds.mins, entity->origin);
    case ASK_PLACED_MAXS:
        return vec3_add(bounds.maxs, entity->origin);
    case ASK_LIGHT:
        return csqc_light_at(program, entity->origin);
    case ASK_MODEL_INDEX:
        return vec3(entity->state.model, 0, 0);
    case ASK_EFFECTS:
        return vec3(entity->state.effects, 0, 0);
    case ASK_FRAME:
        return vec3(entity->state.frame, 0, 0);
    case ASK_ANGLES:
        return entity->angles;
    default:
        return vec3(0, 0, 0);
    }
}

static bool is_present(Qc *qc, const Game *game, uint32_t number)
{
    size_t i = 0;
    while (i < game->entities.present.count && game->entities.present.items[i] != number)
        i++;
    qc_spend(qc, i / 2);
    return i < game->entities.present.count;
}

static void getentity(Qc *qc, void *owner)
{
    const CsqcProgram *program = owner;
    const Game *game = program->game;
    const uint32_t number = (uint32_t)qc_arg_int(qc, 0);
    const int question = qc_arg_int(qc, 1);
    const Entity *entity = is_present(qc, game, number) ? &game->entities.all.items[number] : NULL;
    const MediaModel *model = entity ? media_model(&game->media, entity->state.model) : NULL;
    if (question == ASK_COUNT)
        qc_return_float(qc, (float)game->entities.all.count);
    else
        qc_return_vector(qc, model ? describe_entity(program, entity, model, question) : vec3(0, 0, 0));
}

static const QcBuiltinSpec builtins[] = {
    {330, "getstati", getstati},
    {331, "getstatf", getstatf},
    {332, "getstats", getstats},
    {348, "getplayerkeyvalue", getplayerkeyvalue},
    {0, "getplayerkeyfloat", getplayerkeyfloat},
    {349, "isdemo", isdemo},
    {350, "isserver", isserver},
    {354, "serverkey", serverkey},
    {0, "serverkeyfloat", serverkeyfloat},
    {504, "getentity", getentity},
};

const QcBuiltinTable csqc_query_builtins = {"The game", QC_SPECS(builtins), QC_EXTENSIONS("DP_CSQC_QUERYRENDERENTITY")};

/* A program may come from a server, so it is told nothing of the player's display, games or network. */
static const QcBuiltinSpec accepted[] = {
    {513, "uri_get", qc_return_nothing},
    {608, "getresolution", qc_return_nothing},
    {611, "gethostcachevalue", qc_return_nothing},
    {612, "gethostcachestring", qc_return_nothing},
    {615, "resethostcachemasks", qc_return_nothing},
    {616, "sethostcachemaskstring", qc_return_nothing},
    {617, "sethostcachemasknumber", qc_return_nothing},
    {618, "resorthostcache", qc_return_nothing},
    {619, "sethostcachesort", qc_return_nothing},
    {620, "refreshhostcache", qc_return_nothing},
    {621, "gethostcachenumber", qc_return_nothing},
    {622, "gethostcacheindexforkey", qc_return_nothing},
    {623, "addwantedhostcachekey", qc_return_nothing},
    {626, "getgamedirinfo", qc_return_nothing},
    {0, "setwindowcaption", qc_return_nothing},
};

const QcBuiltinTable csqc_accepted_builtins = {"Accepted: do nothing, and return 0", QC_SPECS(accepted)};
