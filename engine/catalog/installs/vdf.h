/* Reads Steam's VDF files (Valve's KeyValues text), which list its libraries and the games in them. */
#pragma once

/* Calls `visit` for each "key" "value" pair, at any depth, in order. Unescapes `text` in place. */
void vdf_read(char *text, void (*visit)(void *user, const char *key, const char *value), void *user);
