#include "engine/client/demo/demo_time.h"

#include <stdlib.h>
#include <string.h>

bool demo_time_parse(const char *text, double position, double length, double *goal)
{
    const int sign = (text[0] == '+') - (text[0] == '-');
    const char *at = text + (sign != 0);
    double seconds = 0;
    for (char *end;; at++) {
        if (!*at || !strchr("0123456789.", *at))
            return false;
        seconds = 60 * seconds + strtod(at, &end);
        at = end;
        if (*at != ':')
            break;
    }
    if (*at == '%') {
        seconds *= length / 100;
        at++;
    }
    *goal = sign ? position + sign * seconds : seconds;
    return *at == '\0';
}
