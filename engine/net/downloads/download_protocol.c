#include "engine/net/downloads/download_protocol.h"

#include "engine/base/path.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <sodium.h>

DownloadKind download_kind(const char *name)
{
    static const char *const models[] = {".bsp", ".mdl", ".spr", ".spr32", ".md3", ".iqm", NULL};
    static const char *const lights[] = {".lit", ".lux", NULL};
    static const char *const images[] = {".tga", ".png", ".jpg", ".jpeg", ".dds", ".bmp", ".pcx", ".lmp", NULL};
    static const char *const skin_lists[] = {".skin", NULL};
    static const struct {
        const char *folder, *const *extensions;
        DownloadKind kind;
    } kinds[] = {
        {"textures/wad/", images, DOWNLOAD_FORBIDDEN}, /* the interface's pictures, which outlast a level */
        {"", models, DOWNLOAD_MODEL},
        {"maps/", lights, DOWNLOAD_LIGHT},
        {"sound/cdtracks/", path_sound_extensions, DOWNLOAD_FORBIDDEN}, /* music */
        {"sound/", path_sound_extensions, DOWNLOAD_SOUND},
        {"gfx/env/", images, DOWNLOAD_SKY},
        {"env/", images, DOWNLOAD_SKY},
        {DOWNLOAD_WAD_FOLDER, images, DOWNLOAD_WAD_PICTURE},
        {"gfx/", images, DOWNLOAD_PICTURE},
        {"hud/", images, DOWNLOAD_PICTURE},
        {"progs/", images, DOWNLOAD_SKIN},
        {"models/", images, DOWNLOAD_SKIN},
        {"textures/", images, DOWNLOAD_SKIN},
        {"", skin_lists, DOWNLOAD_SKIN_LIST},
    };
    if (text_equal_fold(name, DOWNLOAD_PROGRAM))
        return DOWNLOAD_CLIENT_CODE;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_starts_fold(name, kinds[i].folder) && path_ends_with_any(name, kinds[i].extensions))
            return kinds[i].kind;
    return DOWNLOAD_FORBIDDEN;
}

ContentHash content_hash(Bytes bytes)
{
    ContentHash hash;
    uint8_t digest[sizeof hash.text / 2];
    crypto_generichash(digest, sizeof digest, bytes.data, bytes.size, NULL, 0);
    sodium_bin2hex(hash.text, sizeof hash.text, digest, sizeof digest);
    return hash;
}

ContentHash content_hash_read(const char *text)
{
    ContentHash hash = {0};
    const size_t digits = strspn(text, "0123456789abcdef");
    if (digits == sizeof hash.text - 1 && !text[digits])
        memcpy(hash.text, text, digits);
    return hash;
}

void download_picture_folder(ContentHash program, char folder[NAME_SIZE])
{
    text_format(folder, NAME_SIZE, "from-server/%s", program.text);
}

void download_write_listed(Writer *out, const ListedFile *file)
{
    writer_text(out, file->name);
    writer_u32(out, file->size);
    writer_text(out, file->hash.text);
    writer_u8(out, file->is_for_program);
}

ListedFile download_read_listed(Reader *in)
{
    ListedFile file = {reader_text(in)};
    file.size = reader_u32(in);
    file.hash = content_hash_read(reader_text(in));
    file.is_for_program = reader_u8(in) != 0;
    in->failed |= !file.hash.text[0];
    return file;
}

void download_set_add(char *letters, size_t index)
{
    for (size_t i = index / 4 + 1; i-- > 0 && !letters[i];)
        letters[i] = 'a';
    letters[index / 4] = (char)('a' + ((letters[index / 4] - 'a') | 1 << index % 4));
}

bool download_set_has(Bytes letters, size_t index)
{
    return index / 4 < letters.size && ((letters.data[index / 4] - (unsigned)'a') >> index % 4 & 1);
}

void download_write_block(Writer *out, DownloadBlock block)
{
    writer_u8(out, SVC_DOWNLOAD_DATA);
    writer_u32(out, block.offset);
    writer_u16(out, (uint32_t)block.bytes.size);
    writer_put(out, block.bytes.data, block.bytes.size);
}

bool download_read_block(Reader *in, DownloadBlock *block)
{
    Reader ahead = *in;
    block->offset = reader_u32(&ahead);
    block->bytes.size = reader_u16(&ahead);
    block->bytes.data = reader_take(&ahead, block->bytes.size);
    if (ahead.failed || reader_remaining(&ahead) > 0)
        return false;
    *in = ahead;
    return true;
}

void download_write_acks(Writer *out, size_t offset, size_t size)
{
    do {
        const size_t part = size_min(size, DOWNLOAD_ACK_BYTES);
        writer_u8(out, CLC_DOWNLOAD_ACK);
        writer_u32(out, (uint32_t)offset);
        writer_u16(out, (uint32_t)part);
        offset += part;
        size -= part;
    } while (size > 0);
}
