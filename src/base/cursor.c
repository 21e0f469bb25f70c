#include "base/cursor.h"

const char CURSOR_END_OF_DATA[] = "the data ends in the middle of a record";

Cursor cursor_over(const void *bytes, size_t size, uint64_t origin)
{
    return (Cursor){.bytes = bytes, .size = size, .origin = origin};
}

void cursor_fail(Cursor *cursor, const char *problem)
{
    if (cursor->problem == nullptr)
        cursor->problem = problem;
}

void cursor_expect(Cursor *cursor, bool is_usual)
{
    if (cursor->guessing && !is_usual)
        cursor_fail(cursor, "no record starts here");
}

void cursor_note_problem(Cursor *cursor, const char *minor_problem)
{
    cursor_expect(cursor, false);
    if (cursor->minor_problem == nullptr && cursor->problem == nullptr) {
        cursor->minor_problem = minor_problem;
        cursor->minor_problem_offset = cursor_offset(cursor);
    }
}

uint64_t cursor_offset(const Cursor *cursor)
{
    return cursor->origin + cursor->position;
}

size_t cursor_left(const Cursor *cursor)
{
    return cursor->size - cursor->position;
}

const uint8_t *cursor_take(Cursor *cursor, size_t size)
{
    if (size > cursor_left(cursor))
        cursor_fail(cursor, CURSOR_END_OF_DATA);
    if (cursor->problem != nullptr)
        return nullptr;
    cursor->position += size;
    return cursor->bytes + cursor->position - size;
}

uint16_t cursor_u16(Cursor *cursor)
{
    const uint8_t *bytes = cursor_take(cursor, 2);
    return bytes != nullptr ? little_u16(bytes) : 0;
}

uint32_t cursor_u32(Cursor *cursor)
{
    const uint8_t *bytes = cursor_take(cursor, 4);
    return bytes != nullptr ? little_u32(bytes) : 0;
}

size_t bytes_distance(const void *a, const void *b, size_t size)
{
    size_t different = 0;
    for (size_t i = 0; i < size; i++)
        different += ((const uint8_t *)a)[i] != ((const uint8_t *)b)[i];
    return different;
}

bool bytes_are_zero(const uint8_t *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}
