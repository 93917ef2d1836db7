#include "engine/host/net/join_password.h"

#include "engine/console/cvar.h"

static void take_new_text(void *owner, const Cvar *cvar)
{
    JoinPassword *password = owner;
    password->has_server = password->connections->gave_password = false;
}

bool join_password_declare(JoinPassword *password, Console *console)
{
    static const CvarSpec cvars[] = {
        {"join_password", "", "The password of the next server that you join", CVAR_FIELD(JoinPassword, text),
         CVAR_PLAYER_ONLY | CVAR_SECRET, .changed = take_new_text},
    };
    password->connections->password = &password->text;
    return cvar_declare(console, cvars, COUNT_OF(cvars), password);
}

void join_password_aim(JoinPassword *password, Address server)
{
    Console *console = password->session->console;
    if ((password->has_server || password->connections->gave_password) && !address_equal(password->server, server))
        cvar_set(console, cvar_find(console, "join_password"), "");
    password->has_server = true;
    password->server = server;
    password->refusal = PASSWORD_NOT_REFUSED;
}

/* The question waits for a frame, because the client closes the menu when it finds its link ended. */
void join_password_update(JoinPassword *password)
{
    if (password->refusal != PASSWORD_NOT_REFUSED && client_phase(password->session->client) == CLIENT_DISCONNECTED)
        ui_ask_for_password(password->session->ui, address_text(password->server).text,
                            password->refusal == PASSWORD_WRONG);
    password->refusal = password->connections->password_refusal;
    password->connections->password_refusal = PASSWORD_NOT_REFUSED;
}
