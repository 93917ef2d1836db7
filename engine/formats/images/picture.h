/* Loaded images that a scene points to. A renderer uploads each the first time that it sees its `id`. */
#pragma once

#include "engine/formats/images/image.h"

/* A piece of the interface. */
typedef struct {
    Handle id;
    int width, height; /* in the interface's units; a replacement's image has more pixels */
    Image image;       /* if indexed, PALETTE_TRANSPARENT is a hole, in the font too */
} Picture;

/* How the mouse's pointer looks. Zeroed, it is the system's own. */
typedef struct {
    const Picture *picture; /* in RGBA */
    int width, height;      /* on the desktop */
    int x, y;               /* the spot that points, inside that size */
} PointerLook;

/* In the order of the files' suffixes: rt, bk, lf, ft, up, dn. */
enum { SKYBOX_FACES = 6 };

typedef struct {
    Handle id;
    Image faces[SKYBOX_FACES]; /* RGBA, of any size; a missing face is zeroed */
} Skybox;
