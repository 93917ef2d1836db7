/* Those who may not join, as bans.txt in the user folder lists them. An operator may edit the file at any time, and
 * the lines that are not bans stay as they are. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/log.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"
#include "engine/net/player_id.h"
#include "engine/net/subnet.h"

#define BAN_LIST_FILE_NAME "bans.txt"

enum { BAN_LIST_MAX_BYTES = 1 << 20, BAN_LIST_MAX_BANS = 4096, BAN_NOTE_SIZE = 96 };

/* It stops whoever has either the address or the key. */
typedef struct {
    bool has_subnet;
    Subnet subnet;
    PlayerId player; /* may be zeroed */
    char note[BAN_NOTE_SIZE];
    size_t start, end; /* of its line in the list's text */
} Ban;

/* Set the first two members, and zero the rest. */
typedef struct {
    const char *const *user_root; /* with no folder, bans last for this run */
    Log log;

    Writer text;
    ARRAY(Ban) bans;
    DiskInfo seen;   /* the file, when it was last looked at */
    bool unreadable; /* then the bans from before stay in force, and the file is not written */
} BanList;

void ban_list_free(BanList *list);
/* Reads the file if it has changed, and logs what is wrong with it. */
void ban_list_refresh(BanList *list);
/* As of the last refresh. */
bool ban_list_stops(const BanList *list, Address address, PlayerId player);

/* Adds an address or a key to a ban. False if the word is neither, or the ban has one already. */
bool ban_take_word(Ban *ban, const char *word);
/* Its line in the file, with no line break. */
void ban_write(const Ban *ban, Writer *out);

/* A ban that is there already is not added again. */
bool ban_list_add(BanList *list, const Ban *ban, Error *error);
/* Removes every ban that has the address and the key of `like`, where it has them. Fails if there is none. */
bool ban_list_remove(BanList *list, const Ban *like, Error *error);
