/* Many pieces of memory that are freed together. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <glib.h>

typedef GPtrArray Arena;

static inline Arena *arena_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

/* Takes `memory`, which is from GLib, and returns it. */
static inline void *arena_keep(Arena *arena, void *memory)
{
    g_ptr_array_add(arena, memory);
    return memory;
}

/* Zeroed. */
static inline void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    return arena_keep(arena, g_malloc0_n(MAX(count, 1), size));
}

static inline void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size, 1);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, g_ptr_array_unref)

#endif
