#include "engine/net/link.h"

#include "engine/base/reader.h"
#include "engine/base/writer.h"

#include <stdlib.h>

typedef struct LocalEnd LocalEnd;

/* Messages are queued as a sequence number, a length and a body. There are two queues, so that sending never moves a
 * message that the receiver is still reading. */
struct LocalEnd {
    Link link;
    LocalEnd *other; /* NULL once it has closed */
    Writer arriving, reading;
    Reader unread; /* over `reading` */
};

static bool local_send(Link *link, Delivery delivery, Bytes message)
{
    LocalEnd *other = ((LocalEnd *)link)->other;
    if (!other || message.size > UINT32_MAX)
        return false;
    link->last_sent += delivery == LINK_UNRELIABLE;
    writer_u32(&other->arriving, link->last_sent);
    writer_u32(&other->arriving, (uint32_t)message.size);
    writer_put(&other->arriving, message.data, message.size);
    link->short_of_memory |= other->arriving.failed;
    return !other->arriving.failed;
}

static LinkStatus local_receive(Link *link, Bytes *message)
{
    LocalEnd *end = (LocalEnd *)link;
    link->short_of_memory |= end->other && end->other->link.short_of_memory;
    if (link->short_of_memory)
        return LINK_CLOSED;
    if (reader_remaining(&end->unread) == 0) {
        if (end->arriving.size == 0)
            return end->other ? LINK_IDLE : LINK_CLOSED;
        const Writer spent = end->reading;
        end->reading = end->arriving;
        end->arriving = spent;
        writer_clear(&end->arriving);
        end->unread = reader_over(writer_bytes(&end->reading));
    }
    link->last_received = reader_u32(&end->unread);
    message->size = reader_u32(&end->unread);
    message->data = reader_take(&end->unread, message->size);
    return LINK_MESSAGE;
}

static void local_close(Link *link)
{
    LocalEnd *end = (LocalEnd *)link;
    if (end->other) {
        end->other->other = NULL;
        end->other->link.short_of_memory |= link->short_of_memory;
    }
    writer_free(&end->arriving);
    writer_free(&end->reading);
    free(end);
}

bool link_create_pair(Link **first, Link **second)
{
    LocalEnd *a = malloc(sizeof *a), *b = malloc(sizeof *b);
    if (!a || !b) {
        free(a);
        free(b);
        return false;
    }
    const Link link = {local_send, local_receive, local_close, .address = "local", .local = true};
    *a = (LocalEnd){.link = link, .other = b};
    *b = (LocalEnd){.link = link, .other = a};
    *first = &a->link;
    *second = &b->link;
    return true;
}
