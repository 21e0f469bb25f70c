/* Edits of pictures, tiles, letters, and the frames of sprites and cutscenes. */
#include "games/harry/edit/edit.h"

#include "base/limits.h"

/* Whether the bitmap is these indices in that palette. */
static bool shows(const Bitmap *bitmap, const Blob *indices, const Palette *palette)
{
    for (size_t i = 0; i < indices->size; i++) {
        const uint8_t *pixel = bitmap->pixels->bytes + 4 * i;
        const uint8_t index = indices->bytes[i];
        if (index == 0 ? pixel[3] != 0
                       : pixel[3] != UINT8_MAX || memcmp(pixel, palette->colors[index], 3) != 0)
            return false;
    }
    return true;
}

static bool shows_in_colors_of(const Bitmap *bitmap, const Blob *indices, Asset *donor)
{
    if (!asset_load(donor))
        return false;
    const Palette stored =
        donor->kind == ASSET_LEVEL ? level_stored_palette(donor->level) : *asset_palette(donor);
    return shows(bitmap, indices, asset_palette(donor)) || shows(bitmap, indices, &stored);
}

/* A frame's colours depend on the version, and on what lay beside its file. Any that the game has
 * are no edit. */
static bool is_only_recolored(const Edit *edit, Library library, const Asset *asset)
{
    RetroarcError ignored; /* repainting meets that again */
    g_auto(Bitmap) whole = {};
    if (edit->cell == nullptr && !png_read_bitmap(edit->bytes, &whole, &ignored))
        return false;
    const Bitmap *bitmap = edit->cell != nullptr ? edit->cell : &whole;
    if (bitmap->width != edit->picture.width || bitmap->height != edit->picture.height)
        return false;
    const Span span = {sprite_frame(asset->sprite, edit->picture.item)->pixel_offset,
                       (uint64_t)bitmap->width * bitmap->height};
    g_autoptr(Blob) indices = source_load(asset->source, span, &ignored);
    g_autoptr(GPtrArray) donors =
        library_list(library, ASSET_LEVEL | (asset->kind == ASSET_ICONS ? ASSET_PICTURE : 0));
    for (size_t i = 0; indices != nullptr && i < donors->len; i++)
        if (shows_in_colors_of(bitmap, indices, donors->pdata[i]))
            return true;
    return false;
}

/* The radar's colours, and those that cycle, do not stay as a palette shows them. */
static void avoid_changing_colors(Library library, Repainting *rules)
{
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    memset(rules->reluctance + FIRST_RADAR_COLOR, 1, RADAR_COLORS);
    for (size_t i = 0; i < levels->len; i++) {
        Asset *level = levels->pdata[i];
        for (size_t cycle = 0; asset_load(level) && cycle < COLOR_CYCLES; cycle++) {
            const LevelHeader *header = &level->level->header;
            for (size_t index = header->cycles[cycle].first; index <= header->cycles[cycle].last;
                 index++)
                rules->reluctance[index] = 1;
        }
    }
}

/* Each of these changes `file`, which has the edits so far. */

static Blob *repaint_frame(Blob *file, const Asset *asset, uint32_t number, Repainted painted)
{
    if (asset->kind & (ASSET_TILES | ASSET_LETTERS))
        return blob_replacing(file, number * painted.pixels->size, painted.pixels->size,
                              painted.pixels);
    g_autoptr(Source) source = source_in_memory(file, "", "");
    FrameBudget budget = LIMIT_FRAMES_PER_ARCHIVE;
    FrameScan scan;
    frame_scan(source, source_whole(source),
               asset->kind == ASSET_CREATURES ? FRAME_HEADER_LONG : FRAME_HEADER_SHORT, &budget,
               &scan);
    g_autoptr(GArray) frames = scan.frames;
    const StoredFrame *old = &g_array_index(frames, StoredFrame, number);
    Blob *changed =
        frame_replace(file, old, (uint16_t)painted.width, (uint16_t)painted.height, painted.pixels);
    /* Its box, of right, left, bottom and top, grows with it. */
    for (size_t edge = 0; asset->kind == ASSET_CREATURES && edge < sizeof old->lead; edge++) {
        const uint32_t scaled = edge < 2 ? old->lead[edge] * painted.width / old->width
                                         : old->lead[edge] * painted.height / old->height;
        changed->bytes[old->pixel_offset - FRAME_HEADER_LONG + edge] =
            (uint8_t)MIN(scaled, UINT8_MAX);
    }
    return changed;
}

static Blob *repaint_pcx(const Blob *file, const Pcx *pcx, const Blob *pixels)
{
    GString *out = g_string_new(nullptr);
    pcx_append_runs(out, pcx, pixels->bytes);
    g_autoptr(Blob) runs = blob_from_text(out);
    return blob_replacing(file, pcx->runs.offset, pcx->runs.size, runs);
}

static Blob *repaint_cutscene(Blob *file, uint32_t frame, const Blob *pixels, RetroarcError *error)
{
    g_autoptr(Source) source = source_in_memory(file, "", "");
    Cutscene cutscene;
    return cutscene_parse(source, &cutscene, error)
               ? cutscene_write(&cutscene, frame, pixels, error)
               : nullptr;
}

void pack_picture(EditJob *job, const Edit *edit, Library library, const Asset *asset)
{
    Repainting rules = {.may_resize = asset->kind & (ASSET_CREATURES | ASSET_ICONS)};
    if (asset->kind & SPRITE_KINDS && is_only_recolored(edit, library, asset))
        return;
    if (asset->kind == ASSET_TILES && edit->meaning.part >= INVISIBLE_WALL) {
        job_refuse(job, edit->path, "the game blanks tile %u", edit->meaning.part);
        return;
    }
    if (asset->kind & (ASSET_CREATURES | ASSET_TILES))
        avoid_changing_colors(library, &rules);
    const Repainted painted = entries_repaint(job, edit, rules);
    g_autoptr(Blob) pixels = painted.pixels;
    if (pixels == nullptr)
        return;
    RetroarcError error;
    g_autoptr(Blob) file = entries_load(job, edit->meaning.id, &error);
    Blob *changed = nullptr;
    if (file != nullptr && asset->kind == ASSET_PICTURE)
        changed = repaint_pcx(file, asset->pcx, pixels);
    else if (file != nullptr && asset->kind == ASSET_CUTSCENE)
        changed = repaint_cutscene(file, edit->meaning.part, pixels, &error);
    else if (file != nullptr)
        changed = repaint_frame(file, asset, edit->meaning.part, painted);
    if (changed != nullptr)
        entries_set(job, edit->meaning.id, changed);
    else
        job_refuse(job, edit->path, "%s", error.message);
}
