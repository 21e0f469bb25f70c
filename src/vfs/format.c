#include "vfs/format.h"

#include "base/names.h"
#include "base/text.h"
#include "io/floppy_file.h"

const Format *format_identify(const Format *const *formats, const Source *source,
                              RetroarcError *error)
{
    Probe probe = {.source = source};
    const bool readable = source_head(source, probe.head, error);
    const bool is_mac_sidecar = memcmp(probe.head, "\0\5\x16\7", 4) == 0;
    /* A bad sector may spare the rest of a file, but a member that fails does so as a whole. */
    const bool may_be_game =
        readable ? !is_mac_sidecar : error->code == EIO && !source->is_compressed;
    for (; *formats != nullptr && may_be_game; formats++)
        if ((*formats)->identify(&probe))
            return *formats;
    if (readable)
        error_format(error, EMEDIUMTYPE, "%s: not a game's file", source->path);
    return nullptr;
}

bool format_suggested_by(const Format *const *formats, const char *file_name)
{
    for (; *formats != nullptr && !name_is_mac_sidecar(file_name); formats++)
        for (const char *const *extension = (*formats)->extensions; *extension != nullptr;
             extension++) {
            g_autofree char *packed = floppy_name_of(*extension);
            if (text_has_extension(file_name, *extension) || text_has_extension(file_name, packed))
                return true;
        }
    return false;
}

char *format_list(const Format *const *formats, const char *separator)
{
    GString *list = g_string_new(nullptr);
    for (; *formats != nullptr; formats++)
        g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "",
                               (*formats)->description);
    return g_string_free(list, FALSE);
}
