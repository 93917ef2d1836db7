#include "tests/csqc/csqc_fixture.h"

#include "engine/qcui/state.h"

#include "engine/hud/hud.h"

Headless *csqc_fixture_add(NetworkFixture *fixture, const char *arguments)
{
    Headless *game = network_fixture_add(fixture, "");
    headless_stop(game);
    headless_use_progs(game, "client_server");
    temp_write(&game->user, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/client_view.dat", &game->user.arena));
    network_fixture_restart(fixture, game, arguments);
    network_fixture_run(fixture, 0.3);
    return game;
}

CsqcProgram *csqc_fixture_program(const Headless *game)
{
    return csqc_running(hud_csqc(game->host->hud));
}

const QcBuiltinTable *csqc_fixture_table(size_t index)
{
    static const QcBuiltinTable *const shared[] = {&qcui_pointing, &qcui_commands, &qcui_entities, &qcui_viewing};
    return index < COUNT_OF(shared) ? shared[index] : csqc_tables[index - COUNT_OF(shared)];
}
