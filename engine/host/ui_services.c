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
        .can_save = playing && save_is_possible(session->server, &why_not) && state->intermission == INTERMISSION_NONE,
        .saves_on_quit = playing && saves_will_save_on_quit(sources->saves),
        .has_guests = server_player(session->server, 1, &(ServerPlayer){0}),
        .loading = session->loading || phase == CLIENT_SIGNING_ON,
        .map = phase == CLIENT_IN_GAME ? state->map_name : NULL,
        .centre_text = state->centre_text,
        .centre_time = state->centre_time,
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
    const ServerQuery *search = &network->browser.search;
    return (UiNetwork){network->transport.enabled, network->transport.port, search->socket != NULL,
                       search->packet.size > 0, network->browser.server_count};
}

static UiServer describe_server(void *user, size_t index)
{
    const FoundServer *found = &((const UiSources *)user)->network->browser.servers[index];
    UiServer server = {.players = found->players, .slots = found->slots};
    charset_from_game(server.name, sizeof server.name, found->name);
    text_copy(server.map, sizeof server.map, found->map);
    text_copy(server.address, sizeof server.address, address_text(found->address).text);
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

UiServices ui_services_of(UiSources *sources)
{
    return (UiServices){
        .user = sources,
        .game = describe_game,
        .read_clipboard = read_clipboard,
        .write_clipboard = write_clipboard,
        .play_sound = play_sound,
        .display_modes = list_modes,
        .choose_game_folder = choose_game_folder,
        .find_games = find_games,
        .find_engines = find_engines,
        .import_engine = import_engine,
        .letter_at = sources->setup->display.letter_at,
        .network = describe_network,
        .server = describe_server,
        .guest = describe_guest,
        .uninstall = uninstall,
        .open_file = open_file,
        .downloads_folder = find_downloads,
    };
}
