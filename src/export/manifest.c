#include "export/manifest.h"

#include "export/json.h"

static json_t *entry_json(void *context, size_t index)
{
    const Manifest *manifest = context;
    const Entry *entry = entries_at(manifest->entries, index);
    /* clang-format off */
    return json_pack("{s:s, s:s+, s:I, s:I, s:o*}",
                     "name", entry->name,
                     "path", "raw/", (const char *)manifest->raw_names->pdata[index],
                     "offset", (json_int_t)entry->span.offset,
                     "size", (json_int_t)entry->span.size,
                     "truncated", entry->cut ? json_true() : NULL);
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
    for (size_t i = 0; i < manifest->problems->len; i++)
        if (problems_at(manifest->problems, i)->kind == RETROARC_DAMAGE)
            g_ptr_array_add(damage, (void *)problems_at(manifest->problems, i));
    const JsonList lists[] = {
        {"entries", manifest->entries->len, entry_json, .context = (void *)manifest},
        {"problems", damage->len, problem_json, .context = damage},
    };
    json_t *head =
        json_pack("{s:s, s:s?}", "format", manifest->format, "release", manifest->release);
    return json_write_object(out, head, lists, G_N_ELEMENTS(lists), error);
}
