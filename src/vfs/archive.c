#include "vfs/archive.h"

#include "base/names.h"
#include "formats/gallery/gallery.h"
#include "formats/json.h"
#include "io/floppy_file.h"
#include "vfs/files.h"
#include "vfs/format.h"

static void unload(Archive *archive)
{
    g_clear_pointer(&archive->state, archive->format->free_state);
    g_clear_pointer(&archive->entries, g_array_unref);
    g_clear_pointer(&archive->raw_names, g_ptr_array_unref);
    g_clear_pointer(&archive->problems, g_array_unref);
}

static void archive_free(void *archive)
{
    unload(archive);
    g_free(archive);
}

static void name_raw_files(Archive *archive)
{
    g_autoptr(Names) names = names_new();
    for (size_t i = 0; i < archive->entries->len; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        g_autofree char *clean = name_clean(entry->name);
        const char *extension = archive->format->raw_extension;
        g_autofree char *wanted = g_strconcat(clean, extension != nullptr ? extension : "",
                                              entry->cut ? ".truncated" : "", nullptr);
        char *claimed = names_claim(names, wanted);
        g_ptr_array_add(archive->raw_names, claimed);
        const bool unsafe = strcmp(clean, entry->name) != 0;
        if (archive->renaming_is_damage && (unsafe || strcmp(claimed, wanted) != 0))
            problems_add(entry_problems(entry, archive->problems), entry->name, entry->span.offset,
                         "the name %s, so it appears as raw/%s",
                         unsafe ? "cannot be a file's" : "repeats", claimed);
    }
}

static bool read_index(Archive *archive, RetroarcError *error)
{
    const Source *source = archive->source;
    archive->entries = entries_new();
    archive->raw_names = g_ptr_array_new_with_free_func(g_free);
    archive->problems = problems_new();
    bool is_read = source_verify(source, error) && archive->format->read_index(archive, error) &&
                   source_verify(source, error);
    archive->index_failure = problems_failure(archive->problems);
    if (archive->index_failure != nullptr && error_is_passing(archive->index_failure))
        is_read = FAIL_WITH(error, archive->index_failure);
    if (!is_read) {
        unload(archive);
        return false;
    }
    name_raw_files(archive);
    return true;
}

bool archive_read_index(Archive *archive, RetroarcError *error)
{
    pthread_mutex_lock(&archive->index_lock);
    if (!archive->has_index)
        archive->has_index = read_index(archive, error);
    const bool has_index = archive->has_index;
    pthread_mutex_unlock(&archive->index_lock);
    return has_index;
}

bool archive_load(Archive *archive, RetroarcError *error)
{
    if (!archive_read_index(archive, error))
        return false;
    pthread_mutex_lock(&archive->load_lock);
    if (!archive->loaded && archive->format->note_what_is_missing != nullptr)
        archive->format->note_what_is_missing(archive);
    archive->loaded = true;
    pthread_mutex_unlock(&archive->load_lock);
    return true;
}

const char *archive_find_palette(Archive *archive, const char *wanted, Palette *palette,
                                 RetroarcError *error)
{
    const Source *source = archive->source;
    const bool has_palettes = archive->format->read_palette != nullptr;
    if (has_palettes && !archive_read_index(archive, error))
        return nullptr;
    error_format(error, ENOENT, "%s: there is no such picture in it", source->path);
    for (size_t i = 0; has_palettes && i < archive->entries->len && error->code == ENOENT; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        const bool is_wanted = wanted != nullptr ? name_is_called(entry->name, wanted)
                                                 : entry->span.size == source->size;
        if (is_wanted && archive->format->read_palette(archive, i, palette, error))
            return source_verify(source, error) ? entry->name : nullptr;
    }
    if (has_palettes && archive->index_failure != nullptr)
        *error = *archive->index_failure;
    return nullptr;
}

Problems *archive_inspect(const Archive *archive)
{
    Problems *problems = problems_new();
    problems_add_all(problems, archive->problems);
    if (archive->format->inspect != nullptr)
        archive->format->inspect(archive, problems);
    return problems;
}

static bool write_manifest(TextJob *job)
{
    const Archive *archive = job->subject;
    RetroarcError *error = job->error;
    g_autoptr(Problems) problems = archive_inspect(archive);
    const RetroarcError *failure = problems_failure(problems);
    if (failure != nullptr)
        return FAIL_WITH(error, failure);
    Manifest manifest = {
        .format = archive->kind,
        .source = job->only_size ? nullptr : archive->source,
        .entries = archive->entries,
        .raw_names = archive->raw_names,
        .problems = problems,
    };
    return (archive->format->describe == nullptr ||
            archive->format->describe(archive, &manifest, error)) &&
           manifest_write(job->out, &manifest, error);
}

static bool fill_raw(FolderBuilder *builder)
{
    const Archive *archive = builder->subject;
    for (size_t i = 0; i < archive->entries->len; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        char *name = g_strdup(archive->raw_names->pdata[i]);
        RetroarcNode *file = nullptr;
        if (entry->unreadable)
            file = builder_add_failure(builder, name, archive->index_failure);
        else if (entry->decompressed != nullptr)
            file = builder_add_source(builder, name, entry->decompressed, builder->origin->access);
        else
            file = builder_add_raw(builder, name, entry->span);
        file->meaning = (Meaning){MEANS_ENTRY, .id = (uint32_t)i};
    }
    return true;
}

static bool write_gallery(TextJob *job)
{
    const Archive *archive = job->subject;
    const Format *format = archive->format;
    g_autoptr(GString) files = g_string_new(format->gallery_lists_files ? "[]" : "");
    if (!format->gallery_lists_files &&
        !gallery_files_write(files, archive->top_folder, LIST_FULL, job->error))
        return false;
    json_t *sounds = json_array();
    for (size_t i = 0; i < archive->entries->len; i++)
        if (entries_at(archive->entries, i)->is_audio)
            json_append(&sounds,
                        json_sprintf("raw/%s", (const char *)archive->raw_names->pdata[i]));
    g_autoptr(Problems) problems = archive_inspect(archive);
    /* clang-format off */
    json_t *about = json_pack("{s:o, s:o, s:s?, s:s?, s:o, s:o*}",
                              "title", json_take_string(gallery_title(archive->top_folder)),
                              "trail", gallery_trail(archive->top_folder),
                              "game", archive->title, "cover", format->cover, "sounds", sounds,
                              "facts", format->gallery_facts != nullptr ? format->gallery_facts(archive) : nullptr);
    /* clang-format on */
    const Gallery gallery = {about, problems, files->str, (const char *)format->gallery_script};
    return gallery_write(job->out, &gallery, job->error);
}

static bool fill_top(FolderBuilder *builder)
{
    Archive *archive = builder->subject;
    if (!archive_load(archive, builder->error))
        return false;
    builder->origin = &archive->inside;
    builder_add_folder_if(builder, archive->entries->len > 0, "raw",
                          (FolderRecipe){fill_raw, archive, 0});
    archive->format->fill(archive, builder);
    builder_add_text(builder, g_strdup(MANIFEST_FILE),
                     (TextRecipe){write_manifest, archive, .has_costly_part = true});
    builder_add_text(builder, g_strdup(GALLERY_FILE),
                     (TextRecipe){write_gallery, archive, .is_long = true});
    return true;
}

Archive *archive_open(Retroarc *tree, Member *member, GameFolder *neighbours, RetroarcError *error)
{
    g_autoptr(Source) expanded = floppy_file_open(member->source, tree->store, error);
    if (expanded == nullptr && error->code != EMEDIUMTYPE && error->code != EIO)
        return nullptr;
    const Source *source = expanded != nullptr ? expanded : member->source;
    const Format *format = format_identify(tree->formats, source, error);
    if (format == nullptr)
        return nullptr;
    tree_keep(tree, g_steal_pointer(&expanded), (GDestroyNotify)source_free);
    Archive *archive = tree_keep(tree, g_new(Archive, 1), archive_free);
    *archive = (Archive){.format = format,
                         .tree = tree,
                         .source = source,
                         .neighbours = neighbours,
                         .top = {tree, source->path, source, .member = member},
                         .inside = {tree, source->path, source, .access = member->access.end},
                         .load_lock = PTHREAD_MUTEX_INITIALIZER,
                         .index_lock = PTHREAD_MUTEX_INITIALIZER};
    return archive;
}

RetroarcNode *archive_new_folder(Archive *archive)
{
    archive->top_folder = node_new_folder(&archive->top, (FolderRecipe){fill_top, archive, 0});
    archive->top_folder->folder->is_sealed = archive->source->outer != nullptr;
    archive->tree->archive_bytes += archive->source->size;
    return archive->top_folder;
}

void archive_rely_on(Archive *archive, Lender lender)
{
    Retroarc *tree = archive->tree;
    const Access whole = access_to_both(origin_access(&archive->top), lender.access);
    archive->top.member = tree_member(tree, *archive->top.member);
    archive->top.member->access.whole = whole;
    archive->inside.access = access_to_both(archive->inside.access, lender.access);
    archive->inside.source =
        tree_keep(tree, source_relying_on(archive->source, lender.archive->source),
                  (GDestroyNotify)source_free);
}

Archive *archive_of(const RetroarcNode *node)
{
    const bool is_top = retroarc_is_folder(node) && node->folder->recipe.fill == fill_top;
    return is_top ? node->folder->recipe.subject : nullptr;
}
