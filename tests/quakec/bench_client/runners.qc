// The benchmark's client QuakeC: `temp1` entities that run in rings, each moved and animated by its `predraw`.

.float drawmask, frame2, lerpfrac, radius, start, way;
.float() predraw;

float(float number) floor = #37;
float(float angle) sin = #60;
float(float angle) cos = #61;
void() clearscene = #300;
void(float mask) addentities = #301;
void() renderscene = #304;
void(string text, ...) print = #339;

float MASK_ENGINE = 1, MASK_OWN = 4;
float FIRST_RUNNING_FRAME = 6, RUNNING_FRAMES = 6, SPEED = 120, DEGREES_A_RADIAN = 57.29578;

float started;

float() run = {
    local float turn, steps, whole;
    local vector place;
    turn = self.start + self.way * time * SPEED / self.radius;
    place_x = self.radius * cos(turn);
    place_y = self.radius * sin(turn);
    place_z = 24;
    self.origin = place;
    self.angles_y = turn * DEGREES_A_RADIAN + 90 * self.way;

    steps = 10 * time + self.start;
    whole = floor(steps);
    self.lerpfrac = steps - whole;
    self.frame = FIRST_RUNNING_FRAME + whole - RUNNING_FRAMES * floor(whole / RUNNING_FRAMES);
    self.frame2 = self.frame + 1;
    if (self.frame2 == FIRST_RUNNING_FRAME + RUNNING_FRAMES)
        self.frame2 = FIRST_RUNNING_FRAME;
    return 0;
};

// A sunflower's spiral spreads them evenly, and is the same in every engine.
void() add_runners = {
    local float i, count;
    local entity runner;
    count = cvar("temp1");
    precache_model("progs/player.mdl");
    for (i = 0; i < count; i = i + 1) {
        runner = spawn();
        setmodel(runner, "progs/player.mdl");
        runner.radius = 150 + 1000 * i / count;
        runner.start = 2.39996 * i;
        runner.way = 1 - 2 * (i & 1);
        runner.drawmask = MASK_OWN;
        runner.predraw = run;
    }
    print("The runners are off.\n");
};

void(float width, float height, float has_focus) CSQC_UpdateView = {
    if (!started)
        add_runners();
    started = 1;
    clearscene();
    addentities(MASK_ENGINE | MASK_OWN);
    renderscene();
};
