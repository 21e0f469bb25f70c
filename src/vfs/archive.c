#include "vfs/archive.h"

#include "export/manifest.h"
#include "io/foreign.h"
#include "vfs/gallery_page.h"
#include "vfs/layouts.h"
#include "vfs/names.h"
#include "vfs/tree.h"

/* SPR comes last: it has no signature, only an extension. */
static const Layout *const LAYOUTS[] = {&SB0_LAYOUT, &ADVENTURE_LAYOUT, &LONE_HSI_LAYOUT,
                                        &LONE_SPR_LAYOUT};

static const Layout *identify(const Source *source, RetroarcError *error)
{
    uint8_t head[16];
    const bool readable = source_peek(source, source_whole(source), head, sizeof head, error);
    size_t size = MIN(sizeof head, source->size);
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++)
        if (LAYOUTS[i]->identify(source, head, size))
            return LAYOUTS[i];
    if (!readable)
        return NULL;
    g_autofree char *found = foreign_describe(head, size);
    error_format(error, EMEDIUMTYPE, "%s: found %s; supported are " SUPPORTED_FORMATS, source->path,
                 found);
    return NULL;
}

Archive *archive_probe(Retroarc *tree, Source *source, RouteAccess access, RetroarcError *error)
{
    const Layout *layout = identify(source, error);
    if (layout == NULL) {
        source_close(source);
        return NULL;
    }
    Archive *archive = g_new0(Archive, 1);
    archive->layout = layout;
    archive->top = (Origin){tree, source, access.whole};
    archive->inside = (Origin){tree, source, access.end};
    pthread_mutex_init(&archive->lock, NULL);
    return archive;
}

static void unload(Archive *archive)
{
    g_clear_pointer(&archive->state, archive->layout->free_state);
    g_clear_pointer(&archive->entries, g_array_unref);
    g_clear_pointer(&archive->raw_names, g_ptr_array_unref);
    g_clear_pointer(&archive->problems, g_array_unref);
}

void archive_free(void *pointer)
{
    Archive *archive = pointer;
    unload(archive);
    source_close(archive->inside.source);
    pthread_mutex_destroy(&archive->lock);
    g_free(archive);
}

static void name_raw_files(Archive *archive)
{
    g_autoptr(Names) names = names_new();
    for (size_t i = 0; i < archive->entries->len; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        g_autofree char *clean = name_clean(entry->name);
        const char *extension = archive->layout->raw_extension;
        g_autofree char *wanted = g_strconcat(clean, extension != NULL ? extension : "",
                                              entry->cut ? ".truncated" : "", NULL);
        char *claimed = names_claim(names, wanted);
        g_ptr_array_add(archive->raw_names, claimed);
        const bool unsafe = strcmp(clean, entry->name) != 0;
        if (archive->layout->renaming_is_damage && (unsafe || strcmp(claimed, wanted) != 0))
            problems_add(entry_problems(entry, archive->problems), entry->name, entry->span.offset,
                         "the name %s, so it appears as raw/%s",
                         unsafe ? "cannot be a file's" : "repeats", claimed);
    }
}

static bool load(Archive *archive, RetroarcError *error)
{
    Source *source = archive->inside.source;
    archive->entries = entries_new();
    archive->raw_names = g_ptr_array_new_with_free_func(g_free);
    archive->problems = problems_new();
    if (!source_resume(source, error) || !archive->layout->load(archive, error) ||
        !source_verify(source, error)) {
        unload(archive);
        return false;
    }
    name_raw_files(archive);
    return true;
}

bool archive_load(Archive *archive, RetroarcError *error)
{
    pthread_mutex_lock(&archive->lock);
    if (!archive->loaded)
        archive->loaded = load(archive, error);
    bool loaded = archive->loaded;
    pthread_mutex_unlock(&archive->lock);
    return loaded;
}

Problems *archive_inspect(const Archive *archive)
{
    Problems *problems = problems_new();
    problems_add_all(problems, archive->problems);
    if (archive->layout->inspect != NULL)
        archive->layout->inspect(archive, problems);
    return problems;
}

static bool write_manifest(GString *out, const void *subject, G_GNUC_UNUSED uint32_t item,
                           RetroarcError *error)
{
    const Archive *archive = subject;
    g_autoptr(Problems) problems = archive_inspect(archive);
    const Problem *failure = problems_find(problems, RETROARC_READ_FAILURE);
    if (failure != NULL)
        return FAIL(error, EIO, "%s", failure->message);
    Manifest manifest = {
        .format = archive->format,
        .entries = archive->entries,
        .raw_names = archive->raw_names,
        .problems = problems,
    };
    return (archive->layout->release == NULL ||
            archive->layout->release(archive, &manifest.release, error)) &&
           manifest_write(out, &manifest, error);
}

static bool fill_raw(FolderBuilder *builder, void *subject, G_GNUC_UNUSED uint32_t item,
                     G_GNUC_UNUSED RetroarcError *error)
{
    const Archive *archive = subject;
    for (size_t i = 0; i < archive->entries->len; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        char *name = g_strdup(archive->raw_names->pdata[i]);
        if (entry->unreadable)
            builder_add_failure(builder, name,
                                problems_find(archive->problems, RETROARC_READ_FAILURE)->message);
        else
            builder_add_raw(builder, name, entry->span, entry->is_sound);
    }
    return true;
}

static bool write_gallery(GString *out, const void *subject, G_GNUC_UNUSED uint32_t item,
                          RetroarcError *error)
{
    const Archive *archive = subject;
    return gallery_page_write(out, archive->title, archive->top_folder, error);
}

static bool fill_top(FolderBuilder *builder, void *subject, G_GNUC_UNUSED uint32_t item,
                     RetroarcError *error)
{
    Archive *archive = subject;
    if (!archive_load(archive, error))
        return false;
    archive->top_folder = builder->node;
    /* The top folder guards the archive, so what is inside is free to guard a private palette. */
    const Retroarc *tree = archive->inside.tree;
    if (tree->shared && !access_is_open(tree->chosen_access))
        origin_guard(&archive->inside, tree->chosen_access);
    builder->origin = &archive->inside;
    builder_add_folder_if(builder, archive->entries->len > 0, "raw",
                          (FolderRecipe){fill_raw, archive, 0});
    archive->layout->fill(archive, builder);
    builder_add_text(builder, g_strdup("manifest.json"),
                     (TextRecipe){write_manifest, archive, .is_long = true});
    builder_add_text(builder, g_strdup(GALLERY_FILE),
                     (TextRecipe){write_gallery, archive, .is_long = true});
    return true;
}

FolderRecipe archive_top_folder(Archive *archive)
{
    return (FolderRecipe){fill_top, archive, 0};
}
