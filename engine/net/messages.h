/* The messages that have some structure, other than entities. The layout of the simple ones is in protocol.h.
 * A writer puts the message's first byte; a reader is called after it, and sets the Reader's `failed` if cut short. */
#pragma once

#include "engine/net/protocol.h"

/* SVC_SERVER_INFO. Two lists follow it, of models and then of sounds: each name from index 1 on as text, then "". */
typedef struct {
    Protocol protocol;
    int max_players;
    bool deathmatch;
    const char *level_name;
    /* Only with PEXT2_PREDINFO; read as NULL without it. The mods' folders, joined by ';' with the topmost last, or ""
     * for the base game. */
    const char *game_folders;
} ServerInfo;

void net_write_server_info(Writer *out, const ServerInfo *info);
bool net_read_server_info(Reader *in, ServerInfo *info, Error *error);

/* SVC_TIME. */
void net_write_time(Writer *out, Protocol protocol, float time);
float net_read_time(Reader *in, Protocol protocol);

enum { NET_DEFAULT_VIEW_HEIGHT = 22, NET_AMMO_KINDS = 4 };

/* SVC_CLIENT_DATA: what a player knows of itself. */
typedef struct {
    float view_height, ideal_pitch;
    Vec3 punch_angles, velocity;
    uint32_t items;
    bool on_ground, in_water;
    int health, armour, ammo;
    int ammo_counts[NET_AMMO_KINDS]; /* shells, nails, rockets, cells */
    int weapon_model, weapon_frame;
    uint8_t weapon_alpha;  /* from net_encode_alpha */
    uint8_t active_weapon; /* the low byte of the item's bit; for a mission pack, the bit's index */
} ClientData;

void net_write_client_data(Writer *out, Protocol protocol, const ClientData *data);
ClientData net_read_client_data(Reader *in, Protocol protocol);

typedef struct {
    uint32_t entity, channel; /* a static sound has neither */
    uint32_t sound;
    Vec3 origin;
    uint8_t volume;    /* 255 is full */
    float attenuation; /* from 0 up to 4 */
} SoundMessage;

/* These three write nothing, and return false, when the protocol cannot carry the numbers. */
bool net_write_sound(Writer *out, Protocol protocol, const SoundMessage *sound);
bool net_write_static_sound(Writer *out, Protocol protocol, const SoundMessage *sound);
bool net_write_local_sound(Writer *out, Protocol protocol, uint32_t sound);
SoundMessage net_read_sound(Reader *in, Protocol protocol);
SoundMessage net_read_static_sound(Reader *in, Protocol protocol, ServerMessage kind);
uint32_t net_read_local_sound(Reader *in);

/* The count that asks for an explosion in place of a spray. */
enum { NET_PARTICLE_EXPLOSION = 255 };

/* SVC_PARTICLE. */
typedef struct {
    Vec3 origin, direction;
    uint8_t count, colour;
} ParticleSpray;

void net_write_particles(Writer *out, Protocol protocol, const ParticleSpray *spray);
ParticleSpray net_read_particles(Reader *in, Protocol protocol);

/* SVC_DAMAGE. */
typedef struct {
    uint8_t armour, blood;
    Vec3 from;
} Damage;

void net_write_damage(Writer *out, Protocol protocol, const Damage *damage);
Damage net_read_damage(Reader *in, Protocol protocol);

typedef enum {
    TEMP_SPIKE,
    TEMP_SUPER_SPIKE,
    TEMP_GUNSHOT,
    TEMP_EXPLOSION,
    TEMP_BLOB_EXPLOSION,
    TEMP_SHAMBLER_BOLT,
    TEMP_PLAYER_BOLT,
    TEMP_WIZARD_SPIKE,
    TEMP_KNIGHT_SPIKE,
    TEMP_BOSS_BOLT,
    TEMP_LAVA_SPLASH,
    TEMP_TELEPORT,
    TEMP_MAPPED_EXPLOSION,
    TEMP_GRAPPLE_BEAM,
    TEMP_KINDS
} TempKind;

/* SVC_TEMP_ENTITY. */
typedef struct {
    TempKind kind;
    Vec3 origin;
    uint32_t owner; /* of a beam */
    Vec3 end;
    uint8_t colour, colour_count; /* of a mapped explosion */
} TempEntity;

void net_write_temp_entity(Writer *out, Protocol protocol, const TempEntity *temp);
bool net_read_temp_entity(Reader *in, Protocol protocol, TempEntity *temp, Error *error);

/* CLC_MOVE. */
typedef struct {
    float time; /* of the last message from the server, which gives the ping */
    Vec3 angles;
    float forward, side, up; /* whole units a second */
    uint8_t buttons, impulse;
    uint16_t number; /* only with PEXT2_PREDINFO */
} MoveCommand;

void net_write_move(Writer *out, Protocol protocol, const MoveCommand *move);
MoveCommand net_read_move(Reader *in, Protocol protocol);
