#include "games/harry/model/level.h"

#include "base/limits.h"

#define SIGNATURE "\x11SubZero Game File"

static_assert(sizeof(LevelHeader) == 1063, "it has no padding");

bool level_identify(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return memcmp(head, SIGNATURE, sizeof SIGNATURE - 1) == 0;
}

bool level_has_actor(const Level *level, bool (*is_wanted)(const Actor *actor))
{
    for (size_t i = 0; i < level->actors->len; i++)
        if (is_wanted(level_actor(level, i)))
            return true;
    return false;
}

bool level_has_slot(const Level *level, int64_t number)
{
    return number >= 1 && number <= level->actors->len &&
           actor_get(level_actor(level, (size_t)number - 1), ACTOR_TYPE) != EMPTY_SLOT;
}

static uint8_t widened(unsigned six_bits)
{
    return (uint8_t)((six_bits & 0x3F) << 2 | (six_bits & 0x3F) >> 4);
}

Palette level_stored_palette(const Level *level)
{
    Palette palette = {.count = PALETTE_SIZE};
    for (size_t i = 0; i < sizeof palette.colors; i++)
        palette.colors[i / 3][i % 3] = widened(level->header.colors[i / 3][i % 3]);
    return palette;
}

static void find_palette(Level *level)
{
    enum { RADAR_GREENS = 8 }; /* the rest of its colours are black */
    level->palette = level_stored_palette(level);
    if (!level_has_actor(level, actor_is_captive))
        return;
    uint8_t (*radar)[3] =
        memset(level->palette.colors + FIRST_RADAR_COLOR, 0, RADAR_COLORS * sizeof *radar);
    for (unsigned i = 0; i < RADAR_GREENS; i++)
        radar[i][1] = widened(2 * i);
}

Level *level_parse(const Blob *file, RetroarcError *error)
{
    Cursor cursor = cursor_over(file->bytes, file->size, 0);
    const uint8_t *header = cursor_take(&cursor, sizeof(LevelHeader));
    const uint16_t actor_count = cursor_u16(&cursor);
    const uint8_t *actors = cursor_take(&cursor, actor_count * sizeof(Actor));
    const uint16_t width = cursor_u16(&cursor);
    const uint16_t height = cursor_u16(&cursor);
    const size_t count = (size_t)width * height;
    const char *cells = (const char *)cursor_take(&cursor, count * LEVEL_LAYERS);
    if (cells == nullptr) {
        error_format(error, EINVAL, "the level needs more than there is after its byte %zu",
                     cursor.position);
        return nullptr;
    }
    if (!level_identify(header)) {
        error_format(error, EINVAL, "the level's signature is damaged");
        return nullptr;
    }
    if (count == 0 || count * TILE_BYTES > LIMIT_PIXELS) {
        error_format(error, EINVAL,
                     "a level of %ux%u tiles is empty or past the limit of %d pixels", width,
                     height, LIMIT_PIXELS);
        return nullptr;
    }
    Level *level = g_new(Level, 1);
    *level = (Level){
        .actors = g_array_append_vals(g_array_new(FALSE, TRUE, sizeof(Actor)), actors, actor_count),
        .width = width,
        .height = height,
        .cells = g_string_new_len(cells, (gssize)(count * LEVEL_LAYERS)),
        .rest = g_string_new_len(cells + count * LEVEL_LAYERS, (gssize)cursor_left(&cursor))};
    memcpy(&level->header, header, sizeof level->header);
    find_palette(level);
    return level;
}

Blob *level_write(const Level *level)
{
    GString *out = g_string_new_len((const char *)&level->header, sizeof level->header);
    append_u16(out, level->actors->len);
    g_string_append_len(out, level->actors->data, (gssize)(level->actors->len * sizeof(Actor)));
    append_u16(append_u16(out, level->width), level->height);
    g_string_append_len(out, level->cells->str, (gssize)level->cells->len);
    return blob_from_text(g_string_append_len(out, level->rest->str, (gssize)level->rest->len));
}

void level_free(Level *level)
{
    if (level == nullptr)
        return;
    g_array_unref(level->actors);
    g_string_free(level->cells, TRUE);
    g_string_free(level->rest, TRUE);
    g_free(level);
}

char *level_tiles_name(const char *level_name)
{
    const bool tells = g_ascii_toupper(level_name[0]) == 'M' && g_ascii_isdigit(level_name[1]);
    return tells ? g_strdup_printf("MISSION%c.CHR", level_name[1]) : nullptr;
}
