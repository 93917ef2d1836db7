/* The functions of libcurl that Sconce calls. With all that it depends on, the library would add 5 ms to every launch
 * on Linux, so it is loaded at the first download. */
#pragma once

#include "engine/base/error.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

typedef struct {
    CURLcode (*global_init)(long flags);
    void (*free)(void *text);
    CURLU *(*url)(void);
    CURLUcode (*url_set)(CURLU *url, CURLUPart part, const char *text, unsigned flags);
    CURLUcode (*url_get)(CURLU *url, CURLUPart part, char **text, unsigned flags);
    void (*url_cleanup)(CURLU *url);
    CURL *(*easy_init)(void);
    CURLcode (*easy_setopt)(CURL *easy, CURLoption option, ...);
    CURLcode (*easy_getinfo)(CURL *easy, CURLINFO info, ...);
    CURLcode (*easy_pause)(CURL *easy, int directions);
    const char *(*easy_strerror)(CURLcode code);
    void (*easy_cleanup)(CURL *easy);
    CURLM *(*multi_init)(void);
    CURLMcode (*multi_add_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*multi_remove_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*multi_perform)(CURLM *multi, int *running);
    CURLMsg *(*multi_info_read)(CURLM *multi, int *left);
    CURLMcode (*multi_cleanup)(CURLM *multi);
} Libcurl;

/* Loads and starts the library. It stays loaded, since a name look-up may outlive a cancelled request. */
bool libcurl_load(Libcurl *curl, Error *error);
