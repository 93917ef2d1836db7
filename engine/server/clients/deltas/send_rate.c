#include "engine/server/clients/deltas/send_rate.h"

#include <math.h>

enum { HEADER_BYTES = 36 }; /* of IPv4, UDP and NetQuake */

static const double watch_seconds = 1, burst_seconds = 0.25;
/* A delay above the line's least means that a queue is building up in it. */
static const double slight_queue_seconds = 0.05, long_queue_seconds = 0.15;
static const double heavy_loss = 0.2, rise = 1.5, fall = 0.6;

SendRate send_rate_start(void)
{
    return (SendRate){SEND_RATE_USUAL, SEND_RATE_USUAL * burst_seconds, INFINITY, {.least_round_trip = INFINITY}};
}

static double choose_rate(const SendRate *rate)
{
    const uint32_t received = rate->watched.received, lost = rate->watched.lost;
    const double queue = received ? rate->watched.least_round_trip - rate->least_round_trip : INFINITY;
    if (lost > heavy_loss * (received + lost) || queue > long_queue_seconds)
        return fmax(rate->rate * fall, SEND_RATE_LEAST);
    if (rate->rate < SEND_RATE_USUAL)
        return fmin(rate->rate * rise, SEND_RATE_USUAL);
    if (lost > 1 || queue > slight_queue_seconds)
        return fmax(rate->rate * fall, SEND_RATE_USUAL);
    return lost == 0 && rate->watched.limited ? fmin(rate->rate * rise, SEND_RATE_MOST) : rate->rate;
}

void send_rate_advance(SendRate *rate, double seconds)
{
    /* The least delay is slowly forgotten, since a route may change. */
    static const double forgetting = 0.005;
    const double burst = rate->rate * burst_seconds;
    rate->credit = fmin(fmax(rate->credit, -burst) + rate->rate * seconds, burst);
    rate->watched.seconds += seconds;
    if (rate->watched.seconds < watch_seconds)
        return;
    rate->rate = choose_rate(rate);
    *rate = (SendRate){rate->rate, rate->credit, rate->least_round_trip + forgetting, {.least_round_trip = INFINITY}};
}

void send_rate_spend(SendRate *rate, size_t packet_bytes)
{
    rate->credit -= (double)(packet_bytes + HEADER_BYTES);
}

void send_rate_note_received(SendRate *rate, double round_trip)
{
    rate->watched.received++;
    rate->watched.least_round_trip = fmin(rate->watched.least_round_trip, round_trip);
    rate->least_round_trip = fmin(rate->least_round_trip, round_trip);
}

void send_rate_note_lost(SendRate *rate)
{
    rate->watched.lost++;
}
