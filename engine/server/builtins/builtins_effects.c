/* The builtins that show a spray of particles or a temporary entity. DarkPlaces' own effects are sent as the nearest of
 * Quake's, which every client can read. Its flashes are like none of those, and only Sconce shows them. */
#include "engine/server/builtins/builtins.h"

#include "engine/net/messages.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/clients/messages.h"
#include "engine/server/server_private.h"

/* Indices into the palette. */
enum { COLOUR_LIGHTNING_BLOOD = 20, COLOUR_BLOOD = 73, COLOUR_SPARK = 104, COLOUR_FLAME = 232 };
enum { STEPS_AN_EFFECT = 64 }; /* for qc_spend */

/* A client multiplies a spray's direction by this to get its velocity. */
static const float spray_speed = 15;

static Writer *datagram(Level *level)
{
    qc_spend(level->qc, STEPS_AN_EFFECT);
    return messages_with_room(level, &level->net.datagram);
}

static void particle(Qc *qc, void *owner)
{
    Level *level = owner;
    const ParticleSpray spray = {
        .origin = qc_arg_vector(qc, 0),
        .direction = qc_arg_vector(qc, 1),
        .colour = (uint8_t)qc_arg_int(qc, 2),
        .count = (uint8_t)qc_arg_int(qc, 3),
    };
    net_write_particles(datagram(level), level->info.protocol, &spray);
}

static void spray(Level *level, Vec3 origin, Vec3 direction, int colour, float count)
{
    const uint8_t sent = (uint8_t)float_clamp(count, 0, NET_PARTICLE_EXPLOSION - 1);
    if (sent > 0)
        net_write_particles(datagram(level), level->info.protocol,
                            &(ParticleSpray){origin, direction, sent, (uint8_t)colour});
}

static void te_blood(Qc *qc, void *level)
{
    spray(level, qc_arg_vector(qc, 0), qc_arg_vector(qc, 1), COLOUR_BLOOD, qc_arg_float(qc, 2));
}

static void te_bloodqw(Qc *qc, void *level)
{
    spray(level, qc_arg_vector(qc, 0), vec3(0, 0, 0), COLOUR_BLOOD, 20 * qc_arg_float_or(qc, 1, 1));
}

static void te_lightningblood(Qc *qc, void *level)
{
    spray(level, qc_arg_vector(qc, 0), vec3(0, 0, -100), COLOUR_LIGHTNING_BLOOD, 225);
}

static void te_spark(Qc *qc, void *level)
{
    spray(level, qc_arg_vector(qc, 0), vec3_scale(qc_arg_vector(qc, 1), 1 / spray_speed), COLOUR_SPARK,
          qc_arg_float(qc, 2));
}

static void te_flamejet(Qc *qc, void *level)
{
    spray(level, qc_arg_vector(qc, 0), vec3_scale(qc_arg_vector(qc, 1), 1 / spray_speed), COLOUR_FLAME,
          qc_arg_float(qc, 2));
}

/* One spray in each eighth of the box that the first two arguments span. Each also flies outwards at `speed`. */
static void fill_box(Level *level, Vec3 velocity, float speed, int colour, float count)
{
    enum { PARTS = 8 };
    const Box box = {qc_arg_vector(level->qc, 0), qc_arg_vector(level->qc, 1)};
    for (int part = 0; part < PARTS; part++) {
        Vec3 origin, outwards;
        for (int axis = 0; axis < 3; axis++) {
            outwards.v[axis] = part >> axis & 1 ? 0.5f : -0.5f;
            origin.v[axis] = float_lerp(box.mins.v[axis], box.maxs.v[axis], 0.5f + outwards.v[axis] / 2);
        }
        spray(level, origin, vec3_scale(vec3_add_scaled(velocity, outwards, speed), 1 / spray_speed), colour,
              floorf((count + (float)part) / PARTS));
    }
}

static void te_bloodshower(Qc *qc, void *level)
{
    fill_box(level, vec3(0, 0, 0), qc_arg_float(qc, 2), COLOUR_BLOOD, qc_arg_float(qc, 3));
}

static void te_particlecube(Qc *qc, void *level)
{
    fill_box(level, qc_arg_vector(qc, 2), qc_arg_float(qc, 6), qc_arg_int(qc, 4), qc_arg_float(qc, 3));
}

static void send(Level *level, const TempEntity *temp)
{
    net_write_temp_entity(datagram(level), level->info.protocol, temp);
}

#define AT_A_POINT(name, kind)                                                                                         \
    static void name(Qc *qc, void *level)                                                                              \
    {                                                                                                                  \
        send(level, &(TempEntity){kind, qc_arg_vector(qc, 0)});                                                        \
    }
AT_A_POINT(te_gunshot, TEMP_GUNSHOT)
AT_A_POINT(te_spike, TEMP_SPIKE)
AT_A_POINT(te_superspike, TEMP_SUPER_SPIKE)
AT_A_POINT(te_explosion, TEMP_EXPLOSION)
AT_A_POINT(te_tarexplosion, TEMP_BLOB_EXPLOSION)
AT_A_POINT(te_wizspike, TEMP_WIZARD_SPIKE)
AT_A_POINT(te_knightspike, TEMP_KNIGHT_SPIKE)
AT_A_POINT(te_lavasplash, TEMP_LAVA_SPLASH)
AT_A_POINT(te_teleport, TEMP_TELEPORT)

#define AS_A_BEAM(name, kind)                                                                                          \
    static void name(Qc *qc, void *level)                                                                              \
    {                                                                                                                  \
        send(level, &(TempEntity){kind, qc_arg_vector(qc, 1), qc_arg_entity(qc, 0), qc_arg_vector(qc, 2)});            \
    }
AS_A_BEAM(te_lightning1, TEMP_SHAMBLER_BOLT)
AS_A_BEAM(te_lightning2, TEMP_PLAYER_BOLT)
AS_A_BEAM(te_lightning3, TEMP_BOSS_BOLT)
AS_A_BEAM(te_beam, TEMP_GRAPPLE_BEAM)

static void te_explosion2(Qc *qc, void *level)
{
    send(level, &(TempEntity){TEMP_MAPPED_EXPLOSION, qc_arg_vector(qc, 0), .colour = (uint8_t)qc_arg_int(qc, 1),
                              .colour_count = (uint8_t)qc_arg_int(qc, 2)});
}

static void te_smallflash(Qc *qc, void *level)
{
    particles_flash(level, qc_arg_vector(qc, 0), vec3(1, 1, 1), 200, 0.2f);
}

static void te_customflash(Qc *qc, void *level)
{
    particles_flash(level, qc_arg_vector(qc, 0), qc_arg_vector(qc, 3), qc_arg_float(qc, 1), qc_arg_float(qc, 2));
}

static const QcBuiltinSpec builtins[] = {
    {48, "particle", particle},
    {219, "te_lightningblood", te_lightningblood},
    {239, "te_bloodqw", te_bloodqw},
    {405, "te_blood", te_blood},
    {406, "te_bloodshower", te_bloodshower},
    {407, "te_explosionrgb", te_explosion},
    {408, "te_particlecube", te_particlecube},
    {411, "te_spark", te_spark},
    {412, "te_gunshotquad", te_gunshot},
    {413, "te_spikequad", te_spike},
    {414, "te_superspikequad", te_superspike},
    {415, "te_explosionquad", te_explosion},
    {416, "te_smallflash", te_smallflash},
    {417, "te_customflash", te_customflash},
    {418, "te_gunshot", te_gunshot},
    {419, "te_spike", te_spike},
    {420, "te_superspike", te_superspike},
    {421, "te_explosion", te_explosion},
    {422, "te_tarexplosion", te_tarexplosion},
    {423, "te_wizspike", te_wizspike},
    {424, "te_knightspike", te_knightspike},
    {425, "te_lavasplash", te_lavasplash},
    {426, "te_teleport", te_teleport},
    {427, "te_explosion2", te_explosion2},
    {428, "te_lightning1", te_lightning1},
    {429, "te_lightning2", te_lightning2},
    {430, "te_lightning3", te_lightning3},
    {431, "te_beam", te_beam},
    {433, "te_plasmaburn", te_tarexplosion},
    {457, "te_flamejet", te_flamejet},
};

const QcBuiltinTable builtins_effects = {"Effects", QC_SPECS(builtins), QC_EXTENSIONS("DP_TE_STANDARDEFFECTBUILTINS")};
