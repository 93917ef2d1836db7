/* The players who share this program and its window. They are numbered from 0, and single player has only that one. */
#pragma once

enum { MAX_LOCAL_PLAYERS = 4 };
