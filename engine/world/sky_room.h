/* A sky room: a part of the map that is drawn from a second eye, and shows wherever the sky does. */
#pragma once

#include "engine/base/vec.h"

enum { SKY_ROOM_NUMBERS = 8 };

/* A zeroed one is no room. */
typedef struct {
    bool exists;
    Vec3 origin;
    float parallax; /* the share of the player's position that the room's eye follows */
    float speed;    /* at which it turns about `axis`, in degrees a second */
    Vec3 axis;      /* of unit length */
} SkyRoom;

/* From the fields in their order. An axis of zero is the vertical. */
SkyRoom sky_room_from_numbers(const float numbers[SKY_ROOM_NUMBERS]);
/* From worldspawn's key "_skyroom", if it has one with an origin. */
SkyRoom sky_room_of_map(const char *entities);

Vec3 sky_room_eye(const SkyRoom *room, Vec3 eye);
Vec3 sky_room_angles(const SkyRoom *room, Vec3 angles, double time);
