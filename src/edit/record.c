#include "edit/record.h"

#include "edit/job.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { VERSION = 2, KEPT_DIGITS = 32 };

RetroarcRecord *record_new(void)
{
    const RetroarcRecord record = {json_pack("{s:i}", "version", VERSION), g_strdup(""),
                                   g_hash_table_new(nullptr, nullptr)};
    return g_memdup2(&record, sizeof record);
}

void record_free(RetroarcRecord *record)
{
    json_decref(record->json);
    g_hash_table_unref(record->noted);
    g_free(record->prefix);
    g_free(record);
}

RetroarcRecord *retroarc_record_open(const char *folder, RetroarcError *error)
{
    g_autofree char *path = g_build_filename(folder, RETROARC_RECORD_FILE, nullptr);
    g_autoptr(RetroarcRecord) record = record_new();
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&record);
    json_error_t cause;
    json_decref(record->json);
    record->json = json_load_file(path, 0, &cause);
    if (record->json == nullptr)
        error_format(error, EINVAL,
                     "%s: line %d: %s; without this file, every other is compared with the game",
                     path, cause.line, cause.text);
    else if (json_integer_at(record->json, "version") != VERSION)
        error_format(error, EINVAL, "%s: it is not of version %d, so a later retroarc wrote it",
                     path, VERSION);
    else
        return g_steal_pointer(&record);
    return nullptr;
}

RetroarcRecord *record_find(const char *folder, RetroarcError *error)
{
    RetroarcRecord *own = retroarc_record_open(folder, error);
    g_autofree char *whole = realpath(folder, nullptr);
    if (own == nullptr || whole == nullptr || json_object_size(own->json) > 1)
        return own;
    for (size_t end = strlen(whole); end-- > 1;) {
        RetroarcError ignored; /* it may have nothing to do with this folder */
        g_autofree char *above = g_strndup(whole, end);
        g_autoptr(RetroarcRecord) outer =
            whole[end] == '/' ? retroarc_record_open(above, &ignored) : nullptr;
        if (outer != nullptr && record_get(outer, RECORD_SOURCES, whole + end + 1) != nullptr) {
            record_free(own);
            g_free(outer->prefix);
            outer->prefix = g_strdup(whole + end + 1);
            return g_steal_pointer(&outer);
        }
    }
    return own;
}

const json_t *record_get(const RetroarcRecord *record, const char *part, const char *path)
{
    g_autofree char *key = g_build_filename(record->prefix, path, nullptr);
    return json_object_get(json_object_get(record->json, part), key);
}

void record_set(RetroarcRecord *record, const char *part, const char *path, json_t *value)
{
    if (!json_is_object(json_object_get(record->json, part)))
        json_object_set_new(record->json, part, json_object());
    json_object_set_new(json_object_get(record->json, part), path, value);
}

void record_set_digest(RetroarcRecord *record, const char *part, const char *path,
                       const Source *file)
{
    RetroarcError ignored; /* the record then says nothing of it */
    Digest digest;
    if (source_digest(file, &digest, &ignored))
        record_set(record, part, path, json_stringn(digest.text, KEPT_DIGITS));
}

bool record_has_digest(const RetroarcRecord *record, const char *part, const char *path,
                       const Digest *digest)
{
    const char *noted = json_string_value(record_get(record, part, path));
    return noted != nullptr && strncmp(noted, digest->text, KEPT_DIGITS) == 0;
}

/*
 * Goes through a record's members, and those of the objects in it. Each has a checksum of its key
 * and value. With `noted` nullptr, these are appended to `out`; otherwise the members that have one
 * of `noted` are removed.
 */
static void visit_members(json_t *row, uint32_t seed, GString *out, const char *noted)
{
    for (void *each = json_object_iter(row); each != nullptr;) {
        const char *key = json_object_iter_key(each);
        json_t *value = json_object_iter_value(each);
        each = json_object_iter_next(row, each);
        const uint32_t of_key = libdeflate_crc32(seed, key, strlen(key) + 1);
        if (json_is_object(value)) {
            visit_members(value, of_key, out, noted);
            continue;
        }
        g_autofree char *text = json_dumps(value, JSON_SORT_KEYS | JSON_ENCODE_ANY);
        char digest[sizeof "12345678 "];
        g_snprintf(digest, sizeof digest, "%08x ", libdeflate_crc32(of_key, text, strlen(text)));
        if (noted == nullptr)
            g_string_append(out, digest);
        else if (strstr(noted, digest) != nullptr && (seed != 0 || strcmp(key, "id") != 0))
            json_object_del(row, key);
    }
}

static json_t *table_digests(RetroarcNode *file)
{
    RetroarcError ignored; /* each record is then compared with the game */
    g_autoptr(Blob) text = job_read(file, &ignored);
    g_autoptr(json_t) table = text != nullptr ? json_from_file(text, &ignored) : nullptr;
    json_t *digests = json_array();
    for (size_t i = 0; i < json_array_size(table); i++) {
        g_autoptr(GString) members = g_string_new(nullptr);
        visit_members(json_array_get(table, i), 0, members, nullptr);
        json_append(&digests, json_string(members->str));
    }
    return digests;
}

void record_drop_unchanged_members(const json_t *digests, json_t *table)
{
    for (size_t i = 0; i < json_array_size(table); i++) {
        json_t *row = json_array_get(table, i);
        const char *noted =
            json_string_value(json_array_get(digests, (size_t)json_integer_at(row, "id")));
        if (noted != nullptr)
            visit_members(row, 0, nullptr, noted);
    }
}

void retroarc_record_add(RetroarcRecord *record, const char *path, RetroarcNode *file,
                         const char *sha256)
{
    record_set(record, RECORD_COPIES, path, json_stringn(sha256, KEPT_DIGITS));
    if (file->meaning.kind == MEANS_TABLE)
        record_set(record, RECORD_PARTS, path, table_digests(file));
    if (file->meaning.kind == MEANS_SHEET || file->meaning.kind == MEANS_TILESET)
        record_set(record, RECORD_PARTS, path, sheet_digests(file_picture(file)->subject));
    const char *rest = path;
    Archive *archive = archive_of(job_descend(file->origin->tree, &rest));
    if (archive != nullptr && g_hash_table_add(record->noted, archive)) {
        g_autofree char *folder = job_path_before(path, rest);
        record_set_digest(record, RECORD_SOURCES, folder, archive->source);
    }
}

RetroarcSlice retroarc_record_close(RetroarcRecord *record)
{
    g_autofree char *text = json_dumps(record->json, JSON_SORT_KEYS | JSON_INDENT(1));
    Blob *file = blob_from_text(g_string_append_c(g_string_new(text), '\n'));
    record_free(record);
    return (RetroarcSlice){file->bytes, file->size, file};
}
