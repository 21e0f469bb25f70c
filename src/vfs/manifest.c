/* manifest.json: an archive's entries, checksum and problems. */
#include "vfs/format.h"

#include "formats/json.h"

static json_t *entry_json(void *context, size_t index)
{
    const Manifest *manifest = context;
    const Entry *entry = entries_at(manifest->entries, index);
    /* clang-format off */
    return json_pack("{s:s, s:s+, s:I, s:I, s:o*, s:o*}",
                     "name", entry->name,
                     "path", "raw/", (const char *)manifest->raw_names->pdata[index],
                     "offset", (json_int_t)entry->span.offset,
                     "size", (json_int_t)(entry->decompressed != nullptr ? entry->decompressed->size : entry->span.size),
                     "packed_size", entry->decompressed != nullptr ? json_integer((json_int_t)entry->span.size) : nullptr,
                     "truncated", entry->cut ? json_true() : nullptr);
    /* clang-format on */
}

static json_t *problem_json(void *problems, size_t index)
{
    const Problem *problem = ((const GPtrArray *)problems)->pdata[index];
    return json_pack("{s:s, s:I, s:s}", "entry", problem->entry, "offset",
                     (json_int_t)problem->offset, "message", problem->message);
}

bool manifest_write(GString *out, const Manifest *manifest, RetroarcError *error)
{
    g_autoptr(GPtrArray) damage = g_ptr_array_new();
    Digest sha256 = {""};
    memset(sha256.text, '0', sizeof sha256.text - 1);
    if (manifest->source != nullptr && !source_digest(manifest->source, &sha256, error))
        return false;
    json_t *notes = json_array();
    for (size_t i = 0; i < manifest->problems->len; i++) {
        const Problem *problem = problems_at(manifest->problems, i);
        if (problem->kind == RETROARC_NOTE)
            json_append(&notes, json_string(problem->message));
        else
            g_ptr_array_add(damage, (void *)problem);
    }
    const JsonList lists[] = {
        {"entries", manifest->entries->len, entry_json, .context = (void *)manifest},
        {"problems", damage->len, problem_json, .context = damage},
    };
    json_t *data_file = manifest->data_file != nullptr
                            ? json_take_string(g_utf8_make_valid(manifest->data_file, -1))
                            : nullptr;
    /* clang-format off */
    json_t *head = json_pack("{s:s, s:s?, s:s*, s:s*, s:o*, s:s, s:o}",
                             "format", manifest->format, "release", manifest->release,
                             "encoding", manifest->encoding,
                             "encoding_reason", manifest->encoding_reason,
                             "data_file", data_file,
                             "sha256", sha256.text, "notes", notes);
    /* clang-format on */
    return json_write_object(out, head, lists, G_N_ELEMENTS(lists), error);
}
