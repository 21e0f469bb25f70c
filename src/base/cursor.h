/*
 * A bounded reader over bytes in memory. After the first problem every read gives zeros, so a
 * parser reads a whole record and checks once.
 */
#ifndef BASE_CURSOR_H
#define BASE_CURSOR_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t position;
    uint64_t origin;     /* where bytes[0] is in the file */
    const char *problem; /* nullptr while all is well; the position then stays at the problem */
    const char *minor_problem; /* the first problem that parsing could go on from */
    uint64_t minor_problem_offset;
    bool guessing; /* at where a record starts, so that anything unusual stops it */
} Cursor;

/* The problem of a cursor that was asked for more than there is. */
extern const char CURSOR_END_OF_DATA[];

Cursor cursor_over(const void *bytes, size_t size, uint64_t origin);
void cursor_fail(Cursor *cursor, const char *problem);
void cursor_note_problem(Cursor *cursor, const char *minor_problem);
/* For what is true of every real record, but is no reason to refuse one whose place is known. */
void cursor_expect(Cursor *cursor, bool is_usual);
uint64_t cursor_offset(const Cursor *cursor);
size_t cursor_left(const Cursor *cursor);

/* nullptr after a problem. */
const uint8_t *cursor_take(Cursor *cursor, size_t size);

/* Little-endian. */
uint16_t cursor_u16(Cursor *cursor);
uint32_t cursor_u32(Cursor *cursor);

/* In how many places two runs of bytes differ. */
size_t bytes_distance(const void *a, const void *b, size_t size);
bool bytes_are_zero(const uint8_t *bytes, size_t size);

static inline uint16_t little_u16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t little_u32(const uint8_t *bytes)
{
    return little_u16(bytes) | (uint32_t)little_u16(bytes + 2) << 16;
}

static inline GString *append_u16(GString *out, unsigned value)
{
    return g_string_append_len(out, (const char[]){(char)value, (char)(value >> 8)}, 2);
}

static inline GString *append_u32(GString *out, uint32_t value)
{
    return append_u16(append_u16(out, value), value >> 16);
}

static inline uint16_t big_u16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t big_u32(const uint8_t *bytes)
{
    return (uint32_t)big_u16(bytes) << 16 | big_u16(bytes + 2);
}

#endif
