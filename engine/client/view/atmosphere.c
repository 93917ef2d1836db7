#include "engine/client/view/atmosphere.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"
#include "engine/formats/entity_text.h"

static const float default_fog_grey = 0.3f;
static const float densest_fog = 1000;

static SceneFog current_fog(const Atmosphere *atmosphere)
{
    const float blend = transition_blend(atmosphere->fade, atmosphere->timeline->time);
    return (SceneFog){float_lerp(atmosphere->from_fog.density, atmosphere->fog.density, blend),
                      vec3_lerp(atmosphere->from_fog.colour, atmosphere->fog.colour, blend), atmosphere->fog.sky};
}

void atmosphere_fade_fog(Atmosphere *atmosphere, float density, Vec3 colour, float seconds)
{
    atmosphere->from_fog = current_fog(atmosphere);
    atmosphere->fog.density = float_clamp(density, 0, densest_fog);
    atmosphere->fog.colour = vec3_min(vec3_max(colour, vec3(0, 0, 0)), vec3(1, 1, 1));
    atmosphere->fade = (Transition){atmosphere->timeline->time, seconds};
}

void atmosphere_set_sky(Atmosphere *atmosphere, const char *name)
{
    const ClientServices *services = atmosphere->services;
    if (text_equal_fold(name, atmosphere->sky_name))
        return;
    Error error;
    const bool wanted = name[0] && services->renderer;
    const Skybox *skybox = wanted ? assets_acquire_skybox(services->assets, name, &error) : NULL;
    if (wanted && !skybox)
        log_warning(&services->log, "%s", error.text);
    assets_release_skybox(services->assets, atmosphere->skybox);
    atmosphere->skybox = skybox;
    sky_wind_load(&atmosphere->wind, skybox ? name : "");
    text_copy(atmosphere->sky_name, sizeof atmosphere->sky_name, name);
}

void atmosphere_restore(Atmosphere *atmosphere, const Atmosphere *earlier)
{
    atmosphere->from_fog = earlier->from_fog;
    atmosphere->fog = (SceneFog){earlier->fog.density, earlier->fog.colour, atmosphere->fog.sky};
    atmosphere->fade = earlier->fade;
    atmosphere->room = earlier->room;
    atmosphere->room_changed = earlier->room_changed;
    atmosphere_set_sky(atmosphere, earlier->sky_name);
}

static float world_share(const char *entities, const char *key, float fallback)
{
    char value[NAME_SIZE];
    return entity_text_world_value(entities, key, value, sizeof value) ? float_clamp(text_to_float(value), 0, 1)
                                                                       : fallback;
}

void atmosphere_reset(Atmosphere *atmosphere, const char *entities)
{
    const LiquidAlphas *chosen = &atmosphere->chosen_liquids;
    atmosphere->liquids = (LiquidAlphas){
        .water = world_share(entities, "wateralpha", chosen->water),
        .slime = world_share(entities, "slimealpha", chosen->slime),
        .lava = world_share(entities, "lavaalpha", chosen->lava),
        .teleporter = world_share(entities, "telealpha", chosen->teleporter),
    };

    char value[NAME_SIZE];
    float fog[4];
    entity_text_world_value(entities, "fog", value, sizeof value);
    for (size_t i = size_max(text_to_floats(value, fog, COUNT_OF(fog)), 1); i < COUNT_OF(fog); i++)
        fog[i] = default_fog_grey;
    atmosphere_fade_fog(atmosphere, fog[0], vec3(fog[1], fog[2], fog[3]), 0);
    atmosphere->fog.sky = world_share(entities, "skyfog", atmosphere->chosen_sky_fog);

    entity_text_sky(entities, value, sizeof value);
    atmosphere->room = sky_room_of_map(entities);
    atmosphere->room_changed = false;
    if (!atmosphere->skybox) /* one that failed in the last level is tried again */
        atmosphere->sky_name[0] = '\0';
    atmosphere_set_sky(atmosphere, value);
}

void atmosphere_add_to_scene(const Atmosphere *atmosphere, Scene *scene)
{
    const LiquidAlphas *liquids = &atmosphere->liquids;
    scene->liquids = (LiquidAlphas){
        .water = liquids->water,
        .slime = liquids->slime > 0 ? liquids->slime : liquids->water,
        .lava = liquids->lava > 0 ? liquids->lava : liquids->water,
        .teleporter = liquids->teleporter > 0 ? liquids->teleporter : liquids->water,
    };
    scene->fog = current_fog(atmosphere);
    scene->skybox = atmosphere->skybox;
    scene->has_sky_room |= atmosphere->room.exists;
    scene->wind = sky_wind_at(&atmosphere->wind, scene->time);
}

static void describe_room(const SkyRoom *room, char *out, size_t size)
{
    text_copy(out, size, "skyroom \"\"");
    if (room->exists)
        text_format(out, size, "skyroom %g %g %g %g %g %g %g %g", room->origin.x, room->origin.y, room->origin.z,
                    room->parallax, room->speed, room->axis.x, room->axis.y, room->axis.z);
}

void atmosphere_describe(const Atmosphere *atmosphere, Writer *out)
{
    const SceneFog *fog = &atmosphere->fog;
    /* A name from a map must not break out of its quotes, nor end a save's comment. */
    const char *sky = strpbrk(atmosphere->sky_name, "\"\n\r*") ? "" : atmosphere->sky_name;
    writer_format(out, "fog %f %f %f %f\nsky \"%s\"\n", fog->density, fog->colour.x, fog->colour.y, fog->colour.z, sky);
    if (atmosphere->room_changed) {
        char line[NAME_SIZE];
        describe_room(&atmosphere->room, line, sizeof line);
        writer_format(out, "%s\n", line);
    }
}

static void run_fog(void *owner, const Args *args)
{
    Atmosphere *atmosphere = owner;
    const SceneFog fog = atmosphere->fog;
    float number[5];
    for (size_t i = 0; i < COUNT_OF(number); i++)
        number[i] = text_to_float(args->words[i + 1]);

    if (args->count == 1)
        log_info(&atmosphere->services->log, "Fog has density %g and colour %g %g %g", fog.density, fog.colour.x,
                 fog.colour.y, fog.colour.z);
    else if (args->count <= 3)
        atmosphere_fade_fog(atmosphere, number[0], fog.colour, number[1]);
    else if (args->count == 4)
        atmosphere_fade_fog(atmosphere, fog.density, vec3(number[0], number[1], number[2]), 0);
    else /* In DarkPlaces' longer form, the fifth number is not a time. */
        atmosphere_fade_fog(atmosphere, number[0], vec3(number[1], number[2], number[3]),
                            args->count > 6 ? 0 : number[4]);
}

static void run_sky(void *owner, const Args *args)
{
    Atmosphere *atmosphere = owner;
    if (args->count == 1) {
        log_info(&atmosphere->services->log, "The skybox is \"%s\"", atmosphere->sky_name);
        return;
    }
    /* A game may ask for a missing one in every tick, but a player who asks again has put it there. */
    if (!atmosphere->skybox && args->source == SOURCE_PLAYER)
        atmosphere->sky_name[0] = '\0';
    atmosphere_set_sky(atmosphere, args->words[1]);
}

static void run_sky_room(void *owner, const Args *args)
{
    Atmosphere *atmosphere = owner;
    if (args->count == 1) {
        char line[NAME_SIZE];
        describe_room(&atmosphere->room, line, sizeof line);
        log_info(&atmosphere->services->log, "%s", line);
        return;
    }
    /* The numbers may also stand in one pair of quotes, as in the map's key. */
    float numbers[SKY_ROOM_NUMBERS];
    size_t count = text_to_floats(args->words[1], numbers, SKY_ROOM_NUMBERS);
    for (size_t i = 2; i < (size_t)args->count && count < SKY_ROOM_NUMBERS; i++)
        numbers[count++] = text_to_float(args->words[i]);
    if (count > 0 && count < 3) {
        log_error(&atmosphere->services->log, "skyroom: an origin takes three numbers");
        return;
    }
    atmosphere->room = count > 0 ? sky_room_from_numbers(numbers) : (SkyRoom){0};
    atmosphere->room_changed = true;
}

/* A cvar that changes takes over from the map's value, until the next map. */
static void liquid_changed(void *owner, const Cvar *cvar)
{
    Atmosphere *atmosphere = owner;
    const size_t field = cvar_spec(cvar)->offset - offsetof(Atmosphere, chosen_liquids);
    memcpy((char *)&atmosphere->liquids + field, (const char *)&atmosphere->chosen_liquids + field, sizeof(float));
}

static void sky_fog_changed(void *owner, const Cvar *cvar)
{
    Atmosphere *atmosphere = owner;
    atmosphere->fog.sky = atmosphere->chosen_sky_fog;
}

#define LIQUID(field)                                                                                                  \
    CVAR_FIELD(Atmosphere, chosen_liquids.field), .flags = CVAR_SAVED, .max = 1, .changed = liquid_changed

static const CvarSpec cvars[] = {
    {"r_wateralpha", "1", "How opaque water is, unless the map says", LIQUID(water)},
    {"r_slimealpha", "0", "How opaque slime is, unless the map says; 0 is as water", LIQUID(slime)},
    {"r_lavaalpha", "0", "How opaque lava is, unless the map says; 0 is as water", LIQUID(lava)},
    {"r_telealpha", "0", "How opaque teleporters are, unless the map says; 0 is as water", LIQUID(teleporter)},
    {"r_skyfog", "0.5", "How much fog covers the sky, unless the map says", CVAR_FIELD(Atmosphere, chosen_sky_fog),
     .max = 1, .changed = sky_fog_changed},
};

static const CommandSpec commands[] = {
    {"fog", run_fog, "[DENSITY] [RED GREEN BLUE] [SECONDS]: show the fog, or fade to another"},
    {"sky", run_sky, "[NAME]: show the skybox, or change it; \"\" is the map's own sky", .completion = COMPLETE_SKYBOX},
    {"skyroom", run_sky_room, "[X Y Z [PARALLAX [SPEED [AXIS]]]]: show the sky room, or change it; \"\" is none"},
};

bool atmosphere_declare(Atmosphere *atmosphere, const ClientServices *services, const Timeline *timeline)
{
    atmosphere->services = services;
    atmosphere->timeline = timeline;
    return sky_wind_declare(&atmosphere->wind, services) &&
           cvar_declare(services->console, cvars, COUNT_OF(cvars), atmosphere) &&
           command_declare(services->console, commands, COUNT_OF(commands), atmosphere);
}
