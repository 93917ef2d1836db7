// Clients, and what is sent to them, in a game with three slots and one player.

.vector movement;
float TO_MULTICAST = 4;
float departures, input_timelength;
entity bot;

void() PutClientInServer = {
    self.health = 100;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, '-400 -400 25' + '0 100 0' * num_for_edict(self));
};

void() ClientDisconnect = { departures = departures + 1; };
void(float colours) SV_ChangeTeam = { setcolors(self, colours | 1); };

void(entity player) probe_players = {
    local entity spare;
    extension("DP_SV_BOTCLIENT");
    bot = spawnclient();
    spare = spawnclient();
    show_number("slots", num_for_edict(bot) * 100 + num_for_edict(spare) * 10 + num_for_edict(spawnclient()));
    show_vector("kinds", '1 0 0' * clienttype(player) + '0 1 0' * clienttype(bot) + '0 0 1' * clienttype(world));
    self = bot;
    PutClientInServer();
    bot.movement = '200 0 0';
    extension("DP_SV_DROPCLIENT");
    dropclient(spare);
    show_number("dropped", departures * 10 + clienttype(spare));

    extension("DP_SV_SETCOLOR");
    setcolors(bot, 75);
    show_number("team", bot.team);
    extension("FTE_QC_INFOKEY");
    show("shirt", infokey(bot, "topcolor"));
    show_number("pants", infokeyf(bot, "bottomcolor"));
    show("team", infokey(bot, "team"));
    expect(!in_sconce || infokey(player, "protocol") == "rmq999", "the protocol");
    show("absent", infokey(world, "absent"));
    show("deathmatch", infokey(world, "deathmatch"));
    extension("FTE_FORCEINFOKEY");
    forceinfokey(world, "mode", "tag");
    show("the world's", infokey(world, "mode"));
    show_number("backed up", isbackbuffered(player) * 10 + isbackbuffered(spare));
    if (!in_sconce)
        return;
    expect(serverkey("mode") == "tag" && serverkeyfloat("deathmatch") == 1, "the world's keys");
    forceinfokey(bot, "name", "Rusty");
    expect(infokey(bot, "name") == "Rusty" && bot.netname == "Rusty", "a new name");
    forceinfokey(bot, "rank", "2");
    expect(infokeyf(bot, "rank") == 2 && !infokeyf(player, "rank"), "a player's own key");
    clientcommand(bot, "color 2 4");
    expect(bot.team == 6, "SV_ChangeTeam");
    input_timelength = 0.1;
    spare = make_box("faller", SOLID_NOT, '-400 400 100');
    spare.movetype = MOVETYPE_WALK;
    runstandardplayerphysics(spare);
    expect(fabs(spare.origin_z - 92) < 0.01, "a tenth of a second's fall");
    pointerstat(40, 2, stoi("0")); // the world's modelindex
};

// Half a second later.
void() probe_players_later = {
    local float length;
    show_number("the bot has walked", bot.origin_x > -390);
    extension("DP_SND_GETSOUNDTIME");
    if (!in_sconce)
        return;
    length = soundlength("ambience/fire1.wav");
    expect(length > 0 && length < 0.5 && !soundlength("absent.wav"), "soundlength");
    expect(getsoundtime(bot, 1) == -1 && getsoundtime(bot, 3) == -1, "a sound that has ended, and a silent channel");
    expect(getsoundtime(bot, 2) >= 0 && getsoundtime(bot, 2) < length, "a sound that loops");
    sound(bot, 1, "weapons/guncock.wav", 1, 1);
    expect(getsoundtime(bot, 1) == 0, "a sound that has just begun");
};

void(float to, string text) say = {
    WriteByte(to, 8);
    WriteString(to, text);
};

// The test reads the bytes between the two marks.
void() send_effects = {
    local vector place;
    place = '10 -20.5 30';
    say(MSG_BROADCAST, "<effects");
    te_gunshot(place);
    te_spike(place);
    te_superspike(place);
    te_explosion(place);
    te_tarexplosion(place);
    te_wizspike(place);
    te_knightspike(place);
    te_lavasplash(place);
    te_teleport(place);
    te_lightning1(bot, place, '1 2 3');
    te_lightning2(bot, place, '1 2 3');
    te_lightning3(bot, place, '1 2 3');
    te_beam(bot, place, '1 2 3');
    te_gunshotquad(place);
    te_spikequad(place);
    te_superspikequad(place);
    te_explosionquad(place);
    te_plasmaburn(place);
    te_blood(place, '1 -2 30', 12);
    te_bloodqw(place, 2);
    te_lightningblood(place);
    say(MSG_BROADCAST, "effects>");
};

void(entity player) probe_messages = {
    extension("DP_TE_STANDARDEFFECTBUILTINS");
    send_effects();
    extension("DP_SV_POINTSOUND");
    pointsound('-300 0 24', "weapons/guncock.wav", 1, 1);
    sound(bot, 1, "weapons/guncock.wav", 1, 1);
    sound(bot, 2, "ambience/fire1.wav", 1, 1);
    extension("DP_SV_WRITEUNTERMINATEDSTRING");
    extension("FTE_QC_MULTICAST");
    msg_entity = bot;
    say(TO_MULTICAST, "|  to the bot alone\n");
    multicast('0 0 0', 7);
    msg_entity = player;
    say(TO_MULTICAST, "|  to the player\n");
    multicast('0 0 0', 7);
    say(TO_MULTICAST, "|  to those in sight\n");
    multicast('0 0 50', 5);
    say(TO_MULTICAST, "|  to all\n");
    multicast('0 0 0', 3);
};

// What QuakeSpasm-Spiked lacks, or gets wrong. The test takes the bytes away before a client can read them.
void() write_raw_values = {
    local vector wide;
    WriteUnterminatedString(MSG_BROADCAST, "ab");
    WriteFloat(MSG_BROADCAST, 1.5);
    WriteInt(MSG_BROADCAST, stoi("-2"));
    WriteUInt(MSG_BROADCAST, stoh("1020304"));
    wide_y = stoh("3ff80000");
    WriteDouble(MSG_BROADCAST, wide);
    wide_x = wide_y = stoi("-1");
    WriteUInt64(MSG_BROADCAST, wide);
    WriteInt64(MSG_BROADCAST, wide);
    wide_x = stoi("128");
    wide_y = 0;
    WriteUInt64(MSG_BROADCAST, wide);
};

void() send_other_effects = {
    te_bloodshower('-300 -8 16', '-284 8 32', 50, 21);
    te_particlecube('-300 -8 16', '-284 8 32', '0 0 30', 8, 40, 0, 0);
    te_spark('-300 0 24', '0 0 30', 5);
    te_flamejet('-300 0 24', '0 0 30', 4);
    te_explosionrgb('-300 0 24', '1 0 0');
    te_smallflash('-300 0 24');
    te_customflash('-300 0 24', 200, 1, '0 1 0');
    effect('-300 0 24', "progs/s_explod.spr", 0, 6, 10);
    say(TO_MULTICAST, "unreliably|");
    multicast('0 0 50', 2);
};
