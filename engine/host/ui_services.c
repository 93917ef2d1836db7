#include "engine/host/ui_services.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/catalog/installs/downloads_folder.h"
#include "engine/host/commands/game_commands.h"
#include "engine/host/commands/import_commands.h"
#include "engine/server/save/save.h"

static UiGame describe_game(void *user)
{
    const UiSources *sources = user;
    const Session *session = sources->session;
    const ClientState *state = client_state(session->client);
    const ClientPhase phase = client_phase(session->client);
    const bool hosting = server_active(session->server);
    Address remote;
    const bool playing = phase == CLIENT_IN_GAME &&
                         (hosting || connections_to_server(&sources->network->transport.connections, &remote));
    Error why_not;
    return (UiGame){
        .has_data = sources->mount->has_game,
        .is_sample = mount_is_sample(sources->mount),
        .in_view = phase == CLIENT_IN_GAME,
        .playing = playing,
        .watches_demo = client_demo_progress(session->client).playing && !client_is_attracting(session->client),
        .can_save = playing && save_is_possible(session->server, &why_not) && state->intermission == INTERMISSION_NONE,
        .has_server = hosting,
        .saves_on_quit = playing && saves_will_save_on_quit(sources->saves),
        .is_hosting = hosting && server_is_public(session->server),
        .is_private = server_is_private(session->server),
        .has_guests = server_has_remote_players(session->server),
        .loading = session->loading || phase == CLIENT_SIGNING_ON,
        .map = phase == CLIENT_IN_GAME ? state->map_name : NULL,
        .centre_text = state->centre_text,
        .centre_time = state->centre_time,
        .later_players = session->players->playing & ~1U,
    };
}

static const char *read_clipboard(void *user)
{
    const Clipboard *clipboard = &((const UiSources *)user)->setup->clipboard;
    return clipboard->paste ? clipboard->paste(clipboard->user) : NULL;
}

static void write_clipboard(void *user, const char *text)
{
    const Clipboard *clipboard = &((const UiSources *)user)->setup->clipboard;
    if (clipboard->copy)
        clipboard->copy(clipboard->user, text);
}

static void play_sound(void *user, const char *name)
{
    sound_commands_play(((const UiSources *)user)->sound, name);
}

static size_t list_modes(void *user, UiDisplayMode *modes, size_t capacity)
{
    const Display *display = &((const UiSources *)user)->setup->display;
    size_t count = 0;
    for (DisplayMode mode; display->mode_at && count < capacity && display->mode_at(display->user, count, &mode);)
        modes[count++] = (UiDisplayMode){mode.width, mode.height, mode.refresh_rate};
    return count;
}

static void set_title(void *user, const char *name)
{
    const Display *display = &((const UiSources *)user)->setup->display;
    char title[NAME_SIZE];
    text_format(title, sizeof title, "%s%sSconce", name, *name ? " - " : "");
    if (display->set_title)
        display->set_title(display->user, title);
}

static bool choose_game_folder(void *user, const char *folder, Error *error)
{
    return mount_folder(((const UiSources *)user)->mount, folder, error);
}

static void find_games(void *user, Arena *arena, Installs *found)
{
    const Mount *mount = ((const UiSources *)user)->mount;
    installs_find(&mount->roots, mount->log, arena, found);
}

static bool uninstall(void *user, const char *game, Error *error)
{
    return game_commands_uninstall(((const UiSources *)user)->mount, game, error);
}

static void find_engines(void *user, Arena *arena, OtherEngines *found)
{
    const Mount *mount = ((const UiSources *)user)->mount;
    other_engines_find(&mount->roots, &mount->install, arena, found);
}

static void import_engine(void *user, const OtherEngine *engine, char *summary)
{
    import_commands_bring(((const UiSources *)user)->mount, engine, summary);
}

static bool open_file(void *user, const char *path)
{
    return game_commands_open_file_and_ask(((const UiSources *)user)->mount, path);
}

static bool find_downloads(void *user, char folder[PATH_SIZE])
{
    return downloads_folder_find(&((const UiSources *)user)->mount->roots, folder);
}

static UiNetwork describe_network(void *user)
{
    const Network *network = ((const UiSources *)user)->network;
    const ServerBrowser *browser = &network->browser;
    UiNetwork described = {
        .enabled = network->transport.enabled,
        .is_listening = connections_are_listening(&network->transport.connections),
        .port = network->transport.port,
        .router = network->forward.status,
        .router_failure = network->forward.failure.text,
        .searching = server_browser_is_searching(browser, SERVER_LOCAL),
        .searching_public = server_browser_is_searching(browser, SERVER_PUBLIC),
        .has_asked_masters = browser->has_asked_masters,
        .has_heard_master = browser->has_heard_master,
        .servers = browser->list.servers.count,
        .revision = browser->list.revision,
    };
    if (described.router == ROUTER_STATE_OPEN)
        text_copy(described.outside, sizeof described.outside, address_text(network->forward.mapping.outside).text);
    return described;
}

static UiServer describe_server(void *user, size_t index)
{
    const ServerList *list = &((const UiSources *)user)->network->browser.list;
    const ListedServer *found = &list->servers.items[index];
    const bool is_favourite = list->counts[SERVER_FAVOURITE] && server_list_find(list, SERVER_FAVOURITE, found->text);
    UiServer server = {found->source,
                       found->status,
                       is_favourite,
                       found->info.needs_password,
                       .players = found->info.players,
                       .slots = found->info.slots,
                       .ping = found->ping};
    charset_from_game(server.name, sizeof server.name, found->info.name);
    charset_from_game(server.map, sizeof server.map, found->info.map);
    charset_from_game(server.mod, sizeof server.mod, found->info.mod);
    text_copy(server.address, sizeof server.address, found->text);
    return server;
}

static bool describe_guest(void *user, size_t index, UiGuest *guest)
{
    ServerPlayer player;
    for (size_t i = 0; server_player(((const UiSources *)user)->session->server, i, &player); i++) {
        if (player.address && index-- == 0) {
            guest->slot = player.slot;
            charset_from_game(guest->name, sizeof guest->name, player.name);
            text_copy(guest->address, sizeof guest->address, player.address);
            return true;
        }
    }
    return false;
}

static bool describe_ban(void *user, size_t index, UiBan *described)
{
    BanList *list = &((const UiSources *)user)->network->bans.list;
    if (index == 0)
        ban_list_refresh(list);
    if (index >= list->bans.count)
        return false;
    Ban ban = list->bans.items[index];
    text_copy(described->note, sizeof described->note, ban.note);
    ban.note[0] = '\0';
    Writer subject = {0};
    ban_write(&ban, &subject);
    text_copy(described->subject, sizeof described->subject, writer_as_text(&subject));
    writer_free(&subject);
    return true;
}

static void find_servers(void *user, bool public)
{
    (public ? server_browser_ask_masters : server_browser_search)(&((const UiSources *)user)->network->browser);
}

static void set_favourite(void *user, const char *address, bool is_favourite)
{
    server_browser_set_favourite(&((const UiSources *)user)->network->browser, address, is_favourite);
}

static bool describe_own_address(void *user, size_t index, char *text, size_t size)
{
    const Transport *transport = &((const UiSources *)user)->network->transport;
    const Sockets *sockets = &transport->connections.sockets;
    const bool has_one = transport->has_ip && !address_same_host(transport->ip, (Address){transport->ip.family});
    Address found[16] = {transport->ip};
    size_t count = has_one;
    if (!has_one && sockets->own_addresses)
        count = sockets->own_addresses(sockets->user, found, COUNT_OF(found));
    for (size_t i = 0; i < count; i++) {
        found[i].port = transport->port;
        if ((has_one || !address_is_loopback(found[i])) && index-- == 0)
            return text_copy(text, size, address_text(found[i]).text);
    }
    return false;
}

UiServices ui_services_of(UiSources *sources)
{
    return (UiServices){
        .user = sources,
        .game = describe_game,
        .read_clipboard = read_clipboard,
        .write_clipboard = write_clipboard,
        .play_sound = play_sound,
        .display_modes = list_modes,
        .set_title = set_title,
        .choose_game_folder = choose_game_folder,
        .find_games = find_games,
        .find_engines = find_engines,
        .import_engine = import_engine,
        .letter_at = sources->setup->display.letter_at,
        .network = describe_network,
        .server = describe_server,
        .own_address = describe_own_address,
        .guest = describe_guest,
        .ban = describe_ban,
        .find_servers = find_servers,
        .set_favourite = set_favourite,
        .uninstall = uninstall,
        .open_file = open_file,
        .downloads_folder = find_downloads,
    };
}
