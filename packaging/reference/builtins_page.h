/* The page that lists QuakeC's builtins and extensions. */
#pragma once

#include "engine/base/writer.h"

void builtins_page_write(Writer *out);
