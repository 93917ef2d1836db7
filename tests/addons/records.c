#include "tests/addons/records.h"

#include "tests/support/test.h"

#include <string.h>

void records_add(Writer *list, char digit, const char *name, const char *tags, const char *fields)
{
    char hash[65] = "";
    memset(hash, digit, 64);
    const size_t start = list->size;
    writer_format(list, "%s{'sha256':'%s','urls':['/%s.zip'],'tags':['filename=%s.zip'%s]%s}", start ? "," : "[", hash,
                  name, name, tags, fields);
    assert_false(list->failed);
    for (uint8_t *at = list->data + start; at < list->data + list->size; at++)
        *at = *at == '\'' ? '"' : *at == '`' ? '\'' : *at;
}

void records_index(Writer *list, ReleaseIndex *index)
{
    AddonServer servers[MOST_SERVERS];
    Error error;
    size_t records;
    addon_servers_read(MOCK_SERVER, servers);
    writer_format(list, "]");
    assert_ok(release_index_add(index, servers, writer_bytes(list), &records, &error), error);
    assert_true(release_index_finish(index));
    writer_free(list);
}
