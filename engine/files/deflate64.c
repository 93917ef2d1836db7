#include "engine/files/deflate64.h"

#include "engine/base/scalar.h"

#include <stdlib.h>
#include <string.h>

enum { WINDOW_BYTES = 1 << 16, LONGEST_CODE = 15, QUICK_BITS = 9 };
enum { END_OF_BLOCK = 256, LAST_LENGTH = 285, LITERAL_CODES = 288, DISTANCE_CODES = 32, LENGTH_CODES = 19 };

/* A canonical Huffman code. */
typedef struct {
    uint16_t quick[1 << QUICK_BITS];   /* by the next bits: symbol << 4 | length, or 0 for a longer code */
    uint32_t ends[LONGEST_CODE + 1];   /* past the codes of each length, padded with zeros to the longest */
    uint16_t firsts[LONGEST_CODE + 1]; /* where that length begins in `symbols` */
    uint16_t symbols[LITERAL_CODES];
} Code;

typedef enum { BETWEEN_BLOCKS, IN_STORED_BLOCK, IN_CODED_BLOCK, ENDED } Stage;

struct Deflate64 {
    FILE *file;
    uint64_t unread, written;
    uint8_t input[1 << 14];
    size_t input_at, input_size;
    uint32_t bits;
    int bit_count; /* below 0 once the input has run out */

    Stage stage;
    bool is_last_block;
    uint32_t run, distance; /* of the match or the stored block that is under way */
    Code literals, distances;
    uint8_t window[WINDOW_BYTES];
};

Deflate64 *deflate64_create(FILE *file, uint64_t size)
{
    Deflate64 *decoder = calloc(1, sizeof *decoder);
    if (decoder) {
        decoder->file = file;
        decoder->unread = size;
    }
    return decoder;
}

static void refill(Deflate64 *decoder)
{
    while (decoder->bit_count >= 0 && decoder->bit_count <= 16) {
        if (decoder->input_at == decoder->input_size) {
            const size_t wanted =
                decoder->unread < sizeof decoder->input ? (size_t)decoder->unread : sizeof decoder->input;
            decoder->input_size = wanted ? fread(decoder->input, 1, wanted, decoder->file) : 0;
            decoder->input_at = 0;
            decoder->unread -= wanted;
            if (!decoder->input_size)
                return;
        }
        decoder->bits |= (uint32_t)decoder->input[decoder->input_at++] << decoder->bit_count;
        decoder->bit_count += 8;
    }
}

/* Up to 16. */
static uint32_t take_bits(Deflate64 *decoder, int count)
{
    refill(decoder);
    const uint32_t value = decoder->bits & ((1U << count) - 1);
    decoder->bits >>= count;
    decoder->bit_count -= count;
    if (decoder->bit_count < 0)
        decoder->stage = ENDED;
    return value;
}

/* Codes are packed from their highest bit, and all else from its lowest. */
static uint32_t mirrored(uint32_t bits)
{
    uint32_t mirror = 0;
    for (int i = 0; i < LONGEST_CODE; i++)
        mirror = mirror << 1 | (bits >> i & 1);
    return mirror;
}

static bool build_code(Code *code, const uint8_t *lengths, size_t count)
{
    memset(code, 0, sizeof *code);
    uint32_t next = 0;
    uint16_t placed = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
        code->firsts[length] = placed;
        for (size_t symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] != length)
                continue;
            if (next >> LONGEST_CODE)
                return false;
            code->symbols[placed++] = (uint16_t)symbol;
            for (uint32_t bits = mirrored(next); length <= QUICK_BITS && bits < COUNT_OF(code->quick);
                 bits += 1U << length)
                code->quick[bits] = (uint16_t)(symbol << 4 | (size_t)length);
            next += 1U << (LONGEST_CODE - length);
        }
        code->ends[length] = next;
    }
    return true;
}

static uint32_t take_symbol(Deflate64 *decoder, const Code *code)
{
    refill(decoder);
    const uint16_t quick = code->quick[decoder->bits % COUNT_OF(code->quick)];
    if (quick) {
        take_bits(decoder, quick & 15);
        return quick >> 4;
    }
    const uint32_t padded = mirrored(decoder->bits);
    for (int length = QUICK_BITS + 1; length <= LONGEST_CODE; length++) {
        if (padded < code->ends[length]) {
            take_bits(decoder, length);
            return code->symbols[code->firsts[length] + ((padded - code->ends[length - 1]) >> (LONGEST_CODE - length))];
        }
    }
    decoder->stage = ENDED;
    return 0;
}

static bool read_codes(Deflate64 *decoder)
{
    static const uint8_t order[LENGTH_CODES] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0};
    const size_t literals = 257 + take_bits(decoder, 5), distances = 1 + take_bits(decoder, 5);
    for (size_t i = 0, stated = 4 + take_bits(decoder, 4); i < stated; i++)
        lengths[order[i]] = (uint8_t)take_bits(decoder, 3);
    if (!build_code(&decoder->literals, lengths, LENGTH_CODES))
        return false;
    for (size_t at = 0; at < literals + distances && decoder->stage != ENDED;) {
        const uint32_t symbol = take_symbol(decoder, &decoder->literals);
        const size_t repeats = symbol < 16    ? 1
                               : symbol == 18 ? 11 + take_bits(decoder, 7)
                                              : 3 + take_bits(decoder, symbol == 16 ? 2 : 3);
        if ((symbol == 16 && !at) || at + repeats > literals + distances)
            return false;
        memset(lengths + at, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[at - 1] : 0, repeats);
        at += repeats;
    }
    return build_code(&decoder->literals, lengths, literals) &&
           build_code(&decoder->distances, lengths + literals, distances);
}

static bool use_fixed_codes(Deflate64 *decoder)
{
    uint8_t lengths[LITERAL_CODES];
    for (size_t symbol = 0; symbol < LITERAL_CODES; symbol++)
        lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
    build_code(&decoder->literals, lengths, LITERAL_CODES);
    memset(lengths, 5, DISTANCE_CODES);
    return build_code(&decoder->distances, lengths, DISTANCE_CODES);
}

static bool begin_block(Deflate64 *decoder)
{
    enum { STORED, FIXED, DYNAMIC };
    if (decoder->is_last_block)
        return false;
    decoder->stage = IN_CODED_BLOCK;
    decoder->is_last_block = take_bits(decoder, 1);
    const uint32_t kind = take_bits(decoder, 2);
    if (kind != STORED || decoder->stage == ENDED)
        return kind == FIXED ? use_fixed_codes(decoder) : kind == DYNAMIC && read_codes(decoder);
    decoder->stage = IN_STORED_BLOCK;
    take_bits(decoder, decoder->bit_count % 8);
    decoder->run = take_bits(decoder, 16);
    return (decoder->run ^ take_bits(decoder, 16)) == UINT16_MAX;
}

/* Lengths and distances come in groups of codes, with one more extra bit in each group. */
static uint32_t take_amount(Deflate64 *decoder, uint32_t code, uint32_t group)
{
    if (code < 2 * group)
        return code;
    const int extra = (int)(code / group) - 1;
    return ((group + code % group) << extra) + take_bits(decoder, extra);
}

static bool begin_match(Deflate64 *decoder, uint32_t symbol)
{
    decoder->run =
        3 + (symbol == LAST_LENGTH ? take_bits(decoder, 16) : take_amount(decoder, symbol - END_OF_BLOCK - 1, 4));
    decoder->distance = 1 + take_amount(decoder, take_symbol(decoder, &decoder->distances), 2);
    return symbol <= LAST_LENGTH && decoder->distance <= decoder->written;
}

/* The next byte, or a negative number if this step gave none. */
static int step(Deflate64 *decoder)
{
    if (decoder->run) {
        decoder->run--;
        return decoder->stage == IN_STORED_BLOCK
                   ? (int)take_bits(decoder, 8)
                   : decoder->window[(decoder->written - decoder->distance) % WINDOW_BYTES];
    }
    const uint32_t symbol = decoder->stage == IN_CODED_BLOCK ? take_symbol(decoder, &decoder->literals) : END_OF_BLOCK;
    if (symbol < END_OF_BLOCK)
        return (int)symbol;
    if (decoder->stage == ENDED || !(symbol == END_OF_BLOCK ? begin_block(decoder) : begin_match(decoder, symbol)))
        decoder->stage = ENDED;
    return -1;
}

size_t deflate64_read(Deflate64 *decoder, uint8_t *out, size_t size)
{
    size_t done = 0;
    while (done < size && decoder->stage != ENDED) {
        const int byte = step(decoder);
        if (byte >= 0 && decoder->stage != ENDED)
            out[done++] = decoder->window[decoder->written++ % WINDOW_BYTES] = (uint8_t)byte;
    }
    return done;
}
