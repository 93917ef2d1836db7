#include "engine/server/settings.h"
#include "engine/qc/builtin.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"
#include "engine/qc/entity_text.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

enum { PROFILE_LINES = 10 };

/* Players should know when the rules change under them. */
static void announce(void *owner, const Cvar *cvar)
{
    Level *level = ((Server *)owner)->level;
    char line[128];
    text_format(line, sizeof line, "\"%s\" changed to \"%.*s\"\n", cvar_name(cvar), AT_MOST_BYTES(32, cvar_text(cvar)));
    if (level && level->info.max_clients > 1)
        messages_print_all(level, line);
}

#define SETTING(field) CVAR_FIELD(Server, settings.field)

static const CvarSpec cvars[] = {
    {"skill", "1", "The difficulty of the next map, from 0 (easy) to 3 (nightmare)", SETTING(skill),
     .scope = SCOPE_PROGRESS},
    {"deathmatch", "0", "Players fight each other, with no monsters", SETTING(deathmatch), .scope = SCOPE_GAME},
    {"coop", "0", "Players fight the monsters together", SETTING(coop), .scope = SCOPE_GAME},
    {"teamplay", "0", "Players with the same colour of pants are a team", SETTING(teamplay), .changed = announce,
     .scope = SCOPE_GAME},
    {"fraglimit", "0", "Frags that end a deathmatch level", .changed = announce, .scope = SCOPE_GAME},
    {"timelimit", "0", "Minutes that end a deathmatch level", .changed = announce, .scope = SCOPE_GAME},
    {"noexit", "0", "Exits kill, in deathmatch", .changed = announce, .scope = SCOPE_PROGRESS},
    {"samelevel", "0", "Exits lead back to the same map", .scope = SCOPE_PROGRESS},
    {"nomonsters", "0", "Asks the game to leave its monsters out", SETTING(no_monsters), .scope = SCOPE_PROGRESS},
    {"pausable", "1", "Players may pause the game", SETTING(pausable), .scope = SCOPE_RULES},
    {"hostname", "UNNAMED", "The server's name", SETTING(hostname), .scope = SCOPE_GAME},
    {"allow_download", "1", "Let players download the level's map and art from this server", SETTING(allow_download),
     .flags = CVAR_SAVED | CVAR_PLAYER_ONLY},
    {"sv_maxdrate", "4000000", "The most bytes a second that all downloads from this server take; 0 is no limit",
     SETTING(download_rate), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY},
    {"sv_protocol", "666", "The next map's protocol: 15, 666 (which becomes 999 where needed) or 999",
     SETTING(protocol), .scope = SCOPE_GAME},

    {"sv_gravity", "800", "Gravity, in units a second squared", SETTING(rules.gravity), .changed = announce,
     .scope = SCOPE_RULES},
    {"sv_friction", "4", "How quickly floors and water slow a player", SETTING(rules.friction), .changed = announce,
     .scope = SCOPE_RULES},
    {"edgefriction", "2", "Multiplies friction near a drop", SETTING(rules.edge_friction), .scope = SCOPE_RULES},
    {"sv_stopspeed", "100", "Below this speed, friction is constant", SETTING(rules.stop_speed), .scope = SCOPE_RULES},
    {"sv_maxspeed", "320", "A player's top running speed", SETTING(rules.max_speed), .changed = announce,
     .scope = SCOPE_RULES},
    {"sv_accelerate", "10", "How quickly a player gains speed", SETTING(rules.accelerate), .scope = SCOPE_RULES},
    {"sv_maxvelocity", "2000", "The most speed that anything has along one axis", SETTING(rules.max_velocity),
     .scope = SCOPE_RULES},
    {"sv_nostep", "0", "Players cannot walk up steps", SETTING(rules.no_step), .scope = SCOPE_RULES},
    {"sv_altnoclip", "1", "Noclip flies where you look", SETTING(rules.free_noclip), .flags = CVAR_SAVED,
     .scope = SCOPE_RULES},
    {"sv_aim", "1", "The cosine of the cone in which shots find their height: 0.93 is classic, 1 is off", SETTING(aim),
     .flags = CVAR_SAVED, .scope = SCOPE_RULES},
    {"sv_idealpitchscale", "0.8", "How far the view tilts on stairs without mouse look", SETTING(ideal_pitch_scale),
     .scope = SCOPE_RULES},
    {"sv_freezenonclients", "0", "Stops time for all but the players", SETTING(freeze_non_clients),
     .scope = SCOPE_RULES},
    {"sv_fineangles", "0", "QuakeC's vectoangles keeps fractions of a degree", SETTING(fine_angles),
     .scope = SCOPE_RULES},
    {"pr_checkextension", "1", "Tells game code that it may ask for extensions", SETTING(extensions),
     .scope = SCOPE_GAME},
    {"sv_scriptedparticles", "1", "Offers game code scripted particles, which other engines' clients do not show",
     SETTING(scripted_particles), .scope = SCOPE_GAME},
    {"max_edicts", "32768", "Has no effect: there is always room for 32768 entities", .scope = SCOPE_GAME},

    {"sv_cheats", "0", "Players who join over the network may cheat in co-op", SETTING(cheats), .scope = SCOPE_GAME},
    {"campaign", "0", "Kept for the re-release's game code", .scope = SCOPE_PROGRESS},
    {"horde", "0", "Kept for the re-release's game code", .scope = SCOPE_PROGRESS},
    {"gamecfg", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"temp1", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"scratch1", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"scratch2", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"scratch3", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"scratch4", "0", "A number for game code to use", .scope = SCOPE_PROGRESS},
    {"savedgamecfg", "0", "A number for game code to keep", .flags = CVAR_SAVED, .scope = SCOPE_GAME},
    {"saved1", "0", "A number for game code to keep", .flags = CVAR_SAVED, .scope = SCOPE_GAME},
    {"saved2", "0", "A number for game code to keep", .flags = CVAR_SAVED, .scope = SCOPE_GAME},
    {"saved3", "0", "A number for game code to keep", .flags = CVAR_SAVED, .scope = SCOPE_GAME},
    {"saved4", "0", "A number for game code to keep", .flags = CVAR_SAVED, .scope = SCOPE_GAME},
};

static Level *running_level(void *owner)
{
    Server *server = owner;
    if (!server->level)
        log_error(&server->services.log, "No game is running");
    return server->level;
}

static void print_entity(const Level *level, QcEntity entity)
{
    if (level->world.is_free[entity])
        log_info(level_log(level), "\nEDICT %u: FREE", entity);
    else
        qc_print_entity(level->qc, entity, level_log(level));
}

static void edict(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    const QcEntity entity = (QcEntity)text_to_int(args->words[1]);
    if (level && qc_has_entity(level->qc, entity))
        print_entity(level, entity);
    else if (level)
        log_error(level_log(level), "Entities are numbered from 0 to %u", level->qc->entity_count - 1);
}

static void edicts(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    if (!level)
        return;
    log_info(level_log(level), "%u entities", level->qc->entity_count);
    for (QcEntity entity = 0; entity < level->qc->entity_count; entity++)
        print_entity(level, entity);
}

static void edictcount(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    if (!level)
        return;
    int active = 0, shown = 0, solid = 0, stepping = 0;
    for (QcEntity entity = 0; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        if (level->world.is_free[entity])
            continue;
        active++;
        shown += fields->model != 0;
        solid += fields->solid != SOLID_NOT;
        stepping += fields->movetype == MOVETYPE_STEP;
    }
    log_info(level_log(level), "num_edicts:%3u\nactive    :%3d\nview      :%3d\ntouch     :%3d\nstep      :%3d",
             level->qc->entity_count, active, shown, solid, stepping);
}

static void profile(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    if (level)
        qc_print_profile(level->qc, level_log(level), PROFILE_LINES);
}

static void builtins(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    if (level)
        qc_print_builtins(level->qc, level_log(level));
}

static void mapname(void *owner, const Args *args)
{
    const Level *level = running_level(owner);
    if (level)
        log_info(level_log(level), "\"mapname\" is \"%s\"", level->info.name);
}

static void maxplayers(void *owner, const Args *args)
{
    Server *server = owner;
    Console *console = server->services.console;
    if (args->count < 2) {
        log_info(&server->services.log, "\"maxplayers\" is \"%d\"", server->next_max_clients);
        return;
    }
    const int slots = int_clamp(text_to_int(args->words[1]), 1, SERVER_MAX_CLIENTS);
    if (slots > 1 && !command_is_players(args->source)) {
        log_warning(&server->services.log, "the game may not raise maxplayers, which opens a network port");
        return;
    }
    server->next_max_clients = slots;
    cvar_set_number(console, cvar_find(console, "deathmatch"), server->next_max_clients > 1);
}

static const CommandSpec commands[] = {
    {"edict", edict, "NUMBER: Prints an entity's fields"},
    {"edicts", edicts, "Prints every entity's fields"},
    {"edictcount", edictcount, "Counts the entities of each kind"},
    {"builtins", builtins, "Lists the QuakeC builtins, and those that the game code declares in vain"},
    {"profile", profile, "Lists the busiest QuakeC functions since it was last run"},
    {"mapname", mapname, "Prints the name of the server's map"},
    {"maxplayers", maxplayers, "[COUNT]: Sets the next game's player slots; more than one turns deathmatch on",
     COMMAND_NOT_FROM_SERVER},
};

bool settings_declare(Server *server)
{
    Console *console = server->services.console;
    return cvar_declare(console, cvars, COUNT_OF(cvars), server) &&
           command_declare(console, commands, COUNT_OF(commands), server);
}
