#include "vfs/sprite_folder.h"

#include "export/atlas.h"
#include "vfs/names.h"

static bool fill_frames(FolderBuilder *builder, void *subject, G_GNUC_UNUSED uint32_t item,
                        RetroarcError *error)
{
    const Sprite *sprite = subject;
    if (sprite->frames->len == 0)
        return FAIL(error, EIO, "%s", sprite->failure);
    for (uint32_t i = 0; i < sprite->frames->len; i++)
        builder_add_picture(builder, g_strdup(sprite_frame(sprite, i)->file_name),
                            frame_picture(sprite, i));
    return true;
}

static bool write_atlas(GString *out, const void *sprite, G_GNUC_UNUSED uint32_t item,
                        RetroarcError *error)
{
    return atlas_write(out, sprite, error);
}

void sprite_folder_fill(FolderBuilder *builder, const GPtrArray *sprites)
{
    g_autoptr(Names) names = names_new();
    for (size_t i = 0; i < sprites->len; i++) {
        Sprite *sprite = sprites->pdata[i];
        g_autofree char *wanted = sprite->stem;
        sprite->stem = names_claim_stem(names, wanted, (const char *[]){"", ".png", ".json", NULL});
        builder_add_folder(builder, g_strdup(sprite->stem), (FolderRecipe){fill_frames, sprite, 0});
        if (sprite->sheet_height == 0 && sprite->failure == NULL)
            continue;
        builder_add_picture(builder, g_strconcat(sprite->stem, ".png", NULL),
                            sheet_picture(sprite));
        builder_add_text(builder, g_strconcat(sprite->stem, ".json", NULL),
                         (TextRecipe){write_atlas, sprite, 0, false});
    }
}
