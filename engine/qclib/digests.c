/* Builtins that give a string's checksum. */
#include "engine/base/text.h"
#include "engine/formats/checksum.h"
#include "engine/qclib/library.h"

enum { MD4_BLOCK = 64, MD4_LENGTH_AT = 56 };

/* The three rounds of RFC 1320. */
static void md4_add_block(uint32_t state[4], Reader *in)
{
    static const struct {
        uint32_t constant;
        uint8_t shifts[4], order[16];
    } rounds[] = {
        {0, {3, 7, 11, 19}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
        {0x5A827999, {3, 5, 9, 13}, {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15}},
        {0x6ED9EBA1, {3, 9, 11, 15}, {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15}},
    };
    uint32_t words[16], a = state[0], b = state[1], c = state[2], d = state[3];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = reader_u32(in);
    for (size_t step = 0; step < COUNT_OF(rounds) * 16; step++) {
        const size_t round = step / 16;
        const uint32_t mixes[] = {(b & c) | (~b & d), (b & c) | (b & d) | (c & d), b ^ c ^ d};
        const uint32_t sum = a + mixes[round] + words[rounds[round].order[step % 16]] + rounds[round].constant;
        const int shift = rounds[round].shifts[step % 4];
        a = d;
        d = c;
        c = b;
        b = sum << shift | sum >> (32 - shift);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

static void write_md4(Bytes text, Writer *digest)
{
    Writer padded = {0};
    writer_put(&padded, text.data, text.size);
    writer_u8(&padded, 0x80);
    writer_zeros(&padded, (MD4_BLOCK + MD4_LENGTH_AT - padded.size % MD4_BLOCK) % MD4_BLOCK);
    writer_u32(&padded, (uint32_t)text.size * 8);
    writer_u32(&padded, 0);
    uint32_t state[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    for (Reader in = reader_over(writer_bytes(&padded)); reader_remaining(&in) >= MD4_BLOCK;)
        md4_add_block(state, &in);
    for (size_t i = 0; i < COUNT_OF(state); i++)
        writer_u32(digest, state[i]);
    digest->failed |= padded.failed;
    writer_free(&padded);
}

uint32_t qclib_file_checksum(Bytes file)
{
    Writer digest = {0};
    write_md4(file, &digest);
    uint32_t folded = 0;
    for (Reader in = reader_over(writer_bytes(&digest)); reader_remaining(&in) >= 4;)
        folded ^= reader_u32(&in);
    writer_free(&digest);
    return folded;
}

/* An unknown kind gives the null string. */
static void digest_hex(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    const Bytes bytes = bytes_of_text(qc_args_joined(qc, 1, text, sizeof text));
    Writer digest = {0}, out = {0};
    if (text_equal(qc_arg_text(qc, 0), "MD4"))
        write_md4(bytes, &digest);
    else if (text_equal(qc_arg_text(qc, 0), "CRC16"))
        writer_u16(&digest, checksum_crc16(bytes));
    for (size_t i = 0; i < digest.size; i++)
        writer_format(&out, "%02X", digest.data[i]);
    qc_spend(qc, QC_TEMPORARY_SIZE);
    out.failed |= digest.failed;
    qclib_return_written(qc, &out);
    if (digest.size == 0)
        qc_return_string(qc, 0);
    writer_free(&digest);
}

static void crc16(Qc *qc, void *owner)
{
    char text[QC_TEMPORARY_SIZE];
    qc_args_joined(qc, 1, text, sizeof text);
    for (char *at = text; *at && qc_arg_float(qc, 0) != 0; at++)
        *at = text_lower(*at);
    qc_return_float(qc, checksum_crc16(bytes_of_text(text)));
}

static const QcBuiltinSpec builtins[] = {{494, "crc16", crc16}, {639, "digest_hex", digest_hex}};

const QcBuiltinTable qclib_digests = {"Strings", QC_SPECS(builtins), QC_EXTENSIONS("DP_QC_CRC16")};
