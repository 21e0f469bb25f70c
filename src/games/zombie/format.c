/* Zombie Wars: an SB0, or a lone picture or sprite as an archive of one entry. */
#include "base/limits.h"
#include "base/names.h"
#include "base/text.h"
#include "formats/gpl.h"
#include "formats/sheets/frame_scan.h"
#include "games/zombie/hsi.h"
#include "games/zombie/sb0.h"
#include "vfs/files.h"

#define TITLE "Zombie Wars"

typedef struct {
    GArray *images; /* Image */
    GPtrArray *sprites;
    bool has_palettes;
    const RetroarcError *table_failure; /* if not nullptr, a read error hides some entries */
    FrameBudget frame_budget;
} Assets;

static void free_assets(void *state)
{
    Assets *assets = state;
    for (size_t i = 0; i < assets->images->len; i++)
        g_free(g_array_index(assets->images, Image, i).stem);
    g_array_unref(assets->images);
    g_ptr_array_unref(assets->sprites);
    g_free(assets);
}

static uint32_t entry_number(const Archive *archive, const Entry *entry)
{
    return (uint32_t)(entry - entries_at(archive->entries, 0));
}

/* If `failure` is not nullptr, there is no header. */
static void add_image(Archive *archive, const Entry *entry, const uint8_t *header,
                      const RetroarcError *failure, Names *names)
{
    Assets *assets = archive->state;
    Image image = {
        .entry = entry_number(archive, entry), .entry_name = entry->name, .failure = failure};
    RetroarcError error;
    if (failure == nullptr &&
        !hsi_parse(archive->source, entry->span, header, &image.hsi, &error)) {
        problems_add(entry_problems(entry, archive->problems), entry->name, entry->span.offset,
                     "%s", error.message);
        return;
    }
    g_autofree char *stem = name_clean_stem(entry->name);
    image.stem = names_claim_stem(names, stem, (const char *[]){".png", nullptr});
    assets->has_palettes |= image_has_palette(&image);
    g_array_append_val(assets->images, image);
}

static void add_sprite(Archive *archive, const Entry *entry)
{
    Assets *assets = archive->state;
    const Source *source = archive->source;
    Sprite *sprite = sprite_new(source, (Colors){});
    g_autoptr(GArray) frames =
        spr_read(source, entry, &assets->frame_budget, archive->problems, &sprite->failure);
    sprite_add_stored_frames(sprite, frames, entry->name, entry->span.offset, archive->problems);
    if (sprite->frames->len == 0) {
        sprite_free(sprite);
        return;
    }
    sprite->id = entry_number(archive, entry);
    sprite->stem = name_clean_stem(entry->name);
    g_ptr_array_add(assets->sprites, sprite);
}

/* Reads each entry's header: which folders exist, and what is in them, depends on it. */
static void survey_entries(Archive *archive)
{
    Assets *assets = g_new0(Assets, 1);
    assets->images = g_array_new(FALSE, FALSE, sizeof(Image));
    assets->sprites = g_ptr_array_new_with_free_func(sprite_free);
    assets->frame_budget = LIMIT_FRAMES_PER_ARCHIVE;
    assets->table_failure = problems_failure(archive->problems);
    archive->state = assets;
    archive->title = TITLE;

    g_autoptr(Names) image_names = names_new();
    for (size_t i = 0; i < archive->entries->len; i++) {
        Entry *entry = entries_at(archive->entries, i);
        uint8_t header[HSI_HEADER_SIZE];
        RetroarcError error;
        const bool readable =
            source_peek(archive->source, entry->span, header, sizeof header, &error);
        if (!readable)
            problems_add_failure(archive->problems, &error);
        const bool is_damaged =
            readable && entry->span.size > sizeof header && hsi_is_damaged(header, entry->name);
        if (is_damaged)
            problems_add(entry_problems(entry, archive->problems), entry->name, entry->span.offset,
                         "the picture's signature is damaged");
        if (readable
                ? hsi_identify(header, sizeof header) || (is_damaged && header[0] + header[1] > 0)
                : text_has_extension(entry->name, ".raw"))
            add_image(archive, entry, header, readable ? nullptr : error_keep(&error), image_names);
        else if (spr_identify(entry->name))
            add_sprite(archive, entry);
        else
            entry->is_audio =
                memcmp(header + 8, "WAVE", 4) == 0 || text_has_extension(entry->name, ".wav");
    }
}

static void note_what_is_missing(Archive *archive)
{
    const Assets *assets = archive->state;
    if (assets->sprites->len > 0 && sprite_colors_are_missing(archive, assets->images))
        problems_add_note(archive->problems, GREY_NOTE);
}

static bool read_palette(const Archive *archive, size_t index, Palette *palette,
                         RetroarcError *error)
{
    const Entry *entry = entries_at(archive->entries, index);
    uint8_t header[HSI_HEADER_SIZE];
    Hsi hsi;
    RetroarcError cause;
    if (!source_peek(archive->source, entry->span, header, sizeof header, error))
        return false;
    if (!hsi_identify(header, sizeof header))
        return FAIL(error, ENOENT, "%s: not a picture", entry->name);
    if (!hsi_parse(archive->source, entry->span, header, &hsi, &cause))
        return FAIL(error, EINVAL, "%s: no palette to take: %s", entry->name, cause.message);
    if (hsi.color_count == 0)
        return FAIL(error, EINVAL, "%s: no palette to take: it is a 24-bit picture", entry->name);
    return hsi_read_palette(&hsi, palette, error);
}

static bool fill_images(FolderBuilder *builder)
{
    const Assets *assets = builder->subject;
    for (size_t i = 0; i < assets->images->len; i++) {
        const Image *image = &g_array_index(assets->images, Image, i);
        Picture picture = hsi_picture(&image->hsi);
        picture.failure = image->failure;
        RetroarcNode *file =
            builder_add_picture(builder, g_strconcat(image->stem, ".png", nullptr), picture);
        file->meaning = (Meaning){MEANS_IMAGE, .id = image->entry};
    }
    return true;
}

static bool write_palette(TextJob *job)
{
    const Image *image = job->subject;
    Palette palette;
    if (image->failure != nullptr)
        return FAIL_WITH(job->error, image->failure);
    if (!hsi_read_palette(&image->hsi, &palette, job->error))
        return false;
    gpl_write(job->out, &palette, image->stem);
    return true;
}

static bool fill_palettes(FolderBuilder *builder)
{
    const Assets *assets = builder->subject;
    for (size_t i = 0; i < assets->images->len; i++) {
        const Image *image = &g_array_index(assets->images, Image, i);
        if (image_has_palette(image))
            builder_add_text(builder, g_strconcat(image->stem, ".gpl", nullptr),
                             (TextRecipe){write_palette, .subject = image})
                ->meaning = (Meaning){MEANS_ENTRY_VIEW, .id = image->entry};
    }
    return true;
}

static bool fill_sprites(FolderBuilder *builder)
{
    const Archive *archive = builder->subject;
    const Assets *assets = archive->state;
    sprite_colors_assign(&builder->loans, archive, assets->sprites, assets->images);
    /* An entry whose name is hidden might have been the picture to take the colours from. */
    for (size_t i = 0; assets->table_failure != nullptr && i < assets->sprites->len; i++)
        if (archive->tree->chosen_colors.palette == nullptr)
            ((Sprite *)assets->sprites->pdata[i])->colors.failure = assets->table_failure;
    sprite_folder_fill(builder, assets->sprites);
    return true;
}

static void fill_top(Archive *archive, FolderBuilder *builder)
{
    Assets *assets = archive->state;
    builder_add_folder_if(builder, assets->images->len > 0, "images",
                          (FolderRecipe){fill_images, assets, 0});
    builder_add_folder_if(builder, assets->has_palettes, "palettes",
                          (FolderRecipe){fill_palettes, assets, 0});
    builder_add_folder_if(builder, assets->sprites->len > 0, "sprites",
                          (FolderRecipe){fill_sprites, archive, 0});
}

static bool read_index(Archive *archive, RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    /* An SPR is known by its name, and can do without its first bytes. */
    if (!source_head(archive->source, head, error) && !spr_identify(archive->source->name))
        return false;
    const bool is_sb0 = sb0_identify(head, sizeof head);
    archive->kind = is_sb0 ? "sb0" : hsi_identify(head, sizeof head) ? "hsi" : "spr";
    archive->renaming_is_damage = is_sb0;
    if (!is_sb0)
        entries_add_whole(archive->entries, archive->source);
    else if (!sb0_read(archive->source, archive->entries, archive->problems, error))
        return false;
    survey_entries(archive);
    return true;
}

static bool identify(const Probe *probe)
{
    const size_t size = MIN(probe->source->size, sizeof probe->head);
    return sb0_identify(probe->head, size) || hsi_identify(probe->head, size) ||
           (size > 0 && spr_identify(probe->source->name));
}

static const char *title_of(const char *name)
{
    return text_has_extension(name, ".sb0") ? TITLE : nullptr;
}

const Format ZOMBIE_FORMAT = {
    .description = "Zombie Wars SB0, SPR and HSI Raw files",
    .extensions = (const char *const[]){".sb0", ".spr", ".raw", nullptr},
    .identify = identify,
    .read_index = read_index,
    .fill = fill_top,
    .free_state = free_assets,
    .note_what_is_missing = note_what_is_missing,
    .read_palette = read_palette,
    .packer = &ZOMBIE_PACKER,
    .title_of = title_of,
    .own_names = (const char *const[]){"GFX.SB0", nullptr},
    .is_in_several_files = true,
};
