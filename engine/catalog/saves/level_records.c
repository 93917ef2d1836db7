#include "engine/catalog/saves/level_records.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <math.h>
#include <stdlib.h>

#define REWOUND "\trewound"
#define HEADING "# game\tmap\tskill\tseconds\tkills\tof\tsecrets\tof\n"

enum { MAX_FILE_BYTES = 16 << 20, LINE_SIZE = 4 * NAME_SIZE };
enum { SKILL, SECONDS, KILLS, MONSTERS, SECRETS_FOUND, SECRETS, NUMBERS };

/* "" if there is no file yet. */
static char *read_file(const char *path, Arena *arena, Error *error)
{
    DiskInfo info;
    Bytes file = bytes_of_text("");
    if (disk_stat(path, &info)) {
        if (info.size > MAX_FILE_BYTES) {
            error_write(error, ERROR_LIMIT, "%s: is past the limit of %d MiB", path, MAX_FILE_BYTES >> 20);
            return NULL;
        }
        if (!disk_read(path, arena, &file, error))
            return NULL;
    }
    bool truncated;
    char *text = encoding_normalise_newlines(encoding_decode(file, arena, &truncated, error));
    if (text && !truncated)
        return text;
    if (text)
        error_write(error, ERROR_FORMAT, "is not text");
    error_prepend(error, "%s", path);
    return NULL;
}

static const char *cut_column(char **line)
{
    char *column = *line;
    *line += strcspn(column, "\t");
    if (**line)
        *(*line)++ = '\0';
    return column;
}

/* Cuts the line up, and the run's names point into it. Columns past the known ones are ignored. */
static bool parse_line(char *line, LevelRun *run)
{
    run->game = cut_column(&line);
    run->map = cut_column(&line);
    double numbers[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++) {
        const char *start = line;
        numbers[i] = strtod(start, &line);
        if (line == start || !(numbers[i] >= 0 && numbers[i] <= INT32_MAX))
            return false;
    }
    run->skill = (int)numbers[SKILL];
    run->result = (LevelRecord){true,
                                numbers[SECONDS],
                                {(int)numbers[KILLS], (int)numbers[MONSTERS]},
                                {(int)numbers[SECRETS_FOUND], (int)numbers[SECRETS]},
                                text_starts(line, REWOUND)};
    return run->skill < SKILLS;
}

/* Most lines are, so they are passed over before their numbers are read. */
static bool is_another_games(const char *line, const char *game)
{
    const size_t length = strcspn(line, "\t");
    return line[length] && (length != strlen(game) || !text_starts_fold(line, game));
}

static void keep_best(LevelRecord *best, const LevelRecord *run)
{
    if (!best->finished)
        *best = *run;
    best->rewound = run->seconds < best->seconds ? run->rewound : best->rewound;
    best->seconds = fmin(best->seconds, run->seconds);
    best->kills = run->kills.found >= best->kills.found ? run->kills : best->kills;
    best->secrets = run->secrets.found >= best->secrets.found ? run->secrets : best->secrets;
}

static bool take_run(LevelRecords *records, const LevelRun *run)
{
    uint32_t place = (uint32_t)records->maps.count;
    if (!name_map_find(&records->places, run->map, &place) &&
        !(array_add(&records->maps, 1) && name_map_set(&records->places, run->map, place)))
        return false;
    keep_best(&records->maps.items[place].skills[run->skill], &run->result);
    return true;
}

bool level_records_read(LevelRecords *records, const char *user_root, const char *game, Error *error)
{
    char path[PATH_SIZE];
    disk_resolve(path, user_root, LEVEL_RECORDS_FILE);
    char *text = read_file(path, &records->arena, error);
    if (!text)
        return false;
    int faulty = 0;
    for (int number = 1; *text; number++) {
        char *line = lines_cut(&text);
        if (is_another_games(line, game) || !line[strspn(line, " \t")])
            continue;
        LevelRun run;
        if (!parse_line(line, &run))
            faulty = faulty || *line == '#' ? faulty : number;
        else if (!take_run(records, &run))
            return error_out_of_memory(error);
    }
    return !faulty || error_set(error, ERROR_FORMAT, LEVEL_RECORDS_FILE ": line %d is not a record", faulty);
}

const MapRecords *level_records_find(const LevelRecords *records, const char *map)
{
    static const MapRecords none;
    uint32_t place;
    return name_map_find(&records->places, map, &place) ? &records->maps.items[place] : &none;
}

void level_records_free(LevelRecords *records)
{
    array_free(&records->maps);
    name_map_free(&records->places);
    arena_free(&records->arena);
}

/* Copies every line but those of the run's own game, map and skill, which are gathered in `before`. */
static void copy_other_lines(char *text, const LevelRun *run, LevelRecord *before, Writer *out)
{
    while (*text) {
        const char *line = lines_cut(&text);
        char copy[LINE_SIZE];
        LevelRun old;
        if (!is_another_games(line, run->game) && text_copy(copy, sizeof copy, line) && parse_line(copy, &old) &&
            old.skill == run->skill && text_equal_fold(old.map, run->map)) {
            keep_best(before, &old.result);
        } else {
            writer_put(out, line, strlen(line));
            writer_u8(out, '\n');
        }
    }
}

static bool rewrite(const char *path, char *text, const LevelRun *run, LevelRecord *before, Error *error)
{
    Writer out = {0};
    if (!*text)
        writer_format(&out, HEADING);
    copy_other_lines(text, run, before, &out);
    LevelRecord best = *before;
    keep_best(&best, &run->result);
    writer_format(&out, "%s\t%s\t%d\t%.3f\t%d\t%d\t%d\t%d%s\n", run->game, run->map, run->skill, best.seconds,
                  best.kills.found, best.kills.total, best.secrets.found, best.secrets.total,
                  best.rewound ? REWOUND : "");
    const bool written = out.failed ? error_out_of_memory(error) : disk_write(path, writer_bytes(&out), error);
    writer_free(&out);
    return written;
}

bool level_records_add(const char *user_root, const LevelRun *run, LevelRecord *before, Error *error)
{
    *before = (LevelRecord){0};
    if (!files_name_is_safe(run->game) || !files_name_is_safe(run->map))
        return error_set(error, ERROR_FORMAT, "%s/%s: is not a plain name", run->game, run->map);
    char path[PATH_SIZE];
    Arena arena = {0};
    FILE *lock = disk_lock(user_root);
    disk_resolve(path, user_root, LEVEL_RECORDS_FILE);
    char *text = read_file(path, &arena, error);
    const bool written = text && rewrite(path, text, run, before, error);
    disk_unlock(lock);
    arena_free(&arena);
    return written;
}
