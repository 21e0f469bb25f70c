#include "vfs/files.h"

#include "formats/png/png_file.h"
#include "vfs/tree.h"

enum { USUAL_TEXT_SIZE = 4096 };

static RetroarcNode *add_file(FolderBuilder *builder, char *name, const Recipe *recipe,
                              uint64_t size)
{
    return builder_add(builder, name, node_new_file(builder->origin, recipe, size));
}

static Blob *read_raw(const RetroarcNode *file, Span span, RetroarcError *error)
{
    return source_load(file->origin->source, (Span){file->offset + span.offset, span.size}, error);
}

static const Recipe RAW = {.read = read_raw};

RetroarcNode *file_new_apart(Retroarc *tree, const Source *source, Access access)
{
    const Origin *origin = tree_origin((Origin){tree, source->path, source, .access = access});
    return tree_keep(tree, node_new_file(origin, &RAW, source->size), node_free);
}

RetroarcNode *builder_add_raw(FolderBuilder *builder, char *name, Span span)
{
    RetroarcNode *file = add_file(builder, name, &RAW, span.size);
    file->offset = span.offset;
    return file;
}

RetroarcNode *builder_add_source(FolderBuilder *builder, char *name, const Source *source,
                                 Access access)
{
    RetroarcNode *file = builder_add_raw(builder, name, source_whole(source));
    file->origin =
        tree_origin((Origin){builder->origin->tree, source->path, source, .access = access});
    return file;
}

RetroarcNode *builder_add_member(FolderBuilder *builder, char *name, Member *member)
{
    const Source *source = member->source;
    RetroarcNode *file = builder_add_raw(builder, name, source_whole(source));
    file->origin =
        tree_origin((Origin){builder->origin->tree, source->path, source, .member = member});
    return file;
}

static Blob *write_text(const RetroarcNode *file, bool only_size, RetroarcError *error)
{
    g_autoptr(GString) out = g_string_sized_new(USUAL_TEXT_SIZE);
    /* A text may do without what cannot be read, but not if that will pass. */
    error->code = 0;
    if (!file->text.write(&(TextJob){out, file->text.subject, file->text.item, error, only_size}) ||
        error_is_passing(error))
        return nullptr;
    return blob_from_text(g_steal_pointer(&out));
}

static Blob *make_text(const RetroarcNode *file, RetroarcError *error)
{
    return write_text(file, false, error);
}

static bool measure_text(const RetroarcNode *file, uint64_t *size, RetroarcError *error)
{
    g_autoptr(Blob) text = write_text(file, true, error);
    *size = text != nullptr ? text->size : 0;
    return text != nullptr;
}

RetroarcNode *builder_add_text(FolderBuilder *builder, char *name, TextRecipe recipe)
{
    static const Recipe SHORT_TEXT = {make_text, .is_quick_to_size = true,
                                      .is_dropped_after_reading = true};
    static const Recipe LONG_TEXT = {make_text, .is_dropped_after_reading = true};
    static const Recipe MEASURED_TEXT = {make_text, .measure = measure_text};
    const Recipe *kind = recipe.has_costly_part ? &MEASURED_TEXT
                         : recipe.is_long       ? &LONG_TEXT
                                                : &SHORT_TEXT;
    RetroarcNode *file = add_file(builder, name, kind, SIZE_UNKNOWN);
    file->text = recipe;
    return file;
}

RetroarcNode *builder_add_sized(FolderBuilder *builder, char *name, TextRecipe recipe,
                                uint64_t size)
{
    RetroarcNode *file = builder_add_text(builder, name, recipe);
    file->size = size;
    return file;
}

static bool write_failure(TextJob *job)
{
    return FAIL_WITH(job->error, (const RetroarcError *)job->subject);
}

RetroarcNode *builder_add_failure(FolderBuilder *builder, char *name, const RetroarcError *error)
{
    builder_note_failure(builder, error);
    return builder_add_text(builder, name,
                            (TextRecipe){write_failure, error_keep(error), .is_long = true});
}

static Blob *make_picture(const RetroarcNode *file, RetroarcError *error)
{
    Retroarc *tree = file->origin->tree;
    tree->pictures_decoded++;
    return png_file_encode(&file->picture, tree->compress, error);
}

static bool measure_cells(const RetroarcNode *file, uint64_t *size, RetroarcError *error)
{
    return png_file_planned_size(&file->picture, size, error);
}

static RetroarcNode *new_picture_file(const Origin *origin, const Picture *picture)
{
    static const Recipe COMPRESSED = {.make = make_picture};
    static const Recipe PLANNED = {make_picture, .measure = measure_cells, .is_quick_to_size = true,
                                   .is_dropped_after_reading = true};
    static const Recipe STORED = {make_picture, .is_dropped_after_reading = true};
    if (origin->tree->compress)
        return node_new_file(origin, &COMPRESSED, SIZE_UNKNOWN);
    if (picture->painter->cells != nullptr)
        return node_new_file(origin, &PLANNED, SIZE_UNKNOWN);
    return node_new_file(origin, &STORED, png_file_stored_size(picture));
}

RetroarcNode *builder_add_picture(FolderBuilder *builder, char *name, Picture picture)
{
    if (picture.failure != nullptr)
        return builder_add_failure(builder, name, picture.failure);
    RetroarcNode *file = new_picture_file(builder->origin, &picture);
    file->picture = picture;
    return builder_add(builder, name, file);
}

const Picture *file_picture(const RetroarcNode *node)
{
    return node->recipe != nullptr && node->recipe->make == make_picture ? &node->picture : nullptr;
}
