/* One release in the add-on library: a zip or a PAK, and what its catalogue says of it. */
#pragma once

#include "engine/catalog/downloads/known_download.h"

typedef struct {
    const char *const *items;
    size_t count;
} Texts;

/* What the library can be filtered by. */
typedef enum { FACET_KIND, FACET_SIZE, FACET_YEAR, FACET_AUTHOR, FACET_THEME, FACET_SOURCE, FACET_COUNT } Facet;

/* No text is NULL. All are well-formed UTF-8, and only `description` has a control character, the newline. */
typedef struct Release {
    const char *id; /* 64 hexadecimal digits: its SHA-256, if `has_hash` */
    bool has_hash;
    const char *file_name, *title, *authors, *date, *description;
    const char *search_text; /* as charset_fold leaves it, with the title first */
    size_t title_length;     /* there */
    Texts facets[FACET_COUNT];
    uint64_t bytes;
    Texts urls; /* the best first; each is one that may be contacted */
    const char *picture_url;

    const ArchiveRule *rules;
    size_t rule_count;
    const char *game; /* the folder that the archive starts it in; "" for id1, or if it does not say */
    Texts start_maps;
    bool is_base_game;

    Texts depends;                 /* each a SHA-256, or versions such as "('ad>=1.70')" */
    Texts dependencies;            /* zips' names without the extension, and mission packs */
    const char *hud_pack;          /* the mission pack that its command line has a flag for, or "" */
    const char *package, *version; /* what it provides, or "" */
    bool is_patch, is_withdrawn;
    const struct Release *next_version; /* the next in the list of those that provide `package`, in no order */
} Release;

bool texts_have(Texts texts, const char *text);
/* Compares such as "1.9" and "1.10" number by number. */
int release_compare_versions(const char *a, const char *b);
/* The whole free game that is offered to a player who has none. */
const Release *release_librequake(void);
