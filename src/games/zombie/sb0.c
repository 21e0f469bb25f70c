#include "games/zombie/sb0.h"

#include "base/charset.h"
#include "base/cursor.h"
#include "base/limits.h"
#include "io/holes.h"

#include <inttypes.h>

enum { TABLE_OFFSET = 11, RECORD_SIZE = 21 };

static const char SIGNATURE[] = "\nSUB0FILE10";
static const char TABLE[] = "(table)";

typedef struct {
    uint8_t name_length;
    uint8_t name[DOS_NAME_SIZE];
    uint8_t offset[4];
    uint8_t size[4];
} Record;

typedef struct {
    GArray *records;
    uint64_t end; /* just past the terminator, if there is one */
    Holes *holes;
} Table;

static_assert(sizeof(Record) == RECORD_SIZE, "records are read straight from the file");

bool sb0_identify(const uint8_t *head, size_t size)
{
    return size >= TABLE_OFFSET && bytes_distance(head, SIGNATURE, TABLE_OFFSET) <= 1;
}

static uint64_t record_offset(size_t index)
{
    return TABLE_OFFSET + (uint64_t)index * RECORD_SIZE;
}

static Span record_span(const Record *record)
{
    return (Span){little_u32(record->offset), little_u32(record->size)};
}

/*
 * Without a terminator the table ends at the first entry's data. One bad offset can point into the
 * table, though, so the search for the terminator goes on for as long as records look real.
 */
static bool read_records(const Source *source, Table *table, Problems *problems,
                         RetroarcError *error)
{
    GArray *records = table->records;
    uint64_t first_data = UINT64_MAX;
    guint before_data = 0;
    for (guint index = 0; record_offset(index + 1) <= source->size; index++) {
        Record record;
        const Span place = {record_offset(index), sizeof record};
        holes_read(table->holes, source, place, (uint8_t *)&record);
        table->end = span_end(place);
        if (holes_touch(table->holes, place))
            record = (Record){};
        if (memcmp(record.name, "------------", DOS_NAME_SIZE) == 0)
            return true;
        Span span = record_span(&record);
        if (record_offset(index + 1) <= first_data) {
            before_data = index + 1;
            if (span.size > 0 && span.offset >= record_offset(index + 1))
                first_data = MIN(first_data, span.offset);
        } else if (record.name_length == 0 || record.name_length > DOS_NAME_SIZE) {
            break;
        }
        if (index == LIMIT_ENTRIES && holes_touch(table->holes, place))
            return FAIL_WITH(error, &table->holes->error);
        if (index == LIMIT_ENTRIES)
            return FAIL(error, EFBIG, "%s: the table has more than the limit of %d entries",
                        source->path, LIMIT_ENTRIES);
        g_array_append_val(records, record);
    }
    g_array_set_size(records, before_data);
    table->end = record_offset(before_data);
    const Span last = {record_offset(MAX(before_data, 1) - 1), RECORD_SIZE};
    problems_add(holes_touch(table->holes, last) ? nullptr : problems, TABLE,
                 record_offset(before_data),
                 "no terminator: the table stops after %u entries, at %s", before_data,
                 record_offset(before_data + 1) > source->size ? "the end of the file"
                                                               : "the first entry's data");
    return true;
}

static char *record_name(const Record *record, size_t index, Charset *charset, Problems *problems)
{
    if (record->name_length <= DOS_NAME_SIZE)
        return charset_decode(charset, record->name, record->name_length);
    char *name =
        charset_decode(charset, record->name, strnlen((const char *)record->name, DOS_NAME_SIZE));
    problems_add(problems, name, record_offset(index), "the name length is %u; at most %d fit",
                 record->name_length, DOS_NAME_SIZE);
    return name;
}

static int compare_by_offset(const void *left, const void *right)
{
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    return (a->span.offset > b->span.offset) - (a->span.offset < b->span.offset);
}

/* Blames the entry that runs on, so that one wrong size is one problem however much it covers. */
static void report_overlaps(const Entries *entries, uint64_t table_end, Problems *problems)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    for (size_t i = 0; i < entries->len; i++) {
        Entry *entry = entries_at(entries, i);
        if (entry->cut || entry->span.size == 0)
            continue;
        if (entry->span.offset < table_end)
            problems_add(problems, entry->name, entry->span.offset, "its bytes overlap the table");
        else
            g_ptr_array_add(placed, entry);
    }
    g_ptr_array_sort(placed, compare_by_offset);
    for (size_t i = 1; i < placed->len; i++) {
        const Entry *entry = placed->pdata[i - 1];
        const Entry *next = placed->pdata[i];
        if (span_end(entry->span) > next->span.offset)
            problems_add(problems, entry->name, entry->span.offset,
                         "its bytes overlap those of %s, from offset %" PRIu64, next->name,
                         next->span.offset);
    }
}

bool sb0_read(const Source *source, Entries *entries, Problems *problems, RetroarcError *error)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(Record));
    g_autoptr(Charset) charset = charset_open("CP437", error);
    g_auto(Holes) holes = {};
    uint8_t signature[TABLE_OFFSET];
    holes_read(&holes, source, (Span){0, sizeof signature}, signature);
    if (holes.spans == nullptr && memcmp(signature, SIGNATURE, sizeof signature) != 0)
        problems_add(problems, TABLE, 0, "its signature is damaged");
    Table table = {records, TABLE_OFFSET, &holes};
    if (charset == nullptr || !read_records(source, &table, problems, error))
        return false;
    for (size_t i = 0; i < records->len; i++) {
        const Record *record = &g_array_index(records, Record, i);
        if (!holes_touch(&holes, (Span){record_offset(i), RECORD_SIZE}))
            entries_add(entries, record_name(record, i, charset, problems), record_span(record),
                        source, problems);
    }
    if (holes.spans != nullptr)
        problems_add_failure(problems, &holes.error);
    report_overlaps(entries, table.end, problems);
    return true;
}

static void place_record(GString *out, size_t index, Span span)
{
    Record *record = (Record *)(out->str + record_offset(index));
    memcpy(record->offset, &(uint32_t){GUINT32_TO_LE((uint32_t)span.offset)},
           sizeof record->offset);
    memcpy(record->size, &(uint32_t){GUINT32_TO_LE((uint32_t)span.size)}, sizeof record->size);
}

static void append_part(GString *out, const Blob *file, uint64_t start, uint64_t end)
{
    g_string_append_len(out, (const char *)file->bytes + start, (gssize)(end - start));
}

/* Writes all that follows the old records, and corrects those. */
static void write_old_entries(GString *out, const Blob *file, const Entries *old,
                              const EditedEntries *entries)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    uint64_t taken = record_offset(old->len);
    for (size_t i = 0; i < old->len; i++)
        if (entries_at(old, i)->span.offset >= taken)
            g_ptr_array_add(placed, entries_at(old, i));
    g_ptr_array_sort(placed, compare_by_offset);
    for (size_t i = 0; i < placed->len; i++) {
        const Entry *entry = placed->pdata[i];
        const size_t index = (size_t)(entry - entries_at(old, 0));
        const Blob *bytes = entry->span.size > 0 ? edited_entry_at(entries, index)->bytes : nullptr;
        /* An empty entry can lie inside the one that was just replaced. */
        place_record(out, index,
                     (Span){MAX(entry->span.offset, taken) + out->len - taken,
                            bytes != nullptr ? bytes->size : entry->span.size});
        if (bytes != nullptr) {
            append_part(out, file, taken, entry->span.offset);
            append_part(out, bytes, 0, bytes->size);
            taken = span_end(entry->span);
        }
    }
    append_part(out, file, taken, file->size);
}

Blob *sb0_write(const Source *source, const Entries *old, const EditedEntries *entries,
                RetroarcError *error)
{
    g_autoptr(Blob) file = source_load(source, source_whole(source), error);
    if (file == nullptr || !source_verify(source, error))
        return nullptr;
    g_autoptr(GString) out = g_string_sized_new(file->size);
    append_part(out, file, 0, record_offset(old->len));
    for (size_t i = old->len; i < entries->len; i++) {
        const GString *name = edited_entry_at(entries, i)->name;
        Record record = {.name_length = (uint8_t)name->len};
        memcpy(record.name, name->str, name->len);
        g_string_append_len(out, (const char *)&record, sizeof record);
    }
    write_old_entries(out, file, old, entries);
    /* A new entry has no place yet, and that of an empty one may be anywhere. */
    for (size_t i = 0; i < entries->len; i++) {
        const Blob *bytes = edited_entry_at(entries, i)->bytes;
        if (bytes != nullptr && (i >= old->len || entries_at(old, i)->span.size == 0)) {
            place_record(out, i, (Span){out->len, bytes->size});
            append_part(out, bytes, 0, bytes->size);
        }
    }
    if (out->len > UINT32_MAX) {
        error_format(error, EFBIG,
                     "the archive would be past the 4 GiB that its table can describe");
        return nullptr;
    }
    return blob_from_text(g_steal_pointer(&out));
}
