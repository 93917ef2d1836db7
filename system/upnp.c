#include "system/upnp.h"

#include "engine/base/text.h"
#include "engine/net/subnet.h"
#include "system/sockets.h"
#include "system/terminal.h"
#include "system/thread.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SEARCH_MILLISECONDS = 2000, SEARCH_HOPS = 2, MOST_DEVICES = 16 };
/* From the UPnP Internet Gateway Device specification. */
enum { FAULT_NO_SUCH_MAPPING = 714, FAULT_CONFLICT = 718, FAULT_ONLY_PERMANENT_LEASES = 725 };

static const double POLL_SECONDS = 0.005;

struct RouterCall {
    atomic_int holders; /* the caller and the thread; the last to let go frees it */
    RouterAction action;
    PortMapping mapping;
    bool succeeded;
    Error error;
};

typedef struct {
    char text[16];
} Number;

static Number number(int value)
{
    Number written;
    text_format(written.text, sizeof written.text, "%d", value);
    return written;
}

/* Also gives this machine's address as the gateway sees it. */
static bool take_gateway(const struct UPNPDev *device, PortMapping *mapping, AddressText *own)
{
    struct UPNPUrls urls = {0};
    struct IGDdatas description;
    const bool is_usable = UPNP_GetIGDFromUrl(device->descURL, &urls, &description, own->text, sizeof own->text) == 1 &&
                           urls.controlURL && *description.first.servicetype &&
                           UPNPIGD_IsConnected(&urls, &description) &&
                           text_copy(mapping->control_url, sizeof mapping->control_url, urls.controlURL) &&
                           text_copy(mapping->service, sizeof mapping->service, description.first.servicetype);
    FreeUPNPUrls(&urls);
    return is_usable;
}

static bool find_gateway(PortMapping *mapping, AddressText *own, Error *error)
{
    const bool has_interface = !address_same_host(mapping->local, (Address){ADDRESS_IPV4});
    const AddressText bound = subnet_text(subnet_of_household(mapping->local));
    struct UPNPDev *devices = upnpDiscover(SEARCH_MILLISECONDS, has_interface ? bound.text : NULL, "",
                                           UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    bool found = false;
    int tried = 0;
    for (const struct UPNPDev *device = devices; device && !found && tried++ < MOST_DEVICES; device = device->pNext)
        found = take_gateway(device, mapping, own);
    freeUPNPDevlist(devices);
    if (has_interface)
        *own = bound;
    return found ||
           error_set(error, ERROR_MISSING, "no router answered; turn on its UPnP, or forward the port by hand");
}

static bool refuse(int fault, Error *error)
{
    if (fault == FAULT_CONFLICT)
        return error_set(error, ERROR_SYSTEM, "the router forwards it to another machine; choose another port");
    const char *name = strupnperror(fault);
    return error_set(error, ERROR_SYSTEM, "the router gave error %d (%s)", fault, name ? name : "unknown");
}

static int ask_for_mapping(const PortMapping *mapping, const AddressText *own, int lease_seconds)
{
    const Number port = number(mapping->local.port), lease = number(lease_seconds);
    return UPNP_AddPortMapping(mapping->control_url, mapping->service, port.text, port.text, own->text, "Sconce", "UDP",
                               NULL, lease.text);
}

static bool add_mapping(PortMapping *mapping, Error *error)
{
    AddressText own, outside = {""};
    if (!find_gateway(mapping, &own, error))
        return false;
    int fault = ask_for_mapping(mapping, &own, ROUTER_LEASE_SECONDS);
    if (fault == FAULT_ONLY_PERMANENT_LEASES)
        fault = ask_for_mapping(mapping, &own, 0);
    if (fault != UPNPCOMMAND_SUCCESS)
        return refuse(fault, error);
    Subnet named;
    if (UPNP_GetExternalIPAddress(mapping->control_url, mapping->service, outside.text) == UPNPCOMMAND_SUCCESS &&
        subnet_parse(outside.text, &named))
        mapping->outside = named.first;
    mapping->outside.port = mapping->local.port;
    return true;
}

static bool remove_mapping(const PortMapping *mapping, Error *error)
{
    const Number port = number(mapping->local.port);
    const int fault = UPNP_DeletePortMapping(mapping->control_url, mapping->service, port.text, "UDP", NULL);
    return fault == UPNPCOMMAND_SUCCESS || fault == FAULT_NO_SUCH_MAPPING || refuse(fault, error);
}

static void release(void *user, RouterCall *call)
{
    if (atomic_fetch_sub(&call->holders, 1) == 1)
        free(call);
}

static void run_call(void *context)
{
    RouterCall *call = context;
    if (sockets_start_system()) {
        call->succeeded = call->action == ROUTER_ADD ? add_mapping(&call->mapping, &call->error)
                                                     : remove_mapping(&call->mapping, &call->error);
        sockets_stop_system();
    } else {
        error_write(&call->error, ERROR_SYSTEM, "the network would not start");
    }
    release(NULL, call);
}

static RouterCall *start(void *user, RouterAction action, const PortMapping *mapping, Error *error)
{
    RouterCall *call = calloc(1, sizeof *call);
    if (call) {
        atomic_init(&call->holders, 2);
        call->action = action;
        call->mapping = *mapping;
        if (thread_run_detached(run_call, call))
            return call;
    }
    free(call);
    error_write(error, ERROR_SYSTEM, "no thread could be started to ask the router");
    return NULL;
}

static RouterStatus wait_for_call(void *user, RouterCall *call, double seconds, PortMapping *mapping, Error *error)
{
    const Clock clock = terminal_clock();
    const double deadline = clock_seconds(&clock) + seconds;
    while (atomic_load(&call->holders) > 1) {
        if (clock_seconds(&clock) >= deadline)
            return ROUTER_BUSY;
        terminal_sleep(POLL_SECONDS);
    }
    *mapping = call->mapping;
    *error = call->error;
    return call->succeeded ? ROUTER_DONE : ROUTER_FAILED;
}

Router router_of_system(void)
{
    return (Router){NULL, start, wait_for_call, release};
}
