#include "engine/host/net/ban_commands.h"

#include "engine/base/charset.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"

#include <string.h>

static void show(const Bans *bans, const char *lead, const Ban *ban)
{
    Writer line = {0};
    ban_write(ban, &line);
    log_info(&bans->list.log, "%s %s", lead, writer_as_text(&line));
    writer_free(&line);
}

static void run_banlist(void *owner, const Args *args)
{
    Bans *bans = owner;
    ban_list_refresh(&bans->list);
    if (bans->list.bans.count == 0)
        log_info(&bans->list.log, "Nobody is banned");
    for (size_t i = 0; i < bans->list.bans.count; i++) {
        char number[16];
        text_format(number, sizeof number, "%3d", (int)i + 1);
        show(bans, number, &bans->list.bans.items[i]);
    }
}

static void lift(Bans *bans, Ban like)
{
    Error error;
    if (ban_list_remove(&bans->list, &like, &error))
        show(bans, "Unbanned", &like);
    else
        log_error(&bans->list.log, "unban: %s", error.text);
}

static void run_unban(void *owner, const Args *args)
{
    Bans *bans = owner;
    ban_list_refresh(&bans->list);
    const char *word = args->words[1];
    const int number = word[strspn(word, "0123456789")] ? 0 : text_to_int(word);
    Ban like = {0};
    if (args->count <= 3 && ban_take_word(&like, word) && (args->count == 2 || ban_take_word(&like, args->words[2])))
        lift(bans, like);
    else if (args->count == 2 && number >= 1 && (size_t)number <= bans->list.bans.count)
        lift(bans, bans->list.bans.items[number - 1]);
    else
        log_error(&bans->list.log, "unban: give a number, an address or a key that \"banlist\" shows");
}

/* False for the host's own player. */
static bool find_address(const ServerPlayer *player, Address *address)
{
    Subnet subnet;
    if (!player->address || !subnet_parse(player->address, &subnet))
        return false;
    *address = subnet.first;
    return true;
}

static void add_note(Ban *ban, const char *words)
{
    text_append(ban->note, sizeof ban->note, ban->note[0] ? " " : "");
    text_append(ban->note, sizeof ban->note, words);
    encoding_drop_stump(ban->note);
}

/* These two return how many words they used, counting the command's, or 0. */
static size_t take_player(const Bans *bans, const Args *args, Ban *ban)
{
    const bool by_slot = text_equal(args->words[1], "#");
    ServerPlayer player;
    Address address;
    for (size_t i = 0; server_player(bans->server, i, &player); i++) {
        if ((by_slot ? player.slot == text_to_int(args->words[2]) : text_equal_fold(player.name, args->words[1])) &&
            find_address(&player, &address)) {
            *ban = (Ban){.has_subnet = true, .subnet = subnet_of_household(address)};
            if (player.id.proved)
                ban->player = player.id;
            charset_from_game(ban->note, sizeof ban->note, player.name);
            return by_slot ? 3 : 2;
        }
    }
    return 0;
}

static size_t take_address_or_key(const Args *args, Ban *ban)
{
    /* QuakeSpasm takes a mask as a second word. */
    Subnet mask;
    const bool has_mask = subnet_parse(args->words[2], &mask);
    char word[2 * ADDRESS_TEXT_SIZE];
    text_format(word, sizeof word, "%s%s%s", args->words[1], has_mask ? "/" : "", has_mask ? args->words[2] : "");
    return !ban_take_word(ban, word) ? 0 : has_mask ? 3 : 2;
}

static void drop_the_banned(Bans *bans)
{
    ServerPlayer player;
    Address address;
    for (size_t i = 0; server_player(bans->server, i, &player); i++) {
        if (!find_address(&player, &address) || !ban_list_stops(&bans->list, address, player.id))
            continue;
        char line[64], storage[2 * COMMAND_LINE_SIZE];
        Args kick;
        text_format(line, sizeof line, "kick # %d you are banned from this server", player.slot);
        command_split(line, &kick, storage);
        server_operate(bans->server, &kick);
    }
}

static void add_ban(Bans *bans, const Args *args)
{
    Ban ban = {0};
    size_t used = take_address_or_key(args, &ban);
    used = used ? used : take_player(bans, args, &ban);
    if (!used) {
        log_error(&bans->list.log, "ban: name another player, # SLOT, an address in numbers with any mask, or a key");
        return;
    }
    for (; used < args->count; used++)
        add_note(&ban, args->words[used]);
    Error error;
    if (!ban_list_add(&bans->list, &ban, &error)) {
        log_error(&bans->list.log, "ban: %s", error.text);
        return;
    }
    bans->latest = ban;
    bans->has_latest = true;
    show(bans, "Banned", &ban);
    drop_the_banned(bans);
}

static void run_ban(void *owner, const Args *args)
{
    Bans *bans = owner;
    if (args->count == 1) {
        run_banlist(bans, args);
    } else if (!text_equal_fold(args->words[1], "off")) {
        add_ban(bans, args);
    } else if (bans->has_latest) {
        bans->has_latest = false;
        lift(bans, bans->latest);
    } else {
        log_info(&bans->list.log, "\"ban off\" lifts the latest ban of this run, and there is none. Use \"unban\".");
    }
}

bool bans_declare(Bans *bans, Console *console)
{
    static const CommandSpec commands[] = {
        {"ban", run_ban, "NAME, # SLOT, ADDRESS [MASK] or KEY, then [NOTE]: drop a player, and keep them out",
         COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
        {"banlist", run_banlist, "List the bans, with their numbers", COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
        {"unban", run_unban, "NUMBER, ADDRESS or KEY: lift a ban", COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
    };
    return command_declare(console, commands, COUNT_OF(commands), bans);
}
