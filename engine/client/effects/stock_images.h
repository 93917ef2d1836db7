/* The images for a particle script's blocks that name no texture, or one that the game lacks. */
#pragma once

#include "engine/formats/effect_layer.h"
#include "engine/formats/images/picture.h"

typedef struct Assets Assets;

typedef enum { STOCK_BALL, STOCK_PUFF, STOCK_DISC, STOCK_BAND, STOCK_STREAK, STOCK_FAN, STOCK_IMAGES } StockImage;

StockImage stock_image_for(LayerShape shape, const char *texture);
/* Whether scripts use this name to ask for a stock image, so that no file is missing. */
bool stock_image_is_named(const char *texture);
/* NULL when memory runs out. */
const Picture *stock_image_picture(Assets *assets, StockImage image);
