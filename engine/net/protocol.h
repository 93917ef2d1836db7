/* The numbers of NetQuake's protocols, and how each one writes a coordinate and an angle. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/reader.h"
#include "engine/base/writer.h"

enum { PROTOCOL_NETQUAKE = 15, PROTOCOL_FITZQUAKE = 666, PROTOCOL_RMQ = 999 };

/* Protocol 999's flags. */
enum {
    PROTOCOL_SHORT_ANGLES = 1 << 1,
    PROTOCOL_FLOAT_ANGLES = 1 << 2,
    PROTOCOL_24BIT_COORDS = 1 << 3,
    PROTOCOL_FLOAT_COORDS = 1 << 4,
    PROTOCOL_ENTITY_SCALE = 1 << 5,
    PROTOCOL_32BIT_COORDS = 1 << 7,
};

/* FTE's second set of extensions, which any of the three versions may have. */
enum {
    PEXT2_REPLACEMENTDELTAS = 1 << 3, /* entities as changes, 256 stats of any type, and late precaches */
    PEXT2_PREDINFO = 1 << 5,          /* numbered moves, the game's folder, and stats in place of SVC_CLIENT_DATA */
    PEXT2_NEWSIZEENCODING = 1 << 6,   /* only met in FTEQW's demos */
    PEXT1_CSQC = 1 << 30,             /* of the first set; other engines' clients refuse SVC_CSQC_EVENT without it */
    PEXT2_SPOKEN = PEXT2_REPLACEMENTDELTAS | PEXT2_PREDINFO,
};

typedef struct {
    int version;
    uint32_t flags;
    uint32_t extensions; /* These are agreed with each client, so a level's own protocol has none. */
} Protocol;

static inline bool protocol_has_deltas(Protocol protocol)
{
    return (protocol.extensions & PEXT2_REPLACEMENTDELTAS) != 0;
}

static inline bool protocol_has_predinfo(Protocol protocol)
{
    return (protocol.extensions & PEXT2_PREDINFO) != 0;
}

enum {
    NET_MAX_ENTITIES = 32768,
    NET_MAX_PLAYERS = 16,
    NET_MAX_STATS = 256,
    NET_MAX_LIGHT_STYLES = 256,
    NET_MAX_SIGNON_BYTES = 31500, /* of one block, for other engines to read it */
    NET_MAX_MESSAGE_BYTES = 64000,
    NET_SIGNON_STAGES = 4, /* the server announces three; its first entity update is the fourth */
};

/* The first byte of a message from the server. One with SVC_ENTITY_UPDATE set carries seven update bits. */
typedef enum {
    SVC_NOP = 1,
    SVC_DISCONNECT = 2,
    SVC_UPDATE_STAT = 3, /* byte index, 32-bit value */
    SVC_VERSION = 4,     /* 32 bits */
    SVC_SET_VIEW = 5,    /* 16-bit entity */
    SVC_SOUND = 6,
    SVC_TIME = 7,
    SVC_PRINT = 8,      /* text */
    SVC_STUFF_TEXT = 9, /* text */
    SVC_SET_ANGLE = 10, /* three angles */
    SVC_SERVER_INFO = 11,
    SVC_LIGHT_STYLE = 12,  /* byte index, text */
    SVC_UPDATE_NAME = 13,  /* byte player, text */
    SVC_UPDATE_FRAGS = 14, /* byte player, 16 bits */
    SVC_CLIENT_DATA = 15,
    SVC_STOP_SOUND = 16,     /* 16 bits: entity << 3 | channel */
    SVC_UPDATE_COLOURS = 17, /* byte player, byte shirt << 4 | pants */
    SVC_PARTICLE = 18,
    SVC_DAMAGE = 19,
    SVC_STATIC = 20,
    SVC_STATIC_DELTA = 21,
    SVC_BASELINE = 22,
    SVC_TEMP_ENTITY = 23,
    SVC_SET_PAUSE = 24,    /* byte */
    SVC_SIGNON = 25,       /* byte stage: answered by "prespawn", then "name", "color" and "spawn", then "begin" */
    SVC_CENTRE_PRINT = 26, /* text */
    SVC_KILLED_MONSTER = 27,
    SVC_FOUND_SECRET = 28,
    SVC_STATIC_SOUND = 29,
    SVC_INTERMISSION = 30,
    SVC_FINALE = 31,      /* text */
    SVC_MUSIC_TRACK = 32, /* byte track, byte track to loop */
    SVC_SELL_SCREEN = 33,
    SVC_CUTSCENE = 34,     /* text */
    SVC_SHOW_PICTURE = 35, /* Nehahra's: text slot, text file, byte x, byte y */
    SVC_HIDE_PICTURE = 36, /* Nehahra's: text slot */
    SVC_SKYBOX = 37,       /* text */
    SVC_BONUS_FLASH = 40,
    SVC_FOG = 41, /* bytes density, red, green, blue; 16-bit hundredths of a second */
    SVC_BASELINE_WIDE = 42,
    SVC_STATIC_WIDE = 43,
    SVC_STATIC_SOUND_WIDE = 44,
    SVC_DOWNLOAD_DATA = 50, /* see download_protocol.h; in Nehahra, a coordinate for the size of the skybox */
    SVC_NEHAHRA_FOG = 51,   /* a byte; unless it is 0, a float density and bytes red, green, blue */
    SVC_STAT_BYTE = 51,     /* what that number means with the extensions */
    SVC_ACHIEVEMENT = 52,   /* text */
    SVC_PRECACHE = 54,      /* after the signon: 16-bit index, plus a NET_PRECACHE_ flag unless it is a model's; text */
    SVC_LOCAL_SOUND = 56,
    SVC_CSQC_ENTITIES = 58,
    SVC_BASELINE_DELTA = 66,
    SVC_STAT_TEXT = 78,
    SVC_STAT_FLOAT = 79,
    SVC_CSQC_EVENT = 83,
    SVC_VOICE = 84,      /* three bytes, a 16-bit size, and that many bytes */
    SVC_TURN_ANGLE = 85, /* three 16-bit angles to add */
    SVC_ENTITY_DELTAS = 86,
    SVC_ENTITY_UPDATE = 128,
} ServerMessage;

typedef enum {
    CLC_NOP = 1,
    CLC_DISCONNECT = 2,
    CLC_MOVE = 3,
    CLC_COMMAND = 4,       /* text */
    CLC_ACK_UPDATE = 50,   /* the 32-bit sequence number of a packet that had SVC_ENTITY_DELTAS */
    CLC_DOWNLOAD_ACK = 51, /* see download_protocol.h */
} ClientMessage;

typedef enum {
    STAT_HEALTH = 0,
    STAT_FRAGS = 1,
    STAT_WEAPON_MODEL = 2,
    STAT_AMMO = 3,
    STAT_ARMOUR = 4,
    STAT_WEAPON_FRAME = 5,
    STAT_SHELLS = 6,
    STAT_NAILS = 7,
    STAT_ROCKETS = 8,
    STAT_CELLS = 9,
    STAT_ACTIVE_WEAPON = 10,
    STAT_TOTAL_SECRETS = 11,
    STAT_TOTAL_MONSTERS = 12,
    STAT_SECRETS = 13,
    STAT_MONSTERS = 14,
    STAT_ITEMS = 15,
    /* The rest come only with the extensions. */
    STAT_VIEW_HEIGHT = 16,
    STAT_VIEW_ZOOM = 21, /* 255 is none, and so is 0 */
    STAT_IDEAL_PITCH = 25,
    STAT_PUNCH_ANGLES = 26, /* three */

    /* What prediction needs. Those from STAT_FRICTION on have DarkPlaces' numbers. */
    STAT_MOVE_FLAGS = 215,
    STAT_MAX_VELOCITY = 216,
    STAT_HOLD_UNTIL = 217,
    STAT_WATER_JUMP = 218, /* x and y */
    STAT_FRICTION = 238,
    STAT_TICK_SECONDS = 240,
    STAT_GRAVITY = 242,
    STAT_STOP_SPEED = 243,
    STAT_MAX_SPEED = 244,
    STAT_ACCELERATE = 246,
    STAT_GRAVITY_SCALE = 249,
    STAT_JUMP_SPEED = 250,
    STAT_EDGE_FRICTION = 251,
} Stat;

/* An entity's `effects`. */
enum {
    EFFECT_BRIGHT_FIELD = 1 << 0,
    EFFECT_MUZZLE_FLASH = 1 << 1,
    EFFECT_BRIGHT_LIGHT = 1 << 2,
    EFFECT_DIM_LIGHT = 1 << 3,
    /* The re-release's. Other mods mean other things by these bits, so the server clears them for those. */
    EFFECT_QUAD_LIGHT = 1 << 4,
    EFFECT_PENTAGRAM_LIGHT = 1 << 5,
    EFFECT_CANDLE_LIGHT = 1 << 6,
    EFFECT_NO_SHADOW = 1 << 12, /* DarkPlaces'. Only deltas have room for it. */
};

/* The bits of STAT_MOVE_FLAGS. */
enum {
    MOVE_FLAG_WATER_JUMPING = 1 << 0,
    MOVE_FLAG_JUMP_REPEATS = 1 << 1, /* this game jumps again while the button is held */
    MOVE_FLAG_NO_STEP = 1 << 2,
    MOVE_FLAG_FREE_NOCLIP = 1 << 3,
};

/* An effect's flag counts only with the extensions. */
enum { NET_PRECACHE_EFFECT = 0x4000, NET_PRECACHE_SOUND = 0x8000 };

enum { BUTTON_ATTACK = 1 << 0, BUTTON_JUMP = 1 << 1 };

/* The version with the flags that we serve it with. */
Protocol protocol_of_version(int version);
/* Refuses a version, or flags, that we cannot read. */
bool protocol_check(Protocol protocol, Error *error);
/* How many models, or sounds, it can name, counting the unused index 0. */
size_t protocol_max_precaches(Protocol protocol);

/* The same with at least 16 bits in an angle. */
Protocol protocol_with_fine_angles(Protocol protocol);

/* What is read is always finite. */
void net_write_coord(Writer *out, Protocol protocol, float coord);
float net_read_coord(Reader *in, Protocol protocol);
void net_write_angle(Writer *out, Protocol protocol, float degrees);
float net_read_angle(Reader *in, Protocol protocol);

/* Whether the two would be written alike. */
bool net_same_coord(Protocol protocol, float a, float b);
bool net_same_angle(Protocol protocol, float a, float b);

void net_write_position(Writer *out, Protocol protocol, Vec3 position);
Vec3 net_read_position(Reader *in, Protocol protocol);
void net_write_angles(Writer *out, Protocol protocol, Vec3 angles);
Vec3 net_read_angles(Reader *in, Protocol protocol);
/* A float, with 0 for NaN and the infinities. */
float net_read_float(Reader *in);
