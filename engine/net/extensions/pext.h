/* Agreeing on FTE's extensions. The server has the client run "cmd pext". A client that knows of them answers with the
 * command "pext" and pairs of numbers, and any other with the bare word. SVC_SERVER_INFO then lists those in force. */
#pragma once

#include "engine/net/protocol.h"

#define PEXT_QUESTION "cmd pext"
/* FTEQW's server asks this first. Left with protocol 15, it would read a move's aim in fewer bits than others do. */
#define PROTOCOLS_QUESTION "cmd protocols"
#define PROTOCOLS_ANSWER "protocols 999 666 15"

enum { PEXT_ANSWER_SIZE = 32 };

void pext_format_answer(char answer[PEXT_ANSWER_SIZE]);
/* The extensions to use with a client whose answer has these words after "pext": none, or PEXT2_SPOKEN with
 * PEXT1_CSQC if it is offered. */
uint32_t pext_choose(const char *const *words, size_t count);

/* The protocol as SVC_SERVER_INFO states it. Reading refuses what we could not follow. */
void pext_write_protocol(Writer *out, Protocol protocol);
bool pext_read_protocol(Reader *in, Protocol *protocol, Error *error);
