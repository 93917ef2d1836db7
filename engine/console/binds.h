/* What each key does in the game. A key runs the player's choice, or else the game's default, or else the engine's. */
#pragma once

#include "engine/console/console.h"
#include "engine/console/keys.h"

#define BIND_ALT_MODIFIER "+altmodifier"

/* Queues the key's bind, with the key in Args.key. Does nothing while the key is already down.
 * While +altmodifier is held, a controller button runs its second bind, if it has one. */
void binds_press(Console *console, Key key);
/* Queues `-name` for each `+name` that the press ran. Pass on every release, even those made in a menu. */
void binds_release(Console *console, Key key);
/* For when the game loses the keyboard. */
void binds_release_all(Console *console);

/* "" if the key does nothing. Valid until the next change of a bind. */
const char *binds_command(const Console *console, Key key);

/* Binds a key as the player's own choice, as a menu does. "" unbinds it. */
void binds_choose(Console *console, Key key, const char *command);
/* The same with the rights of `source`. */
void binds_set(Console *console, CommandSource source, Key key, const char *command);
/* Whether a menu may offer a mod's `text` as an action. The player sees only its label, and once it is chosen it runs
 * with the player's rights, in every game. So it must be a move in the game, or a lone word such as an alias's name. */
bool binds_may_offer(const Console *console, const char *text);
/* Forgets all the player's binds, which leaves the defaults. */
void binds_reset(Console *console);
