#include "games/harry/level.h"

#include "base/cursor.h"
#include "base/limits.h"

#define SIGNATURE "\x11SubZero Game File"

enum {
    START_FIELDS = 22,
    PALETTE_FIELD = 29,
    FLAGS_FIELD = 797,
    ACTORS_FIELD = 1063,
    ACTOR_SIZE = 128
};

bool level_identify(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return memcmp(head, SIGNATURE, sizeof SIGNATURE - 1) == 0;
}

static Actor parse_actor(const uint8_t *record)
{
    return (Actor){.type = record[0],
                   .x = (int16_t)little_u16(record + 1),
                   .y = (int16_t)little_u16(record + 3),
                   .frame = little_u16(record + 11),
                   .width = little_u16(record + 31),
                   .height = little_u16(record + 33)};
}

static bool is_captive(const Actor *actor)
{
    return actor->type == 27 || actor->type == 28 || actor->type == 75;
}

/* The radar that finds captives takes these colours for itself: a few greens, then black. */
static void make_room_for_radar(uint8_t colors[PALETTE_SIZE][3])
{
    enum { FIRST = 223, COUNT = 32, GREENS = 8 };
    memset(colors + FIRST, 0, COUNT * sizeof *colors);
    for (int i = 0; i < GREENS; i++)
        colors[FIRST + i][1] = (uint8_t)(2 * i);
}

static void read_palette(Level *level, const uint8_t *stored)
{
    uint8_t(*colors)[3] = memcpy(level->palette.colors, stored, sizeof level->palette.colors);
    for (size_t i = 0; i < level->actor_count; i++)
        if (is_captive(&level->actors[i]))
            make_room_for_radar(colors);
    for (size_t i = 0; i < sizeof level->palette.colors; i++) {
        const unsigned six_bits = colors[i / 3][i % 3] & 0x3F;
        colors[i / 3][i % 3] = (uint8_t)(six_bits << 2 | six_bits >> 4);
    }
}

Level *level_parse(const Source *source, RetroarcError *error)
{
    g_autoptr(Blob) file = source_load(source, source_whole(source), error);
    if (file == NULL)
        return NULL;
    Cursor cursor = cursor_over(file->bytes, file->size, 0);
    const uint8_t *header = cursor_take(&cursor, ACTORS_FIELD);
    const uint16_t actor_count = cursor_u16(&cursor);
    const uint8_t *actors = cursor_take(&cursor, (size_t)actor_count * ACTOR_SIZE);
    const uint16_t width = cursor_u16(&cursor);
    const uint16_t height = cursor_u16(&cursor);
    const Span cells = {cursor.position, (uint64_t)width * height * LEVEL_LAYERS};
    if (cursor.problem != NULL || cursor_left(&cursor) < cells.size) {
        error_format(error, EINVAL, "the level needs more than there is after its byte %zu",
                     cursor.position);
        return NULL;
    }
    if (!level_identify(header)) {
        error_format(error, EINVAL, "the level's signature is damaged");
        return NULL;
    }
    if (cells.size == 0 || cells.size / LEVEL_LAYERS * TILE_BYTES > LIMIT_PIXELS) {
        error_format(error, EINVAL,
                     "a level of %ux%u tiles is empty or past the limit of %d pixels", width,
                     height, LIMIT_PIXELS);
        return NULL;
    }
    Level *level = g_malloc(sizeof *level + actor_count * sizeof(Actor));
    *level = (Level){source,
                     little_u16(header + START_FIELDS),
                     little_u16(header + START_FIELDS + 2),
                     width,
                     height,
                     cells,
                     .palette.count = PALETTE_SIZE,
                     .actor_count = actor_count};
    memcpy(level->tile_flags, header + FLAGS_FIELD, sizeof level->tile_flags);
    for (size_t i = 0; i < actor_count; i++)
        level->actors[i] = parse_actor(actors + i * ACTOR_SIZE);
    read_palette(level, header + PALETTE_FIELD);
    return level;
}

char *level_tiles_name(const char *level_name)
{
    const bool tells = g_ascii_toupper(level_name[0]) == 'M' && g_ascii_isdigit(level_name[1]);
    return tells ? g_strdup_printf("MISSION%c.CHR", level_name[1]) : NULL;
}
