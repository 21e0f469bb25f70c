#include "games/harry/model/assets.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "formats/sheets/sprite.h"
#include "games/harry/model/bank.h"
#include "games/harry/model/creatures.h"

enum { LETTER_SIDE = 8, LETTER_COUNT = 91 };

AssetKind asset_kind_by_name(const char *name)
{
    static const struct {
        const char *extension;
        AssetKind kind;
    } KINDS[] = {{".pcx", ASSET_PICTURE},  {".pcc", ASSET_PICTURE}, {".hsb", ASSET_CREATURES},
                 {".ico", ASSET_ICONS},    {".bbk", ASSET_ICONS},   {".jft", ASSET_ICONS},
                 {".chr", ASSET_TILES},    {".gmf", ASSET_LEVEL},   {".rob", ASSET_CUTSCENE},
                 {".fnt", ASSET_LETTERS},  {".4bt", ASSET_SOUND},   {".4md", ASSET_MUSIC},
                 {".dlg", ASSET_DIALOGUE}, {".ins", ASSET_PAGE}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (text_has_extension(name, KINDS[i].extension))
            return KINDS[i].kind;
    return ASSET_OTHER;
}

/* A lone file may have been renamed to anything. */
static AssetKind find_kind(const Source *source, bool is_lone, Problems *problems)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    RetroarcError error;
    const AssetKind kind = asset_kind_by_name(source->name);
    if (kind != ASSET_OTHER && !is_lone)
        return kind;
    if (!source_head(source, head, &error))
        problems_add_failure(problems, &error);
    return pcx_identify(head) ? ASSET_PICTURE : level_identify(head) ? ASSET_LEVEL : kind;
}

Assets *assets_open(const Source *source, Store *store, Entries *entries, Problems *problems,
                    RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    if (!source_head(source, head, error))
        return nullptr;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    if (!bank_identify(head)) {
        entries_add_whole(entries, source);
        g_ptr_array_add(sources, entry_source_stored(source, entries_at(entries, 0)));
    } else if (!bank_read(source, store, entries, sources, problems, error)) {
        return nullptr;
    }
    Assets *assets = g_new(Assets, 1);
    *assets = (Assets){bank_identify(head),
                       g_array_ref(entries),
                       g_ptr_array_ref(sources),
                       g_new(Asset, MAX(entries->len, 1)),
                       .playhead.lock = PTHREAD_MUTEX_INITIALIZER,
                       .frame_budget = LIMIT_FRAMES_PER_ARCHIVE};
    for (size_t i = 0; i < entries->len; i++) {
        assets->all[i] = (Asset){assets, entries_at(entries, i), sources->pdata[i],
                                 find_kind(sources->pdata[i], !assets->is_bank, problems),
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
        assets->kinds |= assets->all[i].kind;
    }
    return assets;
}

static void discard_parsed(Asset *asset)
{
    if (asset->kind & SPRITE_KINDS)
        sprite_free(asset->sprite);
    else if (asset->kind == ASSET_LEVEL)
        level_free(asset->level);
    else
        g_free(asset->parsed);
    asset->parsed = nullptr;
    asset->is_shown = false;
}

void assets_free(Assets *assets)
{
    for (Asset *asset = assets->all; asset < assets->all + assets->entries->len; asset++) {
        discard_parsed(asset);
        g_free(asset->stem);
        g_clear_pointer(&asset->problems, g_array_unref);
    }
    blob_unref(assets->playhead.pixels);
    g_free(assets->all);
    g_ptr_array_unref(assets->sources);
    g_array_unref(assets->entries);
    g_free(assets);
}

static bool parse_frames(Asset *asset, RetroarcError *error)
{
    const bool has_boxes = asset->kind == ASSET_CREATURES;
    FrameScan scan;
    frame_scan(asset->source, source_whole(asset->source),
               has_boxes ? FRAME_HEADER_LONG : FRAME_HEADER_SHORT, &asset->owner->frame_budget,
               &scan);
    g_autoptr(GArray) frames = scan.frames;
    if (scan.abandoned)
        return FAIL(error, scan.error.code == EFBIG ? EINVAL : scan.error.code, "%s",
                    scan.error.message);
    Sprite *sprite = asset->sprite;
    sprite_add_stored_frames(sprite, frames, asset->entry->name, asset->entry->span.offset,
                             asset->problems);
    sprite->boxes = has_boxes ? g_new(Box, sprite->frames->len) : nullptr;
    for (size_t i = 0; has_boxes && i < sprite->frames->len; i++) {
        const uint8_t *edges =
            g_array_index(frames, StoredFrame, sprite_frame(sprite, i)->number).lead;
        sprite->boxes[i] =
            (Box){.right = edges[0], .left = edges[1], .bottom = edges[2], .top = edges[3]};
    }
    asset->has_creatures = has_boxes && creatures_fit(sprite);
    if (asset->has_creatures)
        creatures_add_sequences(sprite);
    g_autofree char *shortfall = frame_scan_shortfall(&scan, asset->source->size);
    return scan.stop == asset->source->size || FAIL(error, EINVAL, "%s", shortfall);
}

/* Tiles and letters are square, and have no header. */
static bool parse_squares(Asset *asset, RetroarcError *error)
{
    const bool is_tiles = asset->kind == ASSET_TILES;
    const char *noun = is_tiles ? "tile" : "letter";
    const unsigned side = is_tiles ? TILE_SIDE : LETTER_SIDE;
    const unsigned wanted = is_tiles ? TILE_COUNT : LETTER_COUNT;
    const uint64_t each = (uint64_t)side * side;
    const unsigned count = (unsigned)MIN(asset->source->size / each, UINT8_MAX + 1);
    for (unsigned i = 0; i < count; i++)
        sprite_add_frame(asset->sprite, g_strdup_printf("%03u.png", i), i * each, side, side, true)
            ->number = i;
    if (count > 0)
        lay_out_in_square(asset->sprite);
    if (!is_tiles)
        sprite_add_whole_sequence(asset->sprite);
    if (count < wanted)
        return FAIL(error, EINVAL, "it has only %u of its %u %ss", count, wanted, noun);
    return asset->source->size == count * each ||
           FAIL(error, EINVAL, "what follows its %u %ss is not a %s", count, noun, noun);
}

static bool parse_sprite(Asset *asset, RetroarcError *error)
{
    asset->sprite = sprite_new(asset->source, (Colors){});
    asset->sprite->id = asset_number(asset);
    asset->sprite->stem = g_strdup(asset->stem);
    const bool is_whole = asset->kind & (ASSET_TILES | ASSET_LETTERS) ? parse_squares(asset, error)
                                                                      : parse_frames(asset, error);
    asset->is_shown = asset->sprite->frames->len > 0;
    return is_whole;
}

Blob *asset_bytes(const Asset *asset, RetroarcError *error)
{
    return source_load(asset->source, source_whole(asset->source), error);
}

/* What is intact is shown, even if this fails. */
static bool parse(Asset *asset, RetroarcError *error)
{
    const Source *source = asset->source;
    if (asset->kind != ASSET_OTHER && source->size > LIMIT_DECODED_ENTRY_BYTES)
        return FAIL(error, EINVAL, "it is past the limit of %d bytes", LIMIT_DECODED_ENTRY_BYTES);
    if (asset->kind & SPRITE_KINDS)
        return parse_sprite(asset, error);
    bool is_whole = true;
    if (asset->kind == ASSET_PICTURE) {
        asset->pcx = g_new(Pcx, 1);
        asset->is_shown = is_whole = pcx_parse(source, source_whole(source), asset->pcx, error);
    } else if (asset->kind == ASSET_CUTSCENE) {
        asset->cutscene = g_new(Cutscene, 1);
        asset->cutscene->playhead = &asset->owner->playhead;
        is_whole = cutscene_parse(source, asset->cutscene, error);
        asset->is_shown = asset->cutscene->frames > 0;
    } else if (asset->kind == ASSET_LEVEL) {
        g_autoptr(Blob) file = asset_bytes(asset, error);
        asset->level = file != nullptr ? level_parse(file, error) : nullptr;
        asset->is_shown = is_whole = asset->level != nullptr;
    } else if (asset->kind == ASSET_MUSIC) {
        g_autoptr(Blob) file = asset_bytes(asset, error);
        asset->music = g_new0(Music, 1);
        is_whole = file != nullptr && music_parse(file, asset->music, error);
        asset->is_shown = asset->music->patterns_end > 0;
    } else {
        asset->is_shown = true;
    }
    return is_whole;
}

static void load(Asset *asset)
{
    RetroarcError error;
    g_clear_pointer(&asset->problems, g_array_unref);
    asset->problems = problems_new();
    const bool is_whole = entry_source_prepare(asset->source, &error) && parse(asset, &error);
    const bool is_damaged = !is_whole && error.code == EINVAL;
    if (is_damaged)
        problems_add(entry_problems(asset->entry, asset->problems), asset->entry->name,
                     asset->entry->span.offset, "%s", error.message);
    const bool is_read = (is_whole || is_damaged) && source_verify(asset->source, &error);
    if (!is_read || !asset->is_shown)
        discard_parsed(asset);
    asset->failure = is_read ? nullptr : error_keep(&error);
}

bool asset_load(Asset *asset)
{
    pthread_mutex_lock(&asset->lock);
    const RetroarcError *failure = asset->failure;
    if (asset->problems == nullptr ||
        (failure != nullptr && (error_is_passing(failure) || failure->code == EACCES)))
        load(asset);
    const bool is_shown = asset->is_shown;
    pthread_mutex_unlock(&asset->lock);
    return is_shown;
}

static void load_or_decompress(size_t index, void *assets)
{
    RetroarcError ignored; /* loading it meets that again */
    Asset *asset = ((Asset **)assets)[index];
    if (asset->kind & SPRITE_KINDS)
        entry_source_prepare(asset->source, &ignored);
    else
        asset_load(asset);
}

void assets_load(const Assets *assets, unsigned kinds)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (Asset *asset = assets->all; asset < assets->all + assets->entries->len; asset++)
        if (asset->kind & kinds)
            g_ptr_array_add(wanted, asset);
    parallel_for(wanted->len, load_or_decompress, wanted->pdata);
    /* Sprites go in order, so that it is always the same ones that are past the frame budget. */
    for (size_t i = 0; i < wanted->len; i++)
        asset_load(wanted->pdata[i]);
}

const Palette *asset_palette(const Asset *asset)
{
    return asset->kind == ASSET_LEVEL ? &asset->level->palette : &asset->pcx->palette;
}
