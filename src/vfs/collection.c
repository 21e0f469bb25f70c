#include "vfs/collection.h"

#include "base/names.h"
#include "export/gallery.h"
#include "vfs/archive.h"
#include "vfs/gallery_page.h"

static bool write_index(TextJob *job)
{
    RetroarcListing listing;
    if (!retroarc_list(((const Collection *)job->subject)->node, &listing, job->error))
        return false;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(GalleryItem));
    for (size_t i = 0; i < listing.count; i++) {
        GalleryItem link = {GALLERY_ARCHIVE, "", listing.entries[i].name, NULL};
        if (retroarc_is_folder(listing.entries[i].node))
            g_array_append_val(links, link);
    }
    return gallery_write(job->out, "Game folder", links, job->error);
}

static bool fill_collection(FolderBuilder *builder)
{
    Collection *collection = builder->subject;
    Retroarc *tree = collection->origin.tree;
    const GPtrArray *members = container_names(collection->container, builder->error);
    if (members == NULL)
        return false;
    g_autoptr(Names) names = names_new();
    builder_add_text(builder, names_claim(names, GALLERY_FILE),
                     (TextRecipe){write_index, collection, .is_long = true});
    for (size_t i = 0; i < members->len; i++) {
        RetroarcError error = {.code = EMEDIUMTYPE};
        const Member *member = container_member(collection->container, i, &error);
        const Source *source = member != NULL ? member->source : NULL;
        const Format *format =
            source != NULL ? format_identify(tree->formats, source, &error) : NULL;
        g_autofree char *clean = name_clean(members->pdata[i]);
        if (source != NULL)
            source_plan(source, SOURCE_IDLE);
        if (format != NULL)
            builder_add(builder, names_claim(names, clean),
                        archive_new(tree, format, member, collection->container));
        else if (error.code != EMEDIUMTYPE)
            problems_add_failure(collection->problems, &error);
    }
    return true;
}

static void collection_free(void *collection)
{
    g_array_unref(((Collection *)collection)->problems);
    g_free(collection);
}

RetroarcNode *collection_new(Retroarc *tree, Container *container, Access access)
{
    Collection *collection = tree_keep(tree, g_new(Collection, 1), collection_free);
    *collection =
        (Collection){{tree, container->path, NULL, access}, container, NULL, problems_new()};
    collection->node =
        node_new_folder(&collection->origin, (FolderRecipe){fill_collection, collection, 0});
    return collection->node;
}

Collection *collection_of(const RetroarcNode *node)
{
    const bool is_collection =
        retroarc_is_folder(node) && node->folder->recipe.fill == fill_collection;
    return is_collection ? node->folder->recipe.subject : NULL;
}
