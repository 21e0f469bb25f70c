#include "io/file_kind.h"

#include <magic.h>

enum { LOOKED_AT = 64 << 10 };

static const char *command_for(const char *media_type)
{
    static const struct {
        const char *command;
        const char *types; /* each without its "application/" */
    } COMMANDS[] = {
        {"7z x", " x-arj x-ima x-7z-compressed zip vnd.ms-cab-compressed x-iso9660-image "
                 "x-lzh-compressed x-tar x-cpio x-ms-compress-szdd x-apple-diskimage gzip x-bzip2 "
                 "x-xz x-compress "},
        {"unar", " x-rar x-arc x-zoo x-ace-compressed x-stuffit mac-binhex40 x-macbinary "},
        {"unshield x", " x-installshield "},
        {"unzstd", " zstd "},
    };
    g_autofree char *word = g_strconcat(
        " ", media_type + strcspn(media_type, "/") + (strchr(media_type, '/') != nullptr), " ",
        nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (strstr(COMMANDS[i].types, word) != nullptr)
            return COMMANDS[i].command;
    return nullptr;
}

static const char *ask(magic_t magic, int flags, const Blob *start)
{
    const char *answer = magic != nullptr && start != nullptr && magic_setflags(magic, flags) == 0
                             ? magic_buffer(magic, start->bytes, start->size)
                             : nullptr;
    return answer != nullptr ? answer : "data";
}

FileKind file_kind_of(const Source *source)
{
    RetroarcError ignored; /* it is then just data */
    g_autoptr(Blob) start =
        source_load(source, source_clip(source, (Span){0, LOOKED_AT}), &ignored);
    magic_t magic = magic_open(MAGIC_NONE);
    magic_load(magic, nullptr);
    FileKind kind = {.command = command_for(ask(magic, MAGIC_MIME_TYPE, start))};
    const char *words = ask(magic, MAGIC_NONE, start);
    /* The rest is detail, except for a floppy, which is described by its boot sector. */
    const bool is_floppy = strstr(words, "FAT (12 bit") != nullptr;
    kind.description = is_floppy           ? g_strdup("a floppy disk's image")
                       : source->size == 0 ? g_strdup("an empty file")
                       : strcmp(words, "data") == 0
                           ? g_strdup("unknown data")
                           : g_strstrip(g_strndup(words, strcspn(words, ",;")));
    kind.command = is_floppy ? "7z x" : kind.command;
    magic_close(magic);
    return kind;
}
