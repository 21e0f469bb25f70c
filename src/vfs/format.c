#include "vfs/format.h"

#include "base/text.h"

const Format *format_identify(const Format *const *formats, const Source *source,
                              RetroarcError *error)
{
    Probe probe = {.source = source};
    const bool readable = source_head(source, probe.head, error);
    /* A bad sector may spare the rest of a file, but a member that fails does so as a whole. */
    for (; *formats != NULL && (readable || (error->code == EIO && !source->is_compressed));
         formats++)
        if ((*formats)->identify(&probe))
            return *formats;
    if (readable)
        error_format(error, EMEDIUMTYPE, "%s: not a game's file", source->path);
    return NULL;
}

bool format_suggested_by(const Format *const *formats, const char *file_name)
{
    for (; *formats != NULL; formats++)
        if (text_has_any_extension(file_name, (*formats)->extensions))
            return true;
    return false;
}

char *format_list(const Format *const *formats, const char *separator)
{
    GString *list = g_string_new(NULL);
    for (; *formats != NULL; formats++)
        g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "",
                               (*formats)->description);
    return g_string_free(list, FALSE);
}
