/* The globals and fields that every server program starts with (header CRC 5927). */
#pragma once

#include "engine/entity_world/entity_constants.h"
#include "engine/qc/qc.h"

enum { SPAWN_PARAMETERS = 16 };

typedef struct {
    QcWord reserved[PROGS_RESERVED_GLOBALS];
    QcEntity self, other, world;
    float time, frametime, force_retouch;
    QcString mapname;
    float deathmatch, coop, teamplay, serverflags;
    float total_secrets, total_monsters, found_secrets, killed_monsters;
    float parms[SPAWN_PARAMETERS];
    Vec3 v_forward, v_up, v_right;
    float trace_allsolid, trace_startsolid, trace_fraction;
    Vec3 trace_endpos, trace_plane_normal;
    float trace_plane_dist;
    QcEntity trace_ent;
    float trace_inopen, trace_inwater;
    QcEntity msg_entity;
    QcFunction main, start_frame, player_pre_think, player_post_think, client_kill, client_connect;
    QcFunction put_client_in_server, client_disconnect, set_new_parms, set_change_parms;
} Globals;

typedef struct {
    float modelindex;
    Box absolute; /* absmin and absmax */
    float ltime, movetype, solid;
    Vec3 origin, oldorigin, velocity, angles, avelocity, punchangle;
    QcString classname, model;
    float frame, skin, effects;
    Box box; /* mins and maxs */
    Vec3 size;
    QcFunction touch, use, think, blocked;
    float nextthink;
    QcEntity groundentity;
    float health, frags, weapon;
    QcString weaponmodel;
    float weaponframe, currentammo, ammo_shells, ammo_nails, ammo_rockets, ammo_cells, items, takedamage;
    QcEntity chain;
    float deadflag;
    Vec3 view_ofs;
    float button0, button1, button2, impulse, fixangle;
    Vec3 v_angle;
    float idealpitch;
    QcString netname;
    QcEntity enemy;
    float flags, colormap, team, max_health, teleport_time, armortype, armorvalue, waterlevel, watertype;
    float ideal_yaw, yaw_speed;
    QcEntity aiment, goalentity;
    float spawnflags;
    QcString target, targetname;
    float dmg_take, dmg_save;
    QcEntity dmg_inflictor, owner;
    Vec3 movedir;
    QcString message;
    float sounds;
    QcString noise, noise1, noise2, noise3;
} Fields;

_Static_assert(sizeof(Globals) == 92 * sizeof(QcWord), "the globals must match the program's");
_Static_assert(sizeof(Fields) == 105 * sizeof(QcWord), "the fields must match the program's");

enum { DAMAGE_AIM = 2 };
