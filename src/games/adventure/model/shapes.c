#include "games/adventure/model/shapes.h"

#include "games/adventure/model/zone.h"
#include "games/adventure/model/zone_index.h"

static void skip_sound(Cursor *cursor, G_GNUC_UNUSED Dialect dialect, G_GNUC_UNUSED Tag tag)
{
    parse_sound(cursor);
}

static void skip_puzzle(Cursor *cursor, Dialect dialect, G_GNUC_UNUSED Tag tag)
{
    parse_puzzle(cursor, dialect);
}

static void skip_character(Cursor *cursor, Dialect dialect, G_GNUC_UNUSED Tag tag)
{
    parse_character(cursor, dialect);
}

static void skip_numbers(Cursor *cursor, G_GNUC_UNUSED Dialect dialect, Tag tag)
{
    cursor_take(cursor, tag == TAG_CHWP ? 4 : 2);
}

static void skip_name(Cursor *cursor, Dialect dialect, Tag tag)
{
    cursor_take(cursor, tag == TAG_TNAM ? tile_name_size(dialect) : SHORT_NAME_SIZE);
}

const TableShape TABLE_SHAPES[] = {
    {TAG_SNDS, LIST_COUNTED, "sound", .skip = skip_sound},
    {TAG_ZONE, LIST_COUNTED, "zone", zone_skip_daw_block, .header_size = DAW_ZONE_HEADER_SIZE},
    {TAG_ZAUX, LIST_BARE, "zone", .skip = zone_skip_part},
    {TAG_ZAX2, LIST_BARE, "zone", .skip = zone_skip_part},
    {TAG_ZAX3, LIST_BARE, "zone", .skip = zone_skip_part},
    {TAG_ZAX4, LIST_BARE, "zone", .skip = zone_skip_part},
    {TAG_HTSP, LIST_OF_SOME_IDS, "zone", .skip = zone_skip_part},
    {TAG_ACTN, LIST_OF_SOME_IDS, "zone", .skip = zone_skip_part},
    {TAG_ANAM, LIST_OF_SOME_IDS, "zone", .skip = zone_skip_part},
    {TAG_ZNAM, LIST_OF_SOME_IDS, "zone", skip_name, .same_size = true},
    {TAG_PUZ2, LIST_OF_ALL_IDS, "puzzle", .skip = skip_puzzle},
    {TAG_PNAM, LIST_COUNTED, "puzzle", skip_name, .same_size = true},
    {TAG_CHAR, LIST_OF_ALL_IDS, "character", .skip = skip_character},
    {TAG_CHWP, LIST_OF_SOME_IDS, "character", skip_numbers, .same_size = true},
    {TAG_CAUX, LIST_OF_SOME_IDS, "character", skip_numbers, .same_size = true},
    {TAG_TNAM, LIST_OF_SOME_IDS, "tile", skip_name, .same_size = true},
    {TAG_TGEN, LIST_BARE, "tile", skip_numbers, .same_size = true},
    {0},
};
