/* Builtins that find entities by number, or by the value of a field. */
#include "engine/base/text.h"
#include "engine/qclib/library.h"

#include <string.h>

enum { STEPS_AN_ENTITY = 4 }; /* for qc_spend */

typedef enum { SAME_TEXT, SAME_NUMBER, SHARED_BITS } Comparison;

typedef struct {
    Comparison comparison;
    uint32_t field;
    QcWord wanted;
    const char *text;
} Search;

/* The field and the value are the arguments from `first` on. */
static Search search_arguments(Qc *qc, uint32_t first, Comparison comparison)
{
    return (Search){comparison, qc_arg_field(qc, first, 1), *qc_parameter(qc, first + 1),
                    comparison == SAME_TEXT ? qc_arg_text(qc, first + 1) : ""};
}

/* The next entity in use, or the world after the last. */
static QcEntity entity_after(const QcLib *lib, QcEntity entity)
{
    while (++entity < lib->qc->entity_count)
        if (!qclib_is_free(lib, entity))
            return entity;
    return 0;
}

static QcEntity next_with_text(const QcLib *lib, const Search *search, QcEntity entity)
{
    /* Neighbours mostly hold the same string, or none. */
    QcString rejected = search->text[0] ? 0 : INT32_MIN;
    while ((entity = entity_after(lib, entity)) != 0) {
        const QcString value = qc_entity(lib->qc, entity)[search->field].string;
        if (value != rejected && text_equal(qc_text(lib->qc, value), search->text))
            break;
        rejected = value;
    }
    return entity;
}

/* Game code also passes entities, whose bits are too small a float for some processors to tell from zero. */
static bool number_matches(const Search *search, QcWord value)
{
    if (search->comparison == SHARED_BITS)
        return (float_to_int(value.number) & float_to_int(search->wanted.number)) != 0;
    return value.bits == search->wanted.bits || (value.bits | search->wanted.bits) << 1 == 0;
}

static QcEntity next_with_number(const QcLib *lib, const Search *search, QcEntity entity)
{
    do
        entity = entity_after(lib, entity);
    while (entity && !number_matches(search, qc_entity(lib->qc, entity)[search->field]));
    return entity;
}

static QcEntity next_match(const QcLib *lib, const Search *search, QcEntity start)
{
    const QcEntity found =
        search->comparison == SAME_TEXT ? next_with_text(lib, search, start) : next_with_number(lib, search, start);
    const size_t steps_each = STEPS_AN_ENTITY + strlen(search->text) / QC_LETTERS_A_STEP;
    qc_spend(lib->qc, steps_each * (size_t)((found ? found : lib->qc->entity_count) - start));
    return found;
}

static void find_next(Qc *qc, const QcLib *lib, Comparison comparison)
{
    const Search search = search_arguments(qc, 1, comparison);
    qc_return_entity(qc, next_match(lib, &search, qc_arg_entity(qc, 0)));
}

/* Links the matches through `chain`, or the field that a third argument names. The last comes first. */
static void find_all(Qc *qc, const QcLib *lib, Comparison comparison)
{
    const Search search = search_arguments(qc, 0, comparison);
    const int link = qc->argument_count > 2 ? (int)qc_arg_field(qc, 2, 1) : qc_field_offset(qc, "chain", PROGS_ENTITY);
    if (link < 0)
        qc_fault(qc, "the program has no field \"chain\"");
    QcEntity head = 0;
    for (QcEntity entity = 0; !qc->faulted && (entity = next_match(lib, &search, entity)) != 0; head = entity) {
        qc_entity(qc, entity)[link].entity = head;
        qc->written[entity] |= qc->argument_count > 2;
    }
    qc_return_entity(qc, head);
}

static void find(Qc *qc, void *lib)
{
    find_next(qc, lib, SAME_TEXT);
}

static void findfloat(Qc *qc, void *lib)
{
    find_next(qc, lib, SAME_NUMBER);
}

static void findflags(Qc *qc, void *lib)
{
    find_next(qc, lib, SHARED_BITS);
}

static void findchain(Qc *qc, void *lib)
{
    find_all(qc, lib, SAME_TEXT);
}

static void findchainfloat(Qc *qc, void *lib)
{
    find_all(qc, lib, SAME_NUMBER);
}

static void findchainflags(Qc *qc, void *lib)
{
    find_all(qc, lib, SHARED_BITS);
}

static void nextent(Qc *qc, void *lib)
{
    const QcEntity start = qc_arg_entity(qc, 0), next = entity_after(lib, start);
    qc_spend(qc, (next ? next : qc->entity_count) - start);
    qc_return_entity(qc, next);
}

static void wasfreed(Qc *qc, void *lib)
{
    qc_return_float(qc, qclib_is_free(lib, qc_arg_entity(qc, 0)));
}

static void edict_num(Qc *qc, void *lib)
{
    qc_return_entity(qc, qc_entity_or_world(qc, (QcEntity)qc_arg_int(qc, 0)));
}

static void num_for_edict(Qc *qc, void *lib)
{
    qc_return_float(qc, (float)qc_arg_entity(qc, 0));
}

static const QcBuiltinSpec builtins[] = {
    {18, "find", find},
    {47, "nextent", nextent},
    {98, "findfloat", findfloat},
    {353, "wasfreed", wasfreed},
    {402, "findchain", findchain},
    {403, "findchainfloat", findchainfloat},
    {449, "findflags", findflags},
    {450, "findchainflags", findchainflags},
    {459, "edict_num", edict_num},
    {512, "num_for_edict", num_for_edict},
    {0, "ftoe", edict_num},
    {0, "etof", num_for_edict},
};

const QcBuiltinTable qclib_entity_search = {"Finding entities", QC_SPECS(builtins),
                                            QC_EXTENSIONS("DP_QC_EDICT_NUM", "DP_QC_FINDCHAIN", "DP_QC_FINDCHAINFLAGS",
                                                          "DP_QC_FINDCHAINFLOAT", "DP_QC_FINDFLAGS",
                                                          "DP_QC_FINDFLOAT")};
