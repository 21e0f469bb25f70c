#include "games/adventure/model/index.h"

#include "base/limits.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/texts.h"
#include "games/adventure/model/usage.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone_index.h"

#include <inttypes.h>

enum { IZX4_SIZE = 10 };

/* One wrong byte, or a lost first sector, is allowed if a later tag bears the file out. */
bool game_identify(const Source *source, const uint8_t *head, size_t size)
{
    enum { SOUNDS_OFFSET = 2 * SECTION_HEADER_SIZE + STARTUP_SIDE * STARTUP_SIDE };
    RetroarcError ignored;
    uint8_t tag[TAG_SIZE];
    if (size < SECTION_HEADER_SIZE)
        return false;
    if (bytes_are_zero(head, size))
        return !source->is_compressed &&
               source_peek(source, (Span){SOUNDS_OFFSET, TAG_SIZE}, tag, TAG_SIZE, &ignored) &&
               tag_find(tag) == TAG_SNDS;
    const size_t wrong = tag_distance(head, "VERS") + tag_distance(head + TAG_SIZE, "\0\2\0\0");
    return wrong == 0 || (wrong == 1 && size >= SECTION_HEADER_SIZE + TAG_SIZE &&
                          tag_find(head + SECTION_HEADER_SIZE) == TAG_STUP);
}

static void measure_pictures(Game *game, Problems *problems)
{
    const Section *startup = &game->sections[TAG_STUP];
    const uint64_t needed = (uint64_t)STARTUP_SIDE * STARTUP_SIDE;
    if (startup->found && !startup->explained && startup->body.size != needed)
        problems_add(problems, "STUP", startup->body.offset,
                     "the picture needs %" PRIu64 " bytes, but has %" PRIu64, needed,
                     startup->body.size);

    const Section *tiles = &game->sections[TAG_TILE];
    game->tile_count = MIN(tiles->body.size / TILE_RECORD_SIZE, LIMIT_TILES);
    const uint64_t used = (uint64_t)game->tile_count * TILE_RECORD_SIZE;
    if (used < tiles->body.size && !tiles->explained)
        problems_add(problems, "TILE", tiles->body.offset + used, "the last %" PRIu64 " bytes %s",
                     tiles->body.size - used,
                     game->tile_count == LIMIT_TILES ? "are past the limit on tiles"
                                                     : "are not a whole tile");
}

static size_t length_if_known(const Game *game, Tag tag)
{
    const Table *table = &game->tables[tag];
    return game->sections[tag].found && table->rest == RECORD_ABSENT ? table_length(table) : NO_ID;
}

/* How many ids a table should have, by what has been read before it. */
static size_t expected_length(const Game *game, Tag tag)
{
    /* ZAX4 has a block of one size for each zone, and so outvotes a damaged count. */
    const Section *tally = &game->sections[TAG_ZAX4];
    switch (tag) {
    case TAG_ZONE:
        return tally->found && !tally->explained && tally->body.size % IZX4_SIZE == 0
                   ? MIN(tally->body.size / IZX4_SIZE, NO_ID)
                   : NO_ID;
    case TAG_CHWP:
    case TAG_CAUX:
        return length_if_known(game, TAG_CHAR);
    case TAG_PNAM:
        return game->sections[tag].start_lost ? length_if_known(game, TAG_PUZ2) : NO_ID;
    case TAG_TGEN:
        return game->sections[tag].start_lost ? NO_ID
                                              : MIN(game->sections[tag].body.size / 2, NO_ID);
    default:
        return tag_is_required(DIALECT_DTA, tag) ? NO_ID : length_if_known(game, TAG_ZONE);
    }
}

static bool read_tables(Game *game, Scanner *scanner, RetroarcError *error)
{
    for (const TableLayout *layout = TABLE_LAYOUTS; layout->transfer != nullptr; layout++) {
        const Tag tag = layout->tag;
        Table *table = &game->tables[tag];
        table->layout = table_layout(game->dialect, tag);
        /* These two are most of a file, so each is read only when it is needed. */
        const bool is_large = tag == TAG_TILE || (tag == TAG_ZONE && game->dialect == DIALECT_DTA);
        if (table->layout != nullptr && !is_large &&
            !table_read(table, game->sections[tag], game->dialect, expected_length(game, tag),
                        scanner, error))
            return false;
    }
    return true;
}

static void report_frames_out_of_range(const Game *game, Problems *problems)
{
    const Table *table = &game->tables[TAG_CHAR];
    for (int id = 0; id < (int)table_length(table); id++) {
        Cursor record = table_record(table, id);
        Character character = {};
        table->layout->transfer(&(Codec){game->dialect, .in = &record}, &character);
        for (size_t i = 0; record.size > 0 && i < CHARACTER_FRAMES; i++) {
            const uint16_t tile = character.frames[i];
            if (tile != NO_ID && tile >= game->tile_count && character_uses_frame(&character, i)) {
                problems_add(problems, "CHAR", record.origin,
                             "character %d: tile id %u is out of range (there are %zu tiles); "
                             "such frames are left out",
                             id, tile, game->tile_count);
                break;
            }
        }
    }
}

Game *game_read(const Source *source, const char *encoding, Entries *entries, Problems *problems,
                RetroarcError *error)
{
    g_autoptr(Game) game = g_new0(Game, 1);
    game->source = source;
    game->usage = usage_new(game);
    game->tiles = tiles_new();
    game->zones = g_array_new(FALSE, TRUE, sizeof(ZoneRecord));
    Scanner scanner = {source, &game->holes, problems};
    sections_read(&scanner, game, entries);
    game->builtin_palette = builtin_palette(game->dialect);
    game->palette = &game->builtin_palette;
    measure_pictures(game, problems);
    if (!read_tables(game, &scanner, error))
        return nullptr;
    if (game->dialect == DIALECT_DAW)
        zone_index_daw(game, problems);
    if (game_tiles_are_readable(game))
        report_frames_out_of_range(game, problems);
    if (game->holes.spans != nullptr)
        problems_add_failure(problems, &game->holes.error);

    if (release_is_demo(source, game->tile_count))
        problems_add_release_note(problems,
                                  "this is the demo, whose makers blanked the art of 438 tiles; "
                                  "black tiles and dark zones are not damage");
    game->code_page = code_page_new(source, encoding, texts_sample, game, error);
    return game->code_page != nullptr ? g_steal_pointer(&game) : nullptr;
}

void game_free(Game *game)
{
    if (game == nullptr)
        return;
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        table_clear(&game->tables[tag]);
    usage_free(game->usage);
    tiles_free(game->tiles);
    holes_clear(&game->holes);
    g_array_unref(game->zones);
    code_page_free(game->code_page);
    g_free(game);
}
