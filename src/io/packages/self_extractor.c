/*
 * A self-extracting zip is a program with a zip after it. libarchive finds that by the directory at
 * the very end, which an unfinished download lacks.
 */
#include "io/packages/package.h"

#include "base/cursor.h"

#define SIGNATURE "PK\3\4"

enum {
    LARGEST_PROGRAM = 512 << 10,
    /* In a member's header. */
    VERSION_FIELD = 4,
    METHOD_FIELD = 8,
    NAME_SIZE_FIELD = 26,
    HEADER_SIZE = 30,
    HIGHEST_VERSION = 63,
    HIGHEST_METHOD = 99,
};

/* The program has the signature too, since it looks for it. */
static bool is_member(const uint8_t *header, size_t size)
{
    const size_t name_size = size >= HEADER_SIZE ? little_u16(header + NAME_SIZE_FIELD) : 0;
    bool is_plausible = name_size > 0 && HEADER_SIZE + name_size <= size &&
                        header[VERSION_FIELD] <= HIGHEST_VERSION &&
                        little_u16(header + METHOD_FIELD) <= HIGHEST_METHOD;
    for (size_t i = 0; is_plausible && i < name_size; i++)
        is_plausible = header[HEADER_SIZE + i] >= ' ';
    return is_plausible;
}

Source *self_extractor_find_zip(const Source *program)
{
    RetroarcError ignored; /* it then stays a file, which fails when it is read */
    g_autoptr(Blob) start =
        source_load(program, source_clip(program, (Span){0, LARGEST_PROGRAM}), &ignored);
    for (size_t at = 0; start != NULL && at < start->size; at++) {
        const uint8_t *found =
            memmem(start->bytes + at, start->size - at, SIGNATURE, strlen(SIGNATURE));
        if (found == NULL)
            break;
        at = (size_t)(found - start->bytes);
        if (is_member(found, start->size - at))
            return source_slice(program, (Span){at, program->size - at}, program->path,
                                program->name);
    }
    return NULL;
}
