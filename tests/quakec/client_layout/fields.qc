// The fields of client QuakeC, in its order, which is not the server's. It has no `groundentity`.
.float modelindex;
.vector absmin, absmax;
.float entnum, drawmask;
.void() predraw;
.float movetype, solid;
.vector origin, oldorigin, velocity, angles, avelocity;
.string classname;
.float renderflags;
.string model;
.float frame, frame1time, frame2, frame2time, lerpfrac, skin, effects;
.vector mins, maxs, size;
.void() touch, think, blocked;
.float nextthink;
.entity chain, enemy;
.float flags, colormap;
.entity owner;

void(entity e, vector place) move_without_linking = {
    e.origin = place;
};
