#include "engine/addons/index/release_read.h"

#include "engine/addons/index/plain_text.h"
#include "engine/base/charset.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

enum { LONGEST_LINE = 200, LONGEST_DESCRIPTION = 16384, MOST_URLS = 3 };
static const double most_bytes = 1e12;

typedef struct {
    const cJSON *record;
    const AddonServer *server;
    Arena *arena;
    Release *release;
    bool is_rerelease;
    bool failed; /* memory ran out */
} Reading;

static const char *kept(Reading *reading, const char *text)
{
    reading->failed |= !text;
    return text ? text : "";
}

static const char *line(Reading *reading, const char *text)
{
    return kept(reading, plain_text_line(text, LONGEST_LINE, reading->arena));
}

static const char **new_texts(Reading *reading, size_t count)
{
    const char **items = count ? ARENA_NEW(reading->arena, const char *, count) : NULL;
    reading->failed |= count && !items;
    return items;
}

static Texts one_text(Reading *reading, const char *text)
{
    const char **items = new_texts(reading, *text != '\0');
    if (items)
        items[0] = text;
    return (Texts){items, items != NULL};
}

/* `start` is such as "author=". */
static const char *tag_value(const cJSON *tag, const char *start)
{
    return cJSON_IsString(tag) && tag->valuestring[0] == start[0] && text_starts(tag->valuestring, start)
               ? tag->valuestring + strlen(start)
               : NULL;
}

static Texts read_tags(Reading *reading, const char *start)
{
    const cJSON *first = json_first(reading->record, "tags");
    size_t count = 0;
    for (const cJSON *tag = first; tag; tag = tag->next)
        count += tag_value(tag, start) != NULL;
    const char **items = new_texts(reading, count);
    count = 0;
    for (const cJSON *tag = first; tag && items; tag = tag->next) {
        const char *value = tag_value(tag, start) ? line(reading, tag_value(tag, start)) : "";
        if (*value)
            items[count++] = value;
    }
    return (Texts){items, count};
}

static const char *read_tag(Reading *reading, const char *start)
{
    const Texts values = read_tags(reading, start);
    return values.count ? values.items[0] : "";
}

static void join(Writer *out, Texts texts, const char *between)
{
    for (size_t i = 0; i < texts.count; i++)
        writer_format(out, "%s%s", out->size ? between : "", texts.items[i]);
}

/* Frees `text`. */
static char *keep_written(Reading *reading, Writer *text)
{
    char *copy = arena_copy_text(reading->arena, writer_as_text(text));
    reading->failed |= !copy || text->failed;
    writer_free(text);
    return copy;
}

static void add_url(Reading *reading, const char **urls, const char *link)
{
    Texts *list = &reading->release->urls;
    char url[URL_SIZE];
    if (urls && link && list->count < MOST_URLS && addon_server_resolve(reading->server, link, url)) {
        urls[list->count] = kept(reading, arena_copy_text(reading->arena, url));
        *list = (Texts){urls, list->count + 1};
    }
}

static void set_picture(Reading *reading, const char *link)
{
    char url[URL_SIZE];
    const bool usable = link && addon_server_resolve(reading->server, link, url);
    reading->release->picture_url = usable ? kept(reading, arena_copy_text(reading->arena, url)) : "";
}

/* An address with the hash in it cannot come to mean another file, so it goes first. */
static void read_urls(Reading *reading)
{
    const Release *release = reading->release;
    const char **urls = new_texts(reading, MOST_URLS);
    for (int with_hash = 1; with_hash >= 0; with_hash--)
        for (const cJSON *url = json_first(reading->record, "urls"); url; url = url->next)
            if (cJSON_IsString(url) && (strstr(url->valuestring, release->id) != NULL) == with_hash)
                add_url(reading, urls, url->valuestring);
    char place[URL_SIZE], link[URL_SIZE];
    text_format(place, sizeof place, "by-sha256/%.2s/%s/%s", release->id, release->id, release->file_name);
    /* A record that names no address has its file where all the others are. */
    text_format(link, sizeof link, "/files/%s", place);
    if (!json_first(reading->record, "urls") && !release->is_withdrawn)
        add_url(reading, urls, link);
    path_with_extension(place, sizeof place, place, ".jpg");
    text_format(link, sizeof link, "/files/quaddicted-images/%s", place);
    set_picture(reading, link);
}

static const char *place_in_quake(Reading *reading, const char *path)
{
    return kept(reading, arena_copy_text(reading->arena, path + (text_starts(path, "{base}") ? strlen("{base}") : 0)));
}

static void read_rules(Reading *reading)
{
    const cJSON *install = json_member(reading->record, "install"), *mapping = json_member(install, "extractmapping");
    const char *extract = json_string(install, "extract");
    ArchiveRule *rules = ARENA_NEW(reading->arena, ArchiveRule, (size_t)cJSON_GetArraySize(mapping) + 1);
    size_t count = 0;
    reading->failed |= !rules;
    for (const cJSON *rule = rules && cJSON_IsObject(mapping) ? mapping->child : NULL; rule; rule = rule->next)
        rules[count++] = (ArchiveRule){place_in_quake(reading, rule->string),
                                       cJSON_IsString(rule) ? place_in_quake(reading, rule->valuestring) : NULL};
    if (rules && extract)
        rules[count++] = (ArchiveRule){"/", place_in_quake(reading, extract)};
    reading->release->rules = rules;
    reading->release->rule_count = count;
}

/* Nothing of the command line is run. It only tells the game folder, and which mission pack's status bar is wanted. */
static void read_command_line(Reading *reading)
{
    Release *release = reading->release;
    const char *words = read_tag(reading, "commandline="), *game = strstr(words, "-game ");
    game = game ? game + strlen("-game ") : "";
    for (size_t i = 0; i < release->rule_count && !*game; i++)
        if (text_equal(release->rules[i].from, "/") && release->rules[i].to)
            game = release->rules[i].to + strspn(release->rules[i].to, "/");
    release->game = kept(reading, arena_copy_text_n(reading->arena, game, size_min(strcspn(game, " /"), LONGEST_LINE)));
    release->game = text_equal_fold(release->game, "id1") ? "" : release->game;
    release->hud_pack = strstr(words, "-hipnotic") ? "hipnotic" : strstr(words, "-rogue") ? "rogue" : "";
}

/* Such as "'copper=1.30'". */
static void read_provides(Reading *reading)
{
    const char *text = read_tag(reading, "provides=");
    text += strspn(text, "('\" ");
    const char *version = text + strcspn(text, "='\"");
    reading->release->package = kept(reading, arena_copy_text_n(reading->arena, text, (size_t)(version - text)));
    version += strspn(version, "=");
    reading->release->version = kept(reading, arena_copy_text_n(reading->arena, version, strcspn(version, "'\",)")));
}

static void read_description(Reading *reading)
{
    Writer html = {0};
    const char *description = json_string(reading->record, "description");
    const char *only_note = json_string(reading->record, "notes");
    writer_format(&html, "%s<br>%s", description ? description : "", only_note ? only_note : "");
    for (const cJSON *note = json_first(reading->record, "notes"); note; note = note->next)
        if (cJSON_IsString(note))
            writer_format(&html, "<br>%s", note->valuestring);
    reading->release->description = kept(
        reading, html.failed ? NULL : plain_text_from_html(writer_as_text(&html), LONGEST_DESCRIPTION, reading->arena));
    writer_free(&html);
}

static bool read_quaddicted(Reading *reading)
{
    Release *release = reading->release;
    const char *hash = json_string(reading->record, "sha256");
    release->file_name = read_tag(reading, "filename=");
    if (!hash || strlen(hash) != RELEASE_ID_SIZE - 1 || hash[strspn(hash, "0123456789abcdefABCDEF")] ||
        !*release->file_name)
        return false;
    char id[RELEASE_ID_SIZE];
    for (size_t i = 0; i < sizeof id; i++)
        id[i] = text_lower(hash[i]);
    release->id = line(reading, id);
    release->has_hash = true;
    release->title = read_tag(reading, "title=");
    release->date = read_tag(reading, "release_date=");
    release->bytes = (uint64_t)fmin(fmax(json_number(reading->record, "bytes"), 0), most_bytes);
    release->facets[FACET_KIND] = read_tags(reading, "type=");
    release->facets[FACET_SIZE] = read_tags(reading, "map_size=");
    release->facets[FACET_AUTHOR] = read_tags(reading, "author=");
    release->facets[FACET_THEME] = read_tags(reading, "theme=");
    release->start_maps = read_tags(reading, "startmap=");
    release->depends = read_tags(reading, "depends=");
    release->dependencies = read_tags(reading, "dependency=");
    release->is_patch = text_equal(read_tag(reading, "patch="), "yes");
    release->is_withdrawn = text_equal(read_tag(reading, "nuked="), "yes");
    read_description(reading);
    read_urls(reading);
    read_rules(reading);
    read_command_line(reading);
    read_provides(reading);
    return true;
}

/* The list has all of an add-on's authors in one text. */
static Texts split_authors(Reading *reading, const char *text)
{
    size_t count = 1;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    const char **items = new_texts(reading, count);
    for (count = 0; items && *text; text += strspn(text, ", ")) {
        items[count++] = kept(reading, arena_copy_text_n(reading->arena, text, strcspn(text, ",")));
        text += strcspn(text, ",");
    }
    return (Texts){items, count};
}

/* The list gives no hash, so an add-on is known by its address and size. */
static bool read_rerelease(Reading *reading)
{
    const cJSON *record = reading->record, *description = json_member(record, "description");
    Release *release = reading->release;
    const char *link = json_string(record, "download"), *game = json_string(record, "gamedir");
    if (!link || !game || !*path_leaf(link))
        return false;
    char key[URL_SIZE], id[RELEASE_ID_SIZE];
    uint8_t hash[crypto_hash_sha256_BYTES];
    release->bytes = (uint64_t)fmin(fmax(json_number(record, "size"), 0), most_bytes);
    text_format(key, sizeof key, "%" PRIu64 " %s", release->bytes, link);
    crypto_hash_sha256(hash, (const uint8_t *)key, strlen(key));
    release->id = line(reading, sodium_bin2hex(id, sizeof id, hash, sizeof hash));
    release->file_name = line(reading, path_leaf(link));
    release->title = line(reading, json_string(record, "name"));
    release->date = line(reading, json_string(record, "date"));
    release->game = line(reading, game);
    release->facets[FACET_KIND] = one_text(reading, "mod");
    release->facets[FACET_AUTHOR] =
        split_authors(reading, kept(reading, plain_text_line(json_string(record, "author"), URL_SIZE, reading->arena)));
    const char *words = cJSON_IsString(description) ? description->valuestring : json_string(description, "en");
    release->description = kept(reading, plain_text_from_html(words, LONGEST_DESCRIPTION, reading->arena));
    add_url(reading, new_texts(reading, MOST_URLS), link);
    set_picture(reading, cJSON_GetStringValue(json_first(record, "screenshots")));
    return true;
}

static void derive_texts(Reading *reading)
{
    Release *release = reading->release;
    release->title = *release->title ? release->title : release->file_name;
    release->facets[FACET_YEAR] = one_text(reading, kept(reading, plain_text_line(release->date, 4, reading->arena)));
    release->facets[FACET_SOURCE] = one_text(reading, reading->is_rerelease ? "Re-release" : "Quaddicted");
    Writer text = {0};
    join(&text, release->facets[FACET_AUTHOR], ", ");
    release->authors = kept(reading, keep_written(reading, &text));

    writer_format(&text, "%s %s %s", release->title, release->file_name, release->authors);
    join(&text, release->facets[FACET_THEME], " ");
    join(&text, release->facets[FACET_KIND], " ");
    join(&text, release->facets[FACET_YEAR], " ");
    char folded[URL_SIZE];
    charset_fold(folded, sizeof folded, release->title);
    release->title_length = strlen(folded);
    charset_fold(folded, sizeof folded, writer_as_text(&text));
    release->search_text = kept(reading, text.failed ? NULL : arena_copy_text(reading->arena, folded));
    writer_free(&text);
}

bool release_read(const cJSON *record, const AddonServer *server, Arena *arena, Release *release, Error *error)
{
    Reading reading = {record, server, arena, release, json_member(record, "gamedir") != NULL};
    *release = (Release){.hud_pack = "", .package = "", .version = ""};
    if (!(reading.is_rerelease ? read_rerelease : read_quaddicted)(&reading) && !reading.failed)
        return error_set(error, ERROR_FORMAT, "names no file");
    if (!reading.failed)
        derive_texts(&reading);
    return !reading.failed || error_out_of_memory(error);
}
