#include "base/error.h"

#include <stdarg.h>

void error_format(RetroarcError *error, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
