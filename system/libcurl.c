#include "system/libcurl.h"

/* clang-format off */
#define FUNCTIONS(X) \
    X(global_init) X(free) X(url) X(url_set) X(url_cleanup) X(easy_init) X(easy_setopt) X(easy_getinfo) \
    X(easy_pause) X(easy_strerror) X(easy_cleanup) X(multi_init) X(multi_add_handle) X(multi_remove_handle) \
    X(multi_perform) X(multi_info_read) X(multi_cleanup)
/* clang-format on */

#ifdef _WIN32
/* The Windows package's libcurl needs only the system's own libraries, so it is linked like any other. */
static bool find_functions(Libcurl *curl, Error *error)
{
#define TAKE(name) curl->name = curl_##name;
    FUNCTIONS(TAKE)
    /* Versions differ in whether its first argument is const. */
    curl->url_get = (CURLUcode(*)(CURLU *, CURLUPart, char **, unsigned))(void (*)(void))curl_url_get;
    return true;
}
#else
#include <dlfcn.h>
#include <string.h>

static bool find_function(void *library, const char *name, void *function, Error *error)
{
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address || error_set(error, ERROR_UNSUPPORTED, "this libcurl is too old: it lacks %s", name);
}

static bool find_functions(Libcurl *curl, Error *error)
{
#ifdef __APPLE__
    static const char *const names[] = {"/usr/lib/libcurl.4.dylib"};
#else
    static const char *const names[] = {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl-nss.so.4"};
#endif
    void *library = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !library; i++)
        library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return error_set(error, ERROR_SYSTEM, "downloads need libcurl, and %s cannot be loaded", names[0]);
#define FIND(name) find_function(library, "curl_" #name, (void *)&curl->name, error) &&
    return FUNCTIONS(FIND) FIND(url_get) true;
}
#endif

bool libcurl_load(Libcurl *curl, Error *error)
{
    return find_functions(curl, error) && (curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ||
                                           error_set(error, ERROR_SYSTEM, "libcurl cannot start"));
}
