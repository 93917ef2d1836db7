#include "engine/addons/install/plan.h"

#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/files/disk.h"

#include <string.h>

#define AROUND_TERMS "()'\", "

/* Plans are made between two frames, and a real one takes under a hundred. */
enum { MOST_COMPARISONS = 50000 };

/* These are sold, so no catalogue has them. */
static const struct {
    const char *folder, *title;
} sold_games[] = {
    {"hipnotic", "the mission pack Scourge of Armagon"},
    {"rogue", "the mission pack Dissolution of Eternity"},
    {"mg1", "the episode Dimension of the Machine"},
    {"malice", "the game Malice"},
};

typedef struct {
    const ReleaseIndex *index;
    const Installed *installed;
    const SearchPath *search;
    Plan *plan;
    Error *error;
    int depth, comparisons;
} Planner;

static bool add_release(Planner *planner, const Release *release);

static const char *sold_title(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(sold_games); i++)
        if (text_equal_fold(folder, sold_games[i].folder))
            return sold_games[i].title;
    return NULL;
}

/* A folder of that name may hold only saves or maps. */
static bool owns_game(const SearchPath *search, const char *game)
{
    char folder[PATH_SIZE], file[PATH_SIZE];
    for (size_t i = 0; i < search->root_count + (search->user_root != NULL); i++)
        if (disk_resolve(folder, i < search->root_count ? search->roots[i] : search->user_root, game) &&
            (disk_resolve(file, folder, "pak0.pak") || disk_resolve(file, folder, "progs.dat")))
            return true;
    return false;
}

static bool bases_have(const char *bases, const char *folder)
{
    for (; *bases; bases += strspn(bases, BASE_SEPARATOR)) {
        const size_t length = strcspn(bases, BASE_SEPARATOR);
        if (length == strlen(folder) && text_starts_fold(bases, folder))
            return true;
        bases += length;
    }
    return false;
}

static void add_base(PlanStep *step, const char *folder)
{
    if (!bases_have(step->bases, folder)) {
        text_append(step->bases, sizeof step->bases, *step->bases ? BASE_SEPARATOR : "");
        text_append(step->bases, sizeof step->bases, folder);
    }
}

static bool need_sold_game(const Planner *planner, PlanStep *step, const char *game)
{
    add_base(step, game);
    step->borrows_game |= text_equal_fold(game, step->release->game);
    return owns_game(planner->search, game) ||
           error_set(planner->error, ERROR_MISSING, "%s needs %s, which is sold apart. Put its folder, %s, beside id1",
                     step->release->title, sold_title(game), game);
}

static bool need_release(Planner *planner, PlanStep *step, const Release *needed, const char *asked_for)
{
    if (planner->comparisons > MOST_COMPARISONS)
        return error_set(planner->error, ERROR_LIMIT, "%s needs more than the limit of %d comparisons of versions",
                         step->release->title, MOST_COMPARISONS);
    if (!needed)
        return error_set(planner->error, ERROR_MISSING, "%s needs %s, which the catalogue does not have",
                         step->release->title, asked_for);
    const char *folder = installed_folder(planner->installed, needed);
    if (folder)
        add_base(step, folder);
    step->borrows_game |= text_equal_fold(needed->game, step->release->game);
    return add_release(planner, needed);
}

/* One term of such as "('quoth>=2.0', 'quoth<2.2')". */
typedef struct {
    char package[NAME_SIZE], relation[4], version[NAME_SIZE];
} Term;

static bool next_term(const char **text, Term *term)
{
    const char *at = *text + strspn(*text, AROUND_TERMS);
    const size_t name = strcspn(at, AROUND_TERMS "<>=!");
    text_format(term->package, NAME_SIZE, "%.*s", (int)name, at);
    const char *relation = at + name + strspn(at + name, " "), *version = relation + strspn(relation, "<>=! ");
    text_format(term->relation, sizeof term->relation, "%.*s", (int)(version - relation), relation);
    const size_t length = *term->relation ? strcspn(version, AROUND_TERMS) : 0;
    text_format(term->version, NAME_SIZE, "%.*s", (int)length, version);
    *text = version + length;
    return *at != '\0';
}

static bool meets_terms(Planner *planner, const Release *candidate, const char *terms)
{
    for (Term term; next_term(&terms, &term); planner->comparisons++) {
        const int order = release_compare_versions(candidate->version, term.version);
        const bool holds = term.relation[0] == '!' ? order != 0
                                                   : strchr(term.relation, order < 0   ? '<'
                                                                           : order > 0 ? '>'
                                                                                       : '=') != NULL;
        if (*term.relation && text_equal_fold(term.package, candidate->package) && !holds)
            return false;
    }
    return true;
}

/* What the release already lies on comes first, so that its saves keep their game code. */
static int preference(const Planner *planner, const Release *release, const Release *candidate)
{
    const InstalledRelease *own = installed_find(planner->installed, release);
    const char *folder = installed_folder(planner->installed, candidate);
    if (folder)
        return own && bases_have(own->bases, folder) ? 3 : 2;
    return !candidate->is_withdrawn && candidate->urls.count;
}

static const Release *choose_version(Planner *planner, const Release *release, const char *package, const char *terms)
{
    const Release *best = NULL;
    for (const Release *next = release_index_versions(planner->index, package); next; next = next->next_version) {
        if (++planner->comparisons > MOST_COMPARISONS)
            break;
        /* A patch goes on an earlier version of its own package. */
        if (!meets_terms(planner, next, terms) || (text_equal_fold(package, release->package) &&
                                                   release_compare_versions(next->version, release->version) >= 0))
            continue;
        int order = best ? preference(planner, release, next) - preference(planner, release, best) : 1;
        order = order ? order : release_compare_versions(next->version, best->version);
        if (order > 0 || (order == 0 && !next->is_patch))
            best = next;
    }
    return best;
}

static bool need_terms(Planner *planner, PlanStep *step, const char *terms)
{
    bool met = true;
    const char *rest = terms;
    for (Term term; met && next_term(&rest, &term);) {
        char asked_for[3 * NAME_SIZE];
        text_format(asked_for, sizeof asked_for, "%s%s%s", term.package, term.relation, term.version);
        const Release *needed = choose_version(planner, step->release, term.package, terms);
        if (!needed && !*term.relation)
            needed = release_index_find(planner->index, term.package);
        met = !needed && sold_title(term.package) ? need_sold_game(planner, step, term.package)
                                                  : need_release(planner, step, needed, asked_for);
    }
    return met;
}

/* Some records say what they need only by being a patch, or by the folder that they go in. */
static bool need_what_is_implied(Planner *planner, PlanStep *step)
{
    const Release *release = step->release, *owner = release_index_owner(planner->index, release->game);
    if (sold_title(release->game))
        return need_sold_game(planner, step, release->game);
    if (release->is_patch && *release->package)
        return need_terms(planner, step, release->package);
    if (owner && !*release->package && !texts_have(release->facets[FACET_KIND], "mod"))
        return need_terms(planner, step, owner->package);
    step->borrows_game = owner && !*release->package;
    /* With a mod of its own, the flag may be there only for the status bar. Quoth has that by its name. */
    if (*release->hud_pack && !*release->game)
        return need_sold_game(planner, step, release->hud_pack);
    if (*release->hud_pack && !text_equal_fold(release->game, "quoth"))
        add_base(step, release->hud_pack);
    return true;
}

/* `depends` has versions, and so overrides the older `dependency`, but that alone names mission packs. */
static bool add_needs(Planner *planner, PlanStep *step)
{
    const Release *release = step->release;
    bool met = true;
    for (size_t i = 0; met && i < release->dependencies.count; i++) {
        const char *name = release->dependencies.items[i];
        const Release *needed = release_index_find(planner->index, name);
        if (sold_title(name))
            met = need_sold_game(planner, step, name);
        else if (!release->depends.count)
            met = need_release(planner, step, needed ? needed : choose_version(planner, release, name, ""), name);
    }
    for (size_t i = 0; met && i < release->depends.count; i++)
        met = need_terms(planner, step, release->depends.items[i]);
    return met && (release->dependencies.count || release->depends.count || need_what_is_implied(planner, step));
}

static bool add_release(Planner *planner, const Release *release)
{
    Plan *plan = planner->plan;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->steps[i].release == release)
            return true;
    if (!release->urls.count && !installed_folder(planner->installed, release))
        return error_set(planner->error, ERROR_MISSING, "the catalogue has no address that can be used for %s",
                         release->file_name);
    PlanStep step = {release};
    const bool has_room = plan->count + (size_t)++planner->depth <= PLAN_MOST_STEPS;
    if (has_room && !add_needs(planner, &step))
        return false;
    if (!has_room || plan->count == PLAN_MOST_STEPS)
        return error_set(planner->error, ERROR_LIMIT, "%s needs itself, or is one of more than %d that need each other",
                         release->title, PLAN_MOST_STEPS);
    planner->depth--;
    plan->steps[plan->count++] = step;
    return true;
}

bool plan_make(const ReleaseIndex *index, const Installed *installed, const SearchPath *search, const Release *release,
               Plan *plan, Error *error)
{
    plan->count = 0;
    return add_release(&(Planner){index, installed, search, plan, error}, release);
}
