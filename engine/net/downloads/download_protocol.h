/* Downloads from a server, as DarkPlaces and QuakeSpasm-Spiked do them. Lines are console text:
 *
 *     server: cl_serverextension_download VERSION      before SVC_SERVER_INFO
 *     client: download "NAME"
 *     server: cl_downloadbegin SIZE "NAME"             or stopdownload, which refuses
 *     client: sv_startdownload
 *     server: SVC_DOWNLOAD_DATA, unreliable            client: CLC_DOWNLOAD_ACK
 *     server: cl_downloadfinished SIZE CRC16 "NAME"    once all is acknowledged
 *
 * Both messages have a 32-bit offset and a 16-bit size. The data's bytes follow, and end their packet.
 *
 * After SVC_SERVER_INFO, a server with FTE's extensions names its DOWNLOAD_PROGRAM by the keys `*csprogs`, which is a
 * checksum, and `*csprogssize`, in `//svi KEY VALUE` or `//fullserverinfo "\KEY\VALUE..."`.
 *
 * A Sconce server also tells a Sconce client, before SVC_SERVER_INFO:
 *
 *     //sconce_mod "FOLDER" "RELEASE" "HASH"           for each mod, lowest first; the hash is of its progs.dat
 *     //sconce_map "HASH" "SKYBOX" "HASH" WAD          of the map, and of DOWNLOAD_PROGRAM if there is one; WAD is 1 if
 *                                                      the mod has a gfx.wad of its own
 *     //sconce_default NAME "VALUE"                    for each cvar of the mod's that this program names
 *
 * That client may download DOWNLOAD_LIST, which holds a ListedFile for each file on offer, and then a set of those
 * files joined end to end, so that a file costs no round trips of its own. A set's name is DOWNLOAD_SET and a letter
 * for every four files of the list: 'a' plus a bit for each that is wanted. Neither has a CRC. The list only
 * grows, a model's skins follow the model, and a file that cannot be read has a size of 0. That client may also ask in
 * the middle of a level, for what is precached late. */
#pragma once

#include "engine/base/path.h"
#include "engine/net/protocol.h"

#define DOWNLOAD_LIST "*list"
#define DOWNLOAD_SET "*set:"
#define DOWNLOAD_PROGRAM "csprogs.dat"
#define DOWNLOAD_WAD_FOLDER "gfx.wad/" /* the lumps of that file go by NAME.lmp in here */

enum {
    DOWNLOAD_MOST_FILES = 8192, /* for one level */
    DOWNLOAD_LEVEL_BYTES = 512 << 20,
    DOWNLOAD_FILE_BYTES = 256 << 20,
    DOWNLOAD_LIST_BYTES = 4 << 20,
    DOWNLOAD_ACK_BYTES = 32767, /* the most that one acknowledgement covers: DarkPlaces reads its size as signed */
    DOWNLOAD_SET_NAME_SIZE = sizeof DOWNLOAD_SET + DOWNLOAD_MOST_FILES / 4,
};

typedef enum {
    DOWNLOAD_FORBIDDEN,
    DOWNLOAD_MODEL,
    DOWNLOAD_LIGHT,
    DOWNLOAD_SOUND,
    DOWNLOAD_SKY,
    DOWNLOAD_SKIN,
    DOWNLOAD_SKIN_LIST,
    DOWNLOAD_CLIENT_CODE,
    DOWNLOAD_PICTURE, /* for that code to draw */
    DOWNLOAD_WAD_PICTURE,
} DownloadKind;

/* Judges by the folder and the extension. A server's own game code, scripts, saves, demos and packs are forbidden. */
DownloadKind download_kind(const char *name);

/* 128 bits of BLAKE2b, in hexadecimal. "" stands for none. */
typedef struct {
    char text[33];
} ContentHash;

ContentHash content_hash(Bytes bytes);
/* None unless `text` has the form of one. */
ContentHash content_hash_read(const char *text);

/* Where the pictures of a downloaded program go in the overlay of files.h. None of them may take a name that the
 * interface or another program would ask for. */
void download_picture_folder(ContentHash program, char folder[NAME_SIZE]);

typedef struct {
    const char *name;
    uint32_t size;
    ContentHash hash;
    bool is_for_program; /* DOWNLOAD_PROGRAM may use it */
} ListedFile;

void download_write_listed(Writer *out, const ListedFile *file);
/* The name points into the reader's bytes. */
ListedFile download_read_listed(Reader *in);

/* `letters` is the part of a set's name after DOWNLOAD_SET. To add to it, it must be zeroed to its full size. */
void download_set_add(char *letters, size_t index);
bool download_set_has(Bytes letters, size_t index);

typedef struct {
    uint32_t offset;
    Bytes bytes;
} DownloadBlock;

void download_write_block(Writer *out, DownloadBlock block);
/* Called after the first byte, which Nehahra uses for another message. Reads nothing unless a block fills the rest. */
bool download_read_block(Reader *in, DownloadBlock *block);
/* As many messages as the range takes, and one for an empty range. */
void download_write_acks(Writer *out, size_t offset, size_t size);
