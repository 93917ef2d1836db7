#include "engine/host/net/port_forward.h"

#include "engine/console/cvar.h"

/* One renewal can fail, and the lease still holds. */
static const double RENEW_SECONDS = ROUTER_LEASE_SECONDS / 3.0, RETRY_SECONDS = 60, QUIT_SECONDS = 3;

static void fail(PortForward *forward, const Error *error)
{
    if (forward->status != ROUTER_STATE_FAILED)
        log_error(transport_log(forward->transport), "Port %d is closed to the internet: %s", forward->asked_for.port,
                  error->text);
    forward->status = ROUTER_STATE_FAILED;
    forward->failure = *error;
}

static void take_mapping(PortForward *forward, const PortMapping *mapping)
{
    const bool is_news =
        forward->status != ROUTER_STATE_OPEN || !address_equal(mapping->outside, forward->mapping.outside);
    forward->mapping = *mapping;
    forward->is_mapped = true;
    if (!address_equal(mapping->local, forward->asked_for))
        return;
    forward->next_try = transport_time(forward->transport) + RENEW_SECONDS;
    if (address_reach(mapping->outside) != REACH_WORLD) {
        Error error;
        error_write(&error, ERROR_UNSUPPORTED, "the router forwards it, but has no public address of its own");
        fail(forward, &error);
        return;
    }
    forward->status = ROUTER_STATE_OPEN;
    if (is_news)
        log_info(transport_log(forward->transport), "The router has opened the port. Players can join at %s",
                 address_text(mapping->outside).text);
}

static void warn_of_leftover(const PortForward *forward, const char *cause)
{
    log_warning(transport_log(forward->transport), "The router may still forward port %d: %s",
                forward->mapping.local.port, cause);
}

/* Returns whether no call is under way any more. */
static bool finish_call(PortForward *forward, double seconds)
{
    const Router *router = &forward->router;
    if (!forward->call)
        return true;
    PortMapping answer;
    Error error;
    const RouterStatus status = router->wait(router->user, forward->call, seconds, &answer, &error);
    if (status == ROUTER_BUSY)
        return false;
    router->release(router->user, forward->call);
    forward->call = NULL;
    if (forward->action == ROUTER_REMOVE && status == ROUTER_FAILED)
        warn_of_leftover(forward, error.text);
    else if (forward->action == ROUTER_ADD && status == ROUTER_DONE)
        take_mapping(forward, &answer);
    else if (forward->action == ROUTER_ADD && address_equal(answer.local, forward->asked_for))
        fail(forward, &error);
    return true;
}

static void add_mapping(PortForward *forward)
{
    const Router *router = &forward->router;
    Error error;
    forward->next_try = transport_time(forward->transport) + RETRY_SECONDS;
    forward->action = ROUTER_ADD;
    if (!router->start)
        error_write(&error, ERROR_UNSUPPORTED, "this build of Sconce has no UPnP");
    else if (forward->asked_for.family != ADDRESS_IPV4 || address_is_loopback(forward->asked_for))
        error_write(&error, ERROR_UNSUPPORTED, "a router cannot forward it to the address from -ip");
    else
        forward->call = router->start(router->user, ROUTER_ADD, &(PortMapping){forward->asked_for}, &error);
    if (!forward->call)
        fail(forward, &error);
}

static void remove_mapping(PortForward *forward)
{
    Error error;
    forward->is_mapped = false;
    forward->action = ROUTER_REMOVE;
    forward->call = forward->router.start(forward->router.user, ROUTER_REMOVE, &forward->mapping, &error);
    if (!forward->call)
        warn_of_leftover(forward, error.text);
}

void port_forward_update(PortForward *forward, bool welcoming)
{
    const Transport *transport = forward->transport;
    const bool wanted = forward->is_wanted && welcoming && connections_are_listening(&transport->connections);
    Address local = wanted && transport->has_ip ? transport->ip : (Address){ADDRESS_IPV4};
    local.port = wanted ? transport->port : 0;
    if (!address_equal(local, forward->asked_for)) {
        forward->asked_for = local;
        forward->status = wanted ? ROUTER_STATE_ASKING : ROUTER_STATE_OFF;
        forward->next_try = 0;
    }
    if (!finish_call(forward, 0))
        return;
    if (forward->is_mapped && !address_equal(forward->mapping.local, local))
        remove_mapping(forward);
    else if (wanted && transport_time(transport) >= forward->next_try)
        add_mapping(forward);
}

void port_forward_free(PortForward *forward)
{
    forward->asked_for = (Address){0};
    if (finish_call(forward, QUIT_SECONDS) && forward->is_mapped) {
        remove_mapping(forward);
        finish_call(forward, QUIT_SECONDS);
    }
    if (!forward->call)
        return;
    if (forward->is_mapped || forward->action == ROUTER_REMOVE)
        warn_of_leftover(forward, "it did not answer in time");
    forward->router.release(forward->router.user, forward->call);
}

bool port_forward_declare(PortForward *forward, Console *console)
{
    static const CvarSpec cvars[] = {
        {"sv_upnp", "0", "Ask the router to forward the port while you host, so that players can join from outside",
         CVAR_FIELD(PortForward, is_wanted), CVAR_PLAYER_ONLY},
    };
    return cvar_declare(console, cvars, COUNT_OF(cvars), forward);
}
