#include "export/atlas.h"

#include "export/json.h"

static json_t *rect_json(Rect rect)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "x", (int)rect.x, "y", (int)rect.y, "w",
                     (int)rect.width, "h", (int)rect.height);
}

static json_t *size_json(uint32_t width, uint32_t height)
{
    return json_pack("{s:i, s:i}", "w", (int)width, "h", (int)height);
}

static json_t *frame_json(void *sprite, size_t index)
{
    const Frame *frame = sprite_frame(sprite, index);
    const Rect place = frame->place;
    /* clang-format off */
    return json_pack("{s:s, s:o, s:b, s:b, s:o, s:o}",
                     "filename", frame->file_name,
                     "frame", rect_json(place),
                     "rotated", false,
                     "trimmed", false,
                     "spriteSourceSize", rect_json((Rect){0, 0, place.width, place.height}),
                     "sourceSize", size_json(place.width, place.height));
    /* clang-format on */
}

bool atlas_write(GString *out, const Sprite *sprite, RetroarcError *error)
{
    const char *failure = sheet_picture(sprite).failure;
    if (failure != NULL)
        return FAIL(error, EIO, "%s", failure);
    /* clang-format off */
    json_t *head = json_pack("{s:{s:s, s:s+, s:o, s:s, s:s, s:s}}", "meta",
                             "app", "retroarc",
                             "image", sprite->stem, ".png",
                             "size", size_json(sprite->sheet_width, sprite->sheet_height),
                             "scale", "1",
                             "palette", sprite->colors.origin,
                             "paletteReason", sprite->colors.reason);
    /* clang-format on */
    JsonList frames = {"frames", sprite->frames->len, frame_json, .context = (void *)sprite};
    return json_write_object(out, head, &frames, 1, error);
}
