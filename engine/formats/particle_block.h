/* One r_part block of a particle script, while it is being read. For particle_script.c alone. */
#pragma once

#include "engine/formats/particle_script.h"
#include "engine/formats/script_lines.h"

enum { BLOCK_MOST_STOPS = 64, BLOCK_MOST_SOUNDS = 8 };

typedef enum { BLOCK_NORMAL, BLOCK_BEAM, BLOCK_LINE, BLOCK_FAN, BLOCK_SPARK, BLOCK_DECAL, BLOCK_FLAT } BlockType;

typedef struct {
    char name[SCRIPT_WORD_SIZE + 1];
    float volume, attenuation, weight;
} BlockSound;

typedef struct {
    /* Settings that mean the same in a layer go straight there. The rest are in the script's own units. */
    EffectLayer layer;

    BlockType type;
    bool has_type, has_alpha_rate, has_tile, has_palette, bounces, blackens, ignores_alpha, sharp;
    float scale, scale_spread, scale_rate, scale_factor, stretch, least_stretch;
    float alpha, alpha_spread, alpha_rate;
    float life, life_spread;
    float bounce, tile, palette_first, palette_count, cell_count;
    float light_radius[2];
    char image[SCRIPT_WORD_SIZE + 1];
    int image_line;
    char assoc[SCRIPT_WORD_SIZE + 1], in_water[SCRIPT_WORD_SIZE + 1];
    char hit[SCRIPT_WORD_SIZE + 1], emit[SCRIPT_WORD_SIZE + 1];

    RampStop stops[BLOCK_MOST_STOPS + 1];
    size_t stop_count;
    BlockSound sounds[BLOCK_MOST_SOUNDS];
    size_t sound_count;
} ParticleBlock;

/* What the blocks of one file share. */
typedef struct {
    ScriptLines lines;
    const Palette *palette;
    uint32_t lacks_told; /* a bit for each thing that cannot be shown */
} BlockReader;

void particle_block_begin(ParticleBlock *block);
/* Applies the reader's current line. */
void particle_block_read_setting(BlockReader *reader, ParticleBlock *block);
/* The part of that for the settings that take words. False if the line is none of those. */
bool particle_block_read_choice(BlockReader *reader, ParticleBlock *block);
/* Puts the block's looks and motion, and its stops, into a layer's terms. Links, sounds and the image are left out. */
void particle_block_finish(ParticleBlock *block);
/* The decal that a finished block's particles turn into under `clipbounce -2`. */
EffectLayer particle_block_splat(const ParticleBlock *block);
