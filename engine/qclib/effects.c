/* DarkPlaces' own effects become the nearest of Quake's, which every client can read. Its flashes are like none of
 * those, and only Sconce shows them. */
#include "engine/qclib/effects.h"

/* Indices into the palette. */
enum { COLOUR_LIGHTNING_BLOOD = 20, COLOUR_BLOOD = 73, COLOUR_SPARK = 104, COLOUR_FLAME = 232 };

/* A client multiplies a spray's direction by this to get its velocity. */
static const float spray_speed = 15;

static void particle(Qc *qc, void *owner)
{
    const QcEffectSink *sink = owner;
    sink->spray(sink->user,
                (ParticleSpray){qc_arg_point(qc, 0), qc_arg_point(qc, 1), .colour = (uint8_t)qc_arg_int(qc, 2)},
                qc_arg_int(qc, 3));
}

/* However many are asked for, they never count as an explosion. */
static void spray(const QcEffectSink *sink, Vec3 origin, Vec3 direction, int colour, float count)
{
    const int32_t shown = (int32_t)float_clamp(count, 0, NET_PARTICLE_EXPLOSION - 1);
    if (shown > 0)
        sink->spray(sink->user, (ParticleSpray){origin, direction, .colour = (uint8_t)colour}, shown);
}

static void send_message(const QcEffectSink *sink, EffectMessage message)
{
    sink->message(sink->user, &message);
}

/* False if the sink knows no script for it. */
static bool play_script(const QcEffectSink *sink, const char *name, Vec3 origin, Vec3 velocity, float count)
{
    if (!sink->is_scripted || !sink->is_scripted(sink->user, name))
        return false;
    send_message(sink, (EffectMessage){EFFECT_MESSAGE_POINT, sink->number(sink->user, name), .origin = origin,
                                       .velocity = velocity, .count = qc_finite(count)});
    return true;
}

/* Takes the origin, the velocity and the count. `speed` is the velocity that makes a direction of 1. */
static void squirt(Qc *qc, const QcEffectSink *sink, const char *name, int colour, float speed)
{
    const Vec3 origin = qc_arg_point(qc, 0), velocity = qc_arg_point(qc, 1);
    const float count = qc_arg_float(qc, 2);
    if (!play_script(sink, name, origin, velocity, count))
        spray(sink, origin, vec3_scale(velocity, 1 / speed), colour, count);
}

static void te_blood(Qc *qc, void *sink)
{
    squirt(qc, sink, "TE_BLOOD", COLOUR_BLOOD, 1);
}

static void te_spark(Qc *qc, void *sink)
{
    squirt(qc, sink, "TE_SPARK", COLOUR_SPARK, spray_speed);
}

static void te_flamejet(Qc *qc, void *sink)
{
    squirt(qc, sink, "TE_FLAMEJET", COLOUR_FLAME, spray_speed);
}

static void te_bloodqw(Qc *qc, void *sink)
{
    spray(sink, qc_arg_point(qc, 0), vec3(0, 0, 0), COLOUR_BLOOD, 20 * qc_arg_float_or(qc, 1, 1));
}

static void te_lightningblood(Qc *qc, void *sink)
{
    spray(sink, qc_arg_point(qc, 0), vec3(0, 0, -100), COLOUR_LIGHTNING_BLOOD, 225);
}

/* One spray in each eighth of the box that the first two arguments span. Each also flies outwards at `speed`. */
static void fill_box(Qc *qc, const QcEffectSink *sink, Vec3 velocity, float speed, int colour, float count)
{
    enum { PARTS = 8 };
    const Box box = {qc_arg_point(qc, 0), qc_arg_point(qc, 1)};
    for (int part = 0; part < PARTS; part++) {
        Vec3 origin, outwards;
        for (int axis = 0; axis < 3; axis++) {
            outwards.v[axis] = part >> axis & 1 ? 0.5f : -0.5f;
            origin.v[axis] = float_lerp(box.mins.v[axis], box.maxs.v[axis], 0.5f + outwards.v[axis] / 2);
        }
        spray(sink, origin, vec3_scale(vec3_add_scaled(velocity, outwards, speed), 1 / spray_speed), colour,
              floorf((count + (float)part) / PARTS));
    }
}

static void te_bloodshower(Qc *qc, void *sink)
{
    fill_box(qc, sink, vec3(0, 0, 0), qc_finite(qc_arg_float(qc, 2)), COLOUR_BLOOD, qc_arg_float(qc, 3));
}

static void te_particlecube(Qc *qc, void *sink)
{
    fill_box(qc, sink, qc_arg_point(qc, 2), qc_finite(qc_arg_float(qc, 6)), qc_arg_int(qc, 4), qc_arg_float(qc, 3));
}

static void send_temp(const QcEffectSink *sink, TempEntity temp)
{
    sink->temp_entity(sink->user, &temp);
}

#define AT_A_POINT(name, kind)                                                                                         \
    static void name(Qc *qc, void *sink)                                                                               \
    {                                                                                                                  \
        send_temp(sink, (TempEntity){kind, qc_arg_point(qc, 0)});                                                      \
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
    static void name(Qc *qc, void *sink)                                                                               \
    {                                                                                                                  \
        send_temp(sink, (TempEntity){kind, qc_arg_point(qc, 1), qc_arg_entity(qc, 0), qc_arg_point(qc, 2)});           \
    }
AS_A_BEAM(te_lightning1, TEMP_SHAMBLER_BOLT)
AS_A_BEAM(te_lightning2, TEMP_PLAYER_BOLT)
AS_A_BEAM(te_lightning3, TEMP_BOSS_BOLT)
AS_A_BEAM(te_beam, TEMP_GRAPPLE_BEAM)

static void te_explosion2(Qc *qc, void *sink)
{
    send_temp(sink, (TempEntity){TEMP_MAPPED_EXPLOSION, qc_arg_point(qc, 0), .colour = (uint8_t)qc_arg_int(qc, 1),
                                 .colour_count = (uint8_t)qc_arg_int(qc, 2)});
}

static void flash(const QcEffectSink *sink, Vec3 origin, Vec3 colour, float radius, float seconds)
{
    send_message(sink, (EffectMessage){EFFECT_MESSAGE_FLASH, .origin = origin, .velocity = colour,
                                       .count = qc_finite(radius), .end.x = qc_finite(seconds)});
}

static void te_smallflash(Qc *qc, void *sink)
{
    flash(sink, qc_arg_point(qc, 0), vec3(1, 1, 1), 200, 0.2f);
}

static void te_customflash(Qc *qc, void *sink)
{
    flash(sink, qc_arg_point(qc, 0), qc_arg_point(qc, 3), qc_arg_float(qc, 1), qc_arg_float(qc, 2));
}

static const QcBuiltinSpec effects[] = {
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

const QcBuiltinTable qclib_effects = {"Effects", QC_SPECS(effects), QC_EXTENSIONS("DP_TE_STANDARDEFFECTBUILTINS")};

static void particleeffectnum(Qc *qc, void *owner)
{
    const QcEffectSink *sink = owner;
    qc_return_float(qc, (float)sink->number(sink->user, qc_arg_text(qc, 0)));
}

static void pointparticles(Qc *qc, void *sink)
{
    send_message(sink, (EffectMessage){EFFECT_MESSAGE_POINT, (uint32_t)qc_arg_int(qc, 0), .origin = qc_arg_point(qc, 1),
                                       .velocity = qc->argument_count > 2 ? qc_arg_point(qc, 2) : vec3(0, 0, 0),
                                       .count = qc_finite(qc_arg_float_or(qc, 3, 1))});
}

/* DarkPlaces takes the entity first, and FTEQW the effect. As a float, an entity is far less than 1. */
static void trailparticles(Qc *qc, void *sink)
{
    send_message(sink, (EffectMessage){EFFECT_MESSAGE_LINE, (uint32_t)int_max(qc_arg_int(qc, 0), qc_arg_int(qc, 1)),
                                       .origin = qc_arg_point(qc, 2), .end = qc_arg_point(qc, 3)});
}

static void weather(Qc *qc, const QcEffectSink *sink, EffectMessageKind kind)
{
    send_message(sink, (EffectMessage){kind, .colour = (uint8_t)qc_arg_int(qc, 4), .origin = qc_arg_point(qc, 0),
                                       .end = qc_arg_point(qc, 1), .velocity = qc_arg_point(qc, 2),
                                       .count = floorf(qc_finite(qc_arg_float(qc, 3)))});
}

static void te_particlerain(Qc *qc, void *sink)
{
    weather(qc, sink, EFFECT_MESSAGE_RAIN);
}

static void te_particlesnow(Qc *qc, void *sink)
{
    weather(qc, sink, EFFECT_MESSAGE_SNOW);
}

static const QcBuiltinSpec particles[] = {
    {335, "particleeffectnum", particleeffectnum}, {336, "trailparticles", trailparticles},
    {337, "pointparticles", pointparticles},       {409, "te_particlerain", te_particlerain},
    {410, "te_particlesnow", te_particlesnow},
};

const QcBuiltinTable qclib_particles = {
    "[Particles](particles.md#quakec)", QC_SPECS(particles),
    QC_EXTENSIONS("DP_SV_POINTPARTICLES", "DP_TE_PARTICLERAIN", "DP_TE_PARTICLESNOW", "FTE_PART_NAMESPACES",
                  "FTE_PART_NAMESPACE_EFFECTINFO", "FTE_PART_SCRIPT", "FTE_SV_POINTPARTICLES")};

const QcBuiltinTable *const qclib_effect_tables[] = {&qclib_effects, &qclib_particles, NULL};
