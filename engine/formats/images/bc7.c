/* One block of BC7 (BPTC), as the Khronos Data Format Specification defines it. */
#include "engine/formats/images/image_decoders.h"

enum { MODES = 8, PARTITIONS = 64, MAX_ENDS = 6 };

/* But for `subsets`, each field is a number of bits. */
typedef struct {
    uint8_t subsets, partition, rotation, swap, colour, alpha, end_parity, subset_parity, indices[2];
} Mode;

static const Mode modes[MODES] = {
    {3, 4, 0, 0, 4, 0, 1, 0, {3, 0}}, {2, 6, 0, 0, 6, 0, 0, 1, {3, 0}}, {3, 6, 0, 0, 5, 0, 0, 0, {2, 0}},
    {2, 6, 0, 0, 7, 0, 1, 0, {2, 0}}, {1, 0, 2, 1, 5, 6, 0, 0, {2, 3}}, {1, 0, 2, 0, 7, 8, 0, 0, {2, 2}},
    {1, 0, 0, 0, 7, 7, 1, 0, {4, 0}}, {2, 6, 0, 0, 5, 5, 1, 0, {2, 0}},
};

typedef struct {
    uint32_t subsets; /* two bits a pixel */
    uint16_t anchors; /* one bit a pixel, set where its index is a bit shorter */
} Partition;

static const Partition halves[PARTITIONS] = {
    {0x50505050, 0x8001}, {0x40404040, 0x8001}, {0x54545454, 0x8001}, {0x54505040, 0x8001}, {0x50404000, 0x8001},
    {0x55545450, 0x8001}, {0x55545040, 0x8001}, {0x54504000, 0x8001}, {0x50400000, 0x8001}, {0x55555450, 0x8001},
    {0x55544000, 0x8001}, {0x54400000, 0x8001}, {0x55555440, 0x8001}, {0x55550000, 0x8001}, {0x55555500, 0x8001},
    {0x55000000, 0x8001}, {0x55150100, 0x8001}, {0x00004054, 0x0005}, {0x15010000, 0x0101}, {0x00405054, 0x0005},
    {0x00004050, 0x0005}, {0x15050100, 0x0101}, {0x05010000, 0x0101}, {0x40505054, 0x8001}, {0x00404050, 0x0005},
    {0x05010100, 0x0101}, {0x14141414, 0x0005}, {0x05141450, 0x0005}, {0x01155440, 0x0101}, {0x00555500, 0x0101},
    {0x15014054, 0x0005}, {0x05414150, 0x0005}, {0x44444444, 0x8001}, {0x55005500, 0x8001}, {0x11441144, 0x0041},
    {0x05055050, 0x0101}, {0x05500550, 0x0005}, {0x11114444, 0x0101}, {0x41144114, 0x8001}, {0x44111144, 0x8001},
    {0x15055054, 0x0005}, {0x01055040, 0x0101}, {0x05041050, 0x0005}, {0x05455150, 0x0005}, {0x14414114, 0x0005},
    {0x50050550, 0x8001}, {0x41411414, 0x8001}, {0x00141400, 0x0041}, {0x00041504, 0x0041}, {0x00105410, 0x0005},
    {0x10541000, 0x0041}, {0x04150400, 0x0101}, {0x50410514, 0x8001}, {0x41051450, 0x8001}, {0x05415014, 0x0005},
    {0x14054150, 0x0005}, {0x41050514, 0x8001}, {0x41505014, 0x8001}, {0x40011554, 0x8001}, {0x54150140, 0x8001},
    {0x50505500, 0x8001}, {0x00555050, 0x0005}, {0x15151010, 0x0005}, {0x54540404, 0x8001},
};

static const Partition thirds[PARTITIONS] = {
    {0xAA685050, 0x8009}, {0x6A5A5040, 0x0109}, {0x5A5A4200, 0x8101}, {0x5450A0A8, 0x8009}, {0xA5A50000, 0x8101},
    {0xA0A05050, 0x8009}, {0x5555A0A0, 0x8009}, {0x5A5A5050, 0x8101}, {0xAA550000, 0x8101}, {0xAA555500, 0x8101},
    {0xAAAA5500, 0x8041}, {0x90909090, 0x8041}, {0x94949494, 0x8041}, {0xA4A4A4A4, 0x8021}, {0xA9A59450, 0x8009},
    {0x2A0A4250, 0x0109}, {0xA5945040, 0x8009}, {0x0A425054, 0x0109}, {0xA5A5A500, 0x8101}, {0x55A0A0A0, 0x8009},
    {0xA8A85454, 0x8009}, {0x6A6A4040, 0x0109}, {0xA4A45000, 0x8041}, {0x1A1A0500, 0x0501}, {0x0050A4A4, 0x0029},
    {0xAAA59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441}, {0xA08585A0, 0x8101}, {0xAA821414, 0x8021},
    {0x50A4A450, 0x8401}, {0x6A5A0200, 0x8101}, {0xA9A58000, 0x8101}, {0x5090A0A8, 0x8009}, {0xA8A09050, 0x8009},
    {0x24242424, 0x0421}, {0x00AA5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50A50A50, 0x8401},
    {0x500AA550, 0x8041}, {0xAAAA4444, 0x8009}, {0x66660000, 0x8101}, {0xA5A0A5A0, 0x8021}, {0x50A050A0, 0x8009},
    {0x69286928, 0x8041}, {0x44AAAA44, 0x8041}, {0x66666600, 0x8101}, {0xAA444444, 0x8009}, {0x54A854A8, 0x8009},
    {0x95809580, 0x8021}, {0x96969600, 0x8021}, {0xA85454A8, 0x8021}, {0x80959580, 0x8101}, {0xAA141414, 0x8021},
    {0x96960000, 0x8401}, {0xAAAA1414, 0x8021}, {0xA05050A0, 0x8401}, {0xA0A5A5A0, 0x8101}, {0x96000000, 0xA001},
    {0x40804080, 0x8009}, {0xA9A8A9A8, 0x9001}, {0xAAAAAA44, 0x8009}, {0x2A4A5254, 0x0109},
};

typedef struct {
    uint64_t low, high;
} Bits;

static int take(Bits *bits, int count)
{
    if (count == 0)
        return 0;
    const int value = (int)(bits->low & ((1U << count) - 1));
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high >>= count;
    return value;
}

static void read_ends(Bits *bits, const Mode *mode, int ends[MAX_ENDS][4])
{
    const int count = 2 * mode->subsets, parity_bits = mode->end_parity | mode->subset_parity;
    for (int channel = 0; channel < 4; channel++)
        for (int end = 0; end < count; end++)
            ends[end][channel] = take(bits, channel < 3 ? mode->colour : mode->alpha);
    int parity = 0;
    for (int end = 0; end < count; end++) {
        if (mode->end_parity || end % 2 == 0)
            parity = take(bits, parity_bits);
        for (int channel = 0; channel < 4; channel++) {
            const int width = (channel < 3 ? mode->colour : mode->alpha) + parity_bits;
            const int value = (ends[end][channel] << parity_bits | parity) << (8 - width);
            ends[end][channel] = channel == 3 && !mode->alpha ? 255 : value | value >> width;
        }
    }
}

/* Each pixel's share of its second end, out of 64. */
static void read_weights(Bits *bits, int index_bits, uint16_t anchors, int weights[BLOCK_PIXELS])
{
    const int largest = int_max(1, (1 << index_bits) - 1);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        weights[i] = (64 * take(bits, int_max(0, index_bits - (anchors >> i & 1))) + largest / 2) / largest;
}

void bc7_decode_block(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4])
{
    Bits bits = {0};
    for (int i = 0; i < 8; i++) {
        bits.low |= (uint64_t)block[i] << 8 * i;
        bits.high |= (uint64_t)block[8 + i] << 8 * i;
    }
    const Mode *mode = modes;
    while (mode < modes + MODES && !take(&bits, 1))
        mode++;
    if (mode == modes + MODES) {
        memset(pixels, 0, sizeof pixels[0] * BLOCK_PIXELS);
        return;
    }
    const int shape = take(&bits, mode->partition), rotation = take(&bits, mode->rotation);
    const int swap = take(&bits, mode->swap);
    const Partition partition = mode->subsets == 1 ? (Partition){0, 1} : (mode->subsets == 2 ? halves : thirds)[shape];
    int ends[MAX_ENDS][4] = {0}, weights[2][BLOCK_PIXELS];
    read_ends(&bits, mode, ends);
    for (int set = 0; set < 2; set++)
        read_weights(&bits, mode->indices[set], partition.anchors, weights[set]);

    for (int i = 0; i < BLOCK_PIXELS; i++) {
        const uint32_t end = 2 * (partition.subsets >> 2 * i & 3);
        for (int channel = 0; channel < 4; channel++) {
            const int weight = weights[mode->indices[1] && (channel == 3) != swap][i];
            /* A rotation trades alpha with one of the colours. */
            const int place = !rotation ? channel : channel == 3 ? rotation - 1 : channel == rotation - 1 ? 3 : channel;
            pixels[i][place] =
                (uint8_t)(((64 - weight) * ends[end][channel] + weight * ends[end + 1][channel] + 32) >> 6);
        }
    }
}
