#include "engine/client/media_peers.h"

void media_share(Media *media, Media *other)
{
    media->peer = other->peer;
    other->peer = media;
}

void media_stop_sharing(Media *media)
{
    if (!media->peer)
        return;
    Media *before = media;
    while (before->peer != media)
        before = before->peer;
    before->peer = media->peer;
    media->peer = media;
}

bool media_holds_anything(const Media *media)
{
    return media->held.models.count > 0 || media->held.extras.count > 0;
}

bool media_is_active(const Media *media)
{
    return media_holds_anything(media) && !media->held.superseded;
}

Media *media_active_peer(const Media *media)
{
    Media *found = NULL;
    for (Media *peer = media->peer; peer != media; peer = peer->peer)
        if (media_is_active(peer) && (!found || peer->world))
            found = peer;
    return found;
}

bool media_is_shared(const Media *media)
{
    return media_active_peer(media) != NULL;
}

static bool is_alone_with_static_sound(const Media *media, size_t index)
{
    for (const Media *peer = media->peer; peer != media; peer = peer->peer)
        if (media_is_active(peer) && peer->held.static_sounds > index)
            return false;
    return !media->held.superseded;
}

bool media_claim_static_sound(Media *media)
{
    return is_alone_with_static_sound(media, media->held.static_sounds++);
}

bool media_release_static_sound(Media *media)
{
    return media->held.static_sounds > 0 && is_alone_with_static_sound(media, --media->held.static_sounds);
}
