#include "engine/host/net/masters.h"

#include "engine/base/text.h"
#include "engine/net/dpmaster.h"

void masters_clear(Masters *masters)
{
    for (size_t i = 0; i < MAX_MASTERS; i++)
        lookup_cancel(&masters->lookups[i]);
    *masters = (Masters){0};
}

void masters_look_up(Masters *masters, const Transport *transport, const char *names)
{
    masters_clear(masters);
    size_t count = 0;
    for (names += strspn(names, " "); *names && count < MAX_MASTERS; names += strspn(names, " ")) {
        const size_t length = strcspn(names, " ");
        char name[2 * ADDRESS_NAME_SIZE];
        text_copy(name, length < sizeof name ? length + 1 : sizeof name, names);
        names += length;
        Error error;
        masters->lookups[count] = transport_look_up(transport, name, DPMASTER_PORT, &error);
        if (!masters->lookups[count++])
            log_warning(transport_log(transport), "net_masters: %s", error.text);
    }
    if (*names)
        log_warning(transport_log(transport), "net_masters: only the first %d are used", MAX_MASTERS);
    else if (count == 0)
        log_warning(transport_log(transport), "net_masters names no master server");
}

bool masters_next_found(Masters *masters, const Transport *transport, Address *address)
{
    for (size_t i = 0; i < MAX_MASTERS; i++) {
        Error error;
        const LookupStatus status =
            masters->lookups[i] ? lookup_poll(&masters->lookups[i], address, &error) : LOOKUP_PENDING;
        if (status == LOOKUP_FAILED)
            log_warning(transport_log(transport), "net_masters: %s", error.text);
        if (status == LOOKUP_FOUND) {
            masters->addresses[i] = *address;
            return true;
        }
    }
    return false;
}

bool masters_are_pending(const Masters *masters)
{
    for (size_t i = 0; i < MAX_MASTERS; i++)
        if (masters->lookups[i])
            return true;
    return false;
}

const Address *masters_find(const Masters *masters, Address address)
{
    for (size_t i = 0; i < MAX_MASTERS; i++)
        if (masters->addresses[i].port && address_same_host(masters->addresses[i], address))
            return &masters->addresses[i];
    return NULL;
}
