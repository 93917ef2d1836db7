#include "engine/client/effects/stock_images.h"

#include "engine/assets/assets.h"
#include "engine/base/random.h"
#include "engine/base/text.h"

#include <string.h>

enum { SIDE = 32 };

static bool is_round(const char *texture)
{
    return strstr(texture, "ball") || strstr(texture, "glow");
}

StockImage stock_image_for(LayerShape shape, const char *texture)
{
    if (shape == LAYER_HAIR || shape == LAYER_RIBBON || shape == LAYER_TAIL)
        return shape == LAYER_HAIR ? STOCK_STREAK : shape == LAYER_RIBBON ? STOCK_BAND : STOCK_FAN;
    if (strstr(texture, "classicparticle"))
        return STOCK_DISC;
    return shape == LAYER_SPARK || is_round(texture) ? STOCK_BALL : STOCK_PUFF;
}

bool stock_image_is_named(const char *texture)
{
    return !*texture || strstr(texture, "classicparticle") || (is_round(texture) && !strpbrk(texture, "/."));
}

/* `x` and `y` run from -1 to 1, and the right side of a spark leads. */
static float cover_at(StockImage image, float x, float y, float chance)
{
    const float distance = sqrtf(x * x + y * y), lead = (x + 1) / 2;
    switch (image) {
    case STOCK_BALL:
        return 1 - distance * distance;
    case STOCK_PUFF:
        return (0.8f - distance) * (1.2f + chance);
    case STOCK_DISC:
        return (0.5f - sqrtf((x + 0.5f) * (x + 0.5f) + (y + 0.5f) * (y + 0.5f))) * SIDE / 2;
    case STOCK_BAND:
        return 1 - y * y;
    case STOCK_STREAK:
        return lead;
    default:
        return fabsf(y) < 1 - lead ? lead * lead / 2 : 0;
    }
}

const Picture *stock_image_picture(Assets *assets, StockImage image)
{
    char name[32];
    text_format(name, sizeof name, "*particle%d", (int)image);
    const Picture *made = assets_picture(assets, name);
    if (made)
        return made;
    uint8_t rgba[SIDE * SIDE][4];
    memset(rgba, 255, sizeof rgba);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const float chance = random_unit(&(Random){(uint64_t)(row / 2 * SIDE + column / 2)});
            const float cover =
                cover_at(image, (float)(2 * column) / (SIDE - 1) - 1, (float)(2 * row) / (SIDE - 1) - 1, chance);
            rgba[row * SIDE + column][3] = (uint8_t)(255 * float_clamp(cover, 0, 1));
        }
    }
    return assets_make_picture(assets, name, (Image){SIDE, SIDE, IMAGE_RGBA, rgba[0]});
}
