#include "engine/server/physics/own_moves.h"

#include "engine/server/entities.h"
#include "engine/server/physics/physics.h"
#include "engine/server/physics/player.h"
#include "engine/server/server_private.h"

enum { FL_JUMP_RELEASED = 1 << 12, JUMP_SPEED = 270 };
enum { STEPS_A_MOVE = 1024 }; /* for qc_spend */

static const float longest_move = 0.1f;

/* Compilers drop a global that the program never reads, so each has a stand-in. Some keep only a vector's parts. */
static QcWord *input(Level *level, MoveInput which)
{
    static const char *const names[MOVE_INPUTS][2] = {{"input_timelength"},
                                                      {"input_buttons"},
                                                      {"input_impulse"},
                                                      {"input_angles_x", "input_angles"},
                                                      {"input_movevalues_x", "input_movevalues"}};
    QcWord *global = names[which][1] ? qc_global(level->qc, names[which][1], PROGS_VECTOR) : NULL;
    global = global ? global : qc_global(level->qc, names[which][0], PROGS_FLOAT);
    return global ? global : level->scratch.move_inputs[which];
}

static float buttons_of(const Level *level, QcEntity player)
{
    const Fields *fields = entity_fields(level, player);
    int bits = (fields->button0 != 0 ? BUTTON_ATTACK : 0) | (fields->button2 != 0 ? BUTTON_JUMP : 0);
    for (int i = 0; i < MOD_BUTTONS; i++)
        bits |= (entity_optional(level, player, level->info.offsets.buttons[i]) != 0) << (i + 2);
    return (float)bits;
}

void own_moves_run(Level *level, const ServerClient *client)
{
    const Fields *fields = entity_fields(level, client->entity);
    const MoveWish wish = client->wish;
    input(level, INPUT_SECONDS)->number = (float)level->sim.step;
    input(level, INPUT_BUTTONS)->number = buttons_of(level, client->entity);
    input(level, INPUT_IMPULSE)->number = fields->impulse;
    qc_write_vector(input(level, INPUT_ANGLES), fields->v_angle);
    qc_write_vector(input(level, INPUT_SPEEDS), vec3(wish.forward, wish.side, wish.up));
    entity_call(level, client->entity, level->info.run_client_command);
}

static void jump(Fields *fields, bool is_held)
{
    if (is_held && fields->movetype == MOVETYPE_WALK && bits_any(fields->flags, FL_ONGROUND) &&
        bits_any(fields->flags, FL_JUMP_RELEASED) && fields->waterlevel < WATER_WAIST) {
        fields->velocity.z += JUMP_SPEED;
        bits_set(&fields->flags, FL_ONGROUND | FL_JUMP_RELEASED, false);
    } else if (!is_held) {
        bits_set(&fields->flags, FL_JUMP_RELEASED, true);
    }
}

void own_moves_run_standard(Level *level, QcEntity entity)
{
    const float seconds = float_clamp(input(level, INPUT_SECONDS)->number, 0, longest_move);
    const Vec3 angles = qc_read_vector(input(level, INPUT_ANGLES));
    qc_spend(level->qc, STEPS_A_MOVE);
    if (entity == 0 || level->world.is_free[entity] || seconds == 0 || !vec3_is_finite(angles))
        return;
    Fields *fields = entity_fields(level, entity);
    const Vec3 own_angles = fields->v_angle;
    const double tick = level->sim.step;
    level->sim.step = seconds;
    fields->v_angle = angles;
    player_steer_by(level, entity, player_wish_of(qc_read_vector(input(level, INPUT_SPEEDS))));
    fields->v_angle = own_angles;
    jump(fields, bits_any(input(level, INPUT_BUTTONS)->number, BUTTON_JUMP));
    physics_limit_velocity(&level_settings(level)->rules, fields);
    player_move(level, entity, float_to_int(fields->movetype));
    entity_link_and_touch(level, entity);
    level->sim.step = tick;
}
