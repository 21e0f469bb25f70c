#include "base/blob.h"

static Blob *adopt(void *bytes, size_t size)
{
    Blob *blob = g_new(Blob, 1);
    atomic_init(&blob->references, 1);
    blob->size = size;
    blob->bytes = bytes;
    return blob;
}

Blob *blob_new(size_t size, RetroarcError *error)
{
    void *bytes = g_try_malloc(MAX(size, 1));
    if (bytes == nullptr) {
        error_format(error, ENOMEM, "not enough memory for %zu bytes", size);
        return nullptr;
    }
    return adopt(bytes, size);
}

Blob *blob_from_text(GString *text)
{
    size_t size = text->len;
    Blob *blob = adopt(g_string_free(text, FALSE), size);
    blob_shrink(blob, size);
    return blob;
}

Blob *blob_replacing(const Blob *blob, size_t offset, size_t size, const Blob *middle)
{
    GString *out = g_string_new_len((const char *)blob->bytes, (gssize)offset);
    g_string_append_len(out, (const char *)middle->bytes, (gssize)middle->size);
    g_string_append_len(out, (const char *)blob->bytes + offset + size,
                        (gssize)(blob->size - offset - size));
    return blob_from_text(out);
}

void blob_shrink(Blob *blob, size_t size)
{
    blob->bytes = g_realloc(blob->bytes, MAX(size, 1));
    blob->size = size;
}

Blob *blob_ref(Blob *blob)
{
    atomic_fetch_add(&blob->references, 1);
    return blob;
}

void blob_unref(Blob *blob)
{
    if (blob != nullptr && atomic_fetch_sub(&blob->references, 1) == 1) {
        g_free(blob->bytes);
        g_free(blob);
    }
}

bool blobs_equal(const Blob *first, const Blob *second)
{
    return first->size == second->size && memcmp(first->bytes, second->bytes, first->size) == 0;
}
