#include "edit/splices.h"

static void clear_splice(void *splice)
{
    g_string_free(((Splice *)splice)->bytes, TRUE);
}

Splices *splices_new(void)
{
    Splices *splices = g_array_new(FALSE, FALSE, sizeof(Splice));
    g_array_set_clear_func(splices, clear_splice);
    return splices;
}

static const Splice *splice_at(const Splices *splices, size_t index)
{
    return &g_array_index(splices, Splice, index);
}

/* The place of the first splice that starts at `offset` or later. */
static guint first_from(const Splices *splices, uint64_t offset)
{
    guint low = 0;
    for (guint high = splices->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (splice_at(splices, middle)->span.offset >= offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const char *splices_add(Splices *splices, Splice splice)
{
    guint place = first_from(splices, splice.span.offset);
    while (place < splices->len && span_end(splice_at(splices, place)->span) == splice.span.offset)
        place++;
    for (guint i = MAX(place, 1) - 1; i <= place && i < splices->len; i++) {
        const Splice *other = splice_at(splices, i);
        if (other->span.offset >= span_end(splice.span) ||
            splice.span.offset >= span_end(other->span))
            continue;
        const bool agrees = other->span.offset == splice.span.offset &&
                            other->span.size == splice.span.size &&
                            g_string_equal(other->bytes, splice.bytes);
        clear_splice(&splice);
        return agrees ? NULL : other->author;
    }
    g_array_insert_val(splices, place, splice);
    return NULL;
}

int64_t splices_growth(const Splices *splices, Span span)
{
    int64_t growth = 0;
    for (guint i = first_from(splices, span.offset);
         i < splices->len && splice_at(splices, i)->span.offset < span_end(span); i++)
        growth +=
            (int64_t)splice_at(splices, i)->bytes->len - (int64_t)splice_at(splices, i)->span.size;
    return growth;
}

Blob *splices_apply(const Splices *splices, const Source *original, RetroarcError *error)
{
    const int64_t growth = splices_growth(splices, (Span){0, original->size + 1});
    g_autoptr(Blob) result = blob_new((size_t)((int64_t)original->size + growth), error);
    uint64_t taken = 0;
    size_t filled = 0;
    for (size_t i = 0; result != NULL && i <= splices->len; i++) {
        const Splice *splice = i < splices->len ? splice_at(splices, i) : NULL;
        const size_t kept = (splice != NULL ? splice->span.offset : original->size) - taken;
        if (!source_read(original, taken, result->bytes + filled, kept, error))
            return NULL;
        if (splice == NULL)
            break;
        memcpy(result->bytes + filled + kept, splice->bytes->str, splice->bytes->len);
        filled += kept + splice->bytes->len;
        taken = span_end(splice->span);
    }
    return result != NULL && source_verify(original, error) ? g_steal_pointer(&result) : NULL;
}
