// `temp1` chooses the scene, which begins when `sv_freezenonclients` is 0 and there is a player, and lasts for `saved1`
// ticks. Holding it until then hides how long each engine takes to connect its client.

float SCENE_LANGUAGE = 1, SCENE_COURSE = 2, SCENE_CROWD = 3, SCENE_SWIM = 4, SCENE_FREE_PLAY = 5;

void() worldspawn = {
    precache_model("progs/player.mdl");
    precache_model("progs/s_explod.spr");
    precache_model("maps/b_bh25.bsp");
    precache_sound("demon/dland2.wav");
    precache_sound("misc/h2ohit1.wav");
    lightstyle(0, "m");
};

// The test holds the keys. Monsters hunt the player, who is now and then teleported and turned.
void(entity player) scene_free_play = {
    uses_random = 1;
    scene_crowd(player);
    if (phase(250) == 0)
        setorigin(player, open_place());
    if (phase(250) < 4 || phase(101) == 0)
        look(player, 0, random() * 360);
};

float has_waited;

void() StartFrame = {
    local entity player;
    local float scene;
    // Time stands still until the test's script starts the scene, however long the player takes to enter.
    if (time > 1.25 && !has_waited && cvar("temp1") != SCENE_FREE_PLAY) {
        has_waited = 1;
        cvar_set("sv_freezenonclients", "1");
    }
    player = find(world, classname, "player");
    if (!player || cvar("sv_freezenonclients") || tick > cvar("saved1"))
        return;
    tick = tick + 1;
    if (tick > cvar("saved1")) {
        say("@end\n");
        localcmd("toggleconsole; quit\n");
        return;
    }
    if (tick == 1)
        player.movetype = MOVETYPE_WALK;

    scene = cvar("temp1");
    if (scene == SCENE_LANGUAGE)
        scene_language(player);
    if (scene == SCENE_COURSE)
        scene_course(player);
    if (scene == SCENE_SWIM)
        scene_swim(player);
    if (scene == SCENE_FREE_PLAY)
        scene_free_play(player);
    if (scene == SCENE_CROWD) {
        scene_crowd(player);
        roam(player);
        report_player("player", player);
    }
};
