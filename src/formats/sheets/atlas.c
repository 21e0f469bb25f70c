/* Says where a sprite's frames are on its sheet, in TexturePacker's two JSON forms. */
#include "formats/sheets/sprite.h"

#include "formats/json.h"

typedef struct {
    const Sprite *sprite;
    AtlasForm form;
    char *prefix; /* of each frame's name */
} Atlas;

static json_t *frame_name(const Atlas *atlas, size_t index)
{
    return json_take_string(
        g_strconcat(atlas->prefix, sprite_frame(atlas->sprite, index)->file_name, nullptr));
}

/* What only some sprites say of each frame. */
static bool write_extras(GString *out, const Sprite *sprite, size_t index, RetroarcError *error)
{
    if (sprite->boxes != nullptr) {
        const Box box = sprite->boxes[index];
        json_write_template(out,
                            ", \"box\": {\"left\": #, \"top\": #, \"right\": #, \"bottom\": #}",
                            (const int[]){box.left, box.top, box.right, box.bottom});
    }
    if (sprite->frame_colors == nullptr)
        return true;
    const Colors *colors = &sprite->frame_colors[index];
    g_string_append(out, ", ");
    return json_write_members(
        out, json_pack("{s:s, s:s}", "palette", colors->origin, "paletteReason", colors->reason),
        error);
}

static bool write_frame(GString *out, void *context, size_t index, RetroarcError *error)
{
    const Atlas *atlas = context;
    const Rect place = sprite_frame(atlas->sprite, index)->place;
    g_string_append(out, atlas->form == ATLAS_ARRAY ? "{\"filename\": " : "");
    if (!json_write_value(out, frame_name(atlas, index), error))
        return false;
    g_string_append(out, atlas->form == ATLAS_ARRAY ? ", " : ": {");
    json_write_template(out,
                        "\"frame\": {\"x\": #, \"y\": #, \"w\": #, \"h\": #}, \"rotated\": false, "
                        "\"trimmed\": false, "
                        "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": #, \"h\": #}, "
                        "\"sourceSize\": {\"w\": #, \"h\": #}",
                        (const int[]){(int)place.x, (int)place.y, (int)place.width,
                                      (int)place.height, (int)place.width, (int)place.height,
                                      (int)place.width, (int)place.height});
    const bool written = write_extras(out, atlas->sprite, index, error);
    g_string_append_c(out, '}');
    return written;
}

static bool write_sequence(GString *out, void *context, size_t index, RetroarcError *error)
{
    const Sequence *sequence = sprite_sequence(((const Atlas *)context)->sprite, index);
    json_t *names = json_array();
    for (size_t i = 0; i < sequence->frames->len; i++)
        if (g_array_index(sequence->frames, uint32_t, i) != NO_FRAME)
            json_append(&names, frame_name(context, g_array_index(sequence->frames, uint32_t, i)));
    return json_write_members(out, json_pack("{s:o}", sequence->name, names), error);
}

bool atlas_write(GString *out, const Sprite *sprite, AtlasForm form, RetroarcError *error)
{
    const RetroarcError *failure = sheet_picture(sprite).failure;
    if (failure != nullptr)
        return FAIL_WITH(error, failure);
    /* clang-format off */
    json_t *head = json_pack("{s:{s:s, s:s+, s:{s:i, s:i}, s:s, s:s, s:s}}", "meta",
                             "app", "retroarc",
                             "image", sprite->stem, ".png",
                             "size", "w", (int)sprite->sheet_width, "h", (int)sprite->sheet_height,
                             "scale", "1",
                             "palette", sprite->colors.origin,
                             "paletteReason", sprite->colors.reason);
    /* clang-format on */
    g_autofree char *prefix =
        form == ATLAS_HASH ? g_strconcat(sprite->stem, "/", nullptr) : g_strdup("");
    Atlas atlas = {sprite, form, prefix};
    const JsonList lists[] = {
        {"frames", sprite->frames->len, .context = &atlas, .write = write_frame,
         .is_object = form == ATLAS_HASH},
        {"animations", sprite->sequences->len, .context = &atlas, .write = write_sequence,
         .is_object = true},
    };
    return json_write_object(out, head, lists, G_N_ELEMENTS(lists), error);
}
