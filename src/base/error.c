#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>

void error_format(RetroarcError *error, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

const RetroarcError *error_keep(const RetroarcError *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *by_message;
    pthread_mutex_lock(&lock);
    if (by_message == nullptr)
        by_message = g_hash_table_new(g_str_hash, g_str_equal);
    RetroarcError *kept = g_hash_table_lookup(by_message, error->message);
    if (kept == nullptr) {
        kept = g_memdup2(error, sizeof *error);
        g_hash_table_insert(by_message, kept->message, kept);
    }
    pthread_mutex_unlock(&lock);
    return kept;
}
