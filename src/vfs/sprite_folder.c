/* The files that a sprite becomes, whichever game it is from. */
#include "vfs/files.h"

#include "base/names.h"
#include "formats/sheets/sprite.h"

static bool fill_frames(FolderBuilder *builder)
{
    const Sprite *sprite = builder->subject;
    if (sprite->frames->len == 0)
        return FAIL_WITH(builder->error, sprite->failure);
    for (uint32_t i = 0; i < sprite->frames->len; i++) {
        const Frame *frame = sprite_frame(sprite, i);
        RetroarcNode *file =
            builder_add_picture(builder, g_strdup(frame->file_name), frame_picture(sprite, i));
        file->meaning = (Meaning){MEANS_FRAME, sprite->id, frame->number};
    }
    return true;
}

static bool write_atlas(TextJob *job)
{
    return atlas_write(job->out, job->subject, (AtlasForm)job->item, job->error);
}

void sprite_folder_add_sheet(FolderBuilder *builder, const Sprite *sprite)
{
    enum { MOST_FRAMES_IN_SHORT_ATLAS = 1000 };
    if (sprite->sheet_height == 0 && sprite->failure == nullptr)
        return;
    const bool is_long = sprite->frames->len > MOST_FRAMES_IN_SHORT_ATLAS;
    builder_add_picture(builder, g_strconcat(sprite->stem, ".png", nullptr), sheet_picture(sprite))
        ->meaning = (Meaning){MEANS_SHEET, .id = sprite->id};
    builder_add_text(builder, g_strconcat(sprite->stem, ".json", nullptr),
                     (TextRecipe){write_atlas, sprite, ATLAS_ARRAY, .is_long = is_long});
    builder_add_text(builder, g_strconcat(sprite->stem, ".pixi.json", nullptr),
                     (TextRecipe){write_atlas, sprite, ATLAS_HASH, .is_long = is_long});
}

void sprite_folder_add(FolderBuilder *builder, Sprite *sprite)
{
    builder_add_folder(builder, g_strdup(sprite->stem), (FolderRecipe){fill_frames, sprite, 0});
    sprite_folder_add_sheet(builder, sprite);
}

void sprite_folder_fill(FolderBuilder *builder, const GPtrArray *sprites)
{
    g_autoptr(Names) names = names_new();
    for (size_t i = 0; i < sprites->len; i++) {
        Sprite *sprite = sprites->pdata[i];
        g_autofree char *wanted = sprite->stem;
        sprite->stem = names_claim_stem(names, wanted, SPRITE_ENDINGS);
        sprite_folder_add(builder, sprite);
    }
}
