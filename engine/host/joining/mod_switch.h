/* The stages of an arrival that find the server's mods, install one from the library, and switch to them.
 * Private to arrival.c. */
#pragma once

#include "engine/host/joining/arrival.h"

/* Call these two in each frame of their stages. */
void mod_switch_find(Arrival *arrival);
void mod_switch_follow_install(Arrival *arrival);
/* These act on the release that the player was asked about. */
void mod_switch_install(Arrival *arrival);
void mod_switch_cancel_install(Arrival *arrival);
/* Goes on with those of the server's mods that the player has. */
void mod_switch_go(Arrival *arrival);

/* What they use of arrival.c. */
void arrival_enter(Arrival *arrival, ArrivalStage stage);
void arrival_fail(Arrival *arrival, const Error *error);
/* Asks Arrival.question. */
void arrival_ask(Arrival *arrival, ArrivalStage stage);
void arrival_show_progress(Arrival *arrival, const char *doing, const char *subject, const char *amount, float share);
void arrival_begin_downloading(Arrival *arrival);
