/* Finds out which of a distant level's files the player lacks, downloads them, and puts them in the overlay of
 * files.h. A file that the player has is never asked for, except for a map or a client program that differs
 * from the server's. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/name_map.h"
#include "engine/files/files.h"
#include "engine/host/joining/file_transfer.h"

/* What a server has said of its level and of its downloads. */
typedef struct {
    int download_version; /* 0 if it offers none */
    bool has_lists;       /* it is Sconce, and has told the hashes and the sky */
    ContentHash map_hash, program_hash;
    char sky[NAME_SIZE];
    bool has_own_wad;
    uint32_t program_checksum, program_size; /* from any other engine; 0 if it has no client program */
    char address[NAME_SIZE];
} ServerOffer;

typedef enum {
    LEVEL_FILES_BUSY,
    LEVEL_FILES_READY,
    LEVEL_FILES_WRONG_MAP, /* the player's differs, and the server's cannot be had; all else is ready */
    LEVEL_FILES_FAILED,
} LevelFilesStatus;

typedef enum { PROGRAM_OWN, PROGRAM_WANTED, PROGRAM_DOWNLOADED } ProgramState;
typedef enum { MAP_MISSING, MAP_DIFFERENT, MAP_OWN, MAP_DOWNLOADED } MapState;

typedef struct LevelFiles LevelFiles;

/* Acts on the transfer that has just ended, if any has. It then asks for another and names the next step, or does not,
 * and so ends the work. */
typedef bool LevelFilesStep(LevelFiles *level, Error *error);

/* Set the first group of members, and zero the rest. */
struct LevelFiles {
    Files *files;
    Assets *assets;
    const char *const *user_root;
    Log log;
    FileTransfer transfer;

    ServerOffer offer;
    bool may_download;
    LevelFilesStep *step;
    const char *map;
    MapState map_state;
    bool has_own_map;
    ProgramState program_state;
    size_t submodels; /* as the list of models tells; 0 if it may have been cut short */
    ARRAY(const char *) missing;
    ARRAY(ListedFile) wanted;
    size_t next;
    size_t received_bytes, received_files;
    size_t used_bytes;   /* those too that the cache had */
    bool is_in_play;     /* the level has begun, and only late precaches are fetched */
    size_t settled;      /* how many of `missing` have been asked for */
    const char *subject; /* of the transfer, for the player */
    Arena arena;

    /* What this server has refused, so that it is not asked again in each level. */
    NameMap refused;
    Arena refused_names;
    bool has_warned_of_program;
};

/* `names` is as in ComingLevel. */
void level_files_begin(LevelFiles *level, const ServerOffer *offer, Bytes names, bool may_download);
LevelFilesStatus level_files_update(LevelFiles *level, Error *error);
/* For a file that is precached once the level has begun. Only a Sconce server is asked for those. */
void level_files_add_late(LevelFiles *level, const char *folder, const char *name);
/* Call it in every frame of the level. LEVEL_FILES_READY means that some of them have just come. */
LevelFilesStatus level_files_update_late(LevelFiles *level, Error *error);
/* Forgets the server, and empties the overlay. */
void level_files_end(LevelFiles *level);

/* The first step with a Sconce server, in listed_files.c, and with any other, in named_files.c. */
LevelFilesStep listed_files_start, named_files_start;
LevelFilesStep listed_files_ask;

/* For those two. */
bool level_files_may_ask_for(const LevelFiles *level, const char *name);
/* Whether the player has no image of that name, in any format. */
bool level_files_lacks_image(const LevelFiles *level, const char *name);
bool level_files_is_servers_program(const LevelFiles *level, Bytes program);
/* Puts a file of the cache in the overlay, if it is there. */
bool level_files_use(LevelFiles *level, const char *name, ContentHash key);
/* Checks, stores and uses a file that has come. A faulty one is a failure if it is the map, and else a warning. */
bool level_files_store(LevelFiles *level, const char *name, ContentHash key, Bytes bytes, Error *error);
