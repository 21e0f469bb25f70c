/* Bytes that several threads can hold at once. */
#ifndef BASE_BLOB_H
#define BASE_BLOB_H

#include "base/error.h"

#include <stdatomic.h>

/* Not GBytes: ThreadSanitizer cannot see the reference counting inside GLib. */
typedef struct Blob {
    atomic_uint references;
    size_t size;
    uint8_t *bytes;
} Blob;

/* Uninitialised. Sizes come from the archive, so a lack of memory is an error, not an abort. */
Blob *blob_new(size_t size, RetroarcError *error);
/* Consumes `text`. */
Blob *blob_from_text(GString *text);
/* A copy, in which the `size` bytes at `offset` give way to all of `middle`. */
Blob *blob_replacing(const Blob *blob, size_t offset, size_t size, const Blob *middle);
bool blobs_equal(const Blob *first, const Blob *second);
void blob_shrink(Blob *blob, size_t size);
Blob *blob_ref(Blob *blob);
void blob_unref(Blob *blob);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blob, blob_unref)

#endif
