#include "games/adventure/model/salvage/salvage.h"
#include "games/adventure/model/zone_index.h"

static bool is_missing(const Game *game, Gap gap, Tag tag)
{
    /* Only its size tells whether a gap at the end of a DTA held a translation's TGEN. */
    const bool may_be_genders =
        tag == TAG_TGEN && game->dialect == DIALECT_DTA && gap.before == TAG_TNAM &&
        gap.span.size > 2 * game->sections[TAG_TILE].body.size / TILE_RECORD_SIZE;
    return !game->sections[tag].found && (tag_is_required(game->dialect, tag) || may_be_genders);
}

/*
 * Whether the loss may cover the first tile's place, and so a real header at its end. A blank tile
 * is zeros too, but a loss runs on to the end of a sector.
 */
static bool is_wiped(Scanner *scanner, uint64_t offset)
{
    uint8_t bytes[TILE_RECORD_SIZE + SECTOR_SIZE];
    const size_t size = TILE_RECORD_SIZE + -(offset + TILE_RECORD_SIZE) % SECTOR_SIZE;
    scanner_peek(scanner, offset, bytes, size);
    return bytes_are_zero(bytes, size);
}

/*
 * Tiles have no ids, so they are counted back from their end. That gives their numbers only if the
 * loss is too short to have swallowed a whole tile along with the headers.
 */
static bool align_tiles(Scanner *scanner, Span *body)
{
    const uint64_t spare = body->size % TILE_RECORD_SIZE;
    *body = (Span){body->offset + spare, body->size - spare};
    return spare >= SECTION_HEADER_SIZE && !is_wiped(scanner, body->offset);
}

/* `is_alone`: no other section was lost with it, so it starts where the gap does. */
static void recover(Scanner *scanner, Game *game, Tag tag, Gap gap, bool is_alone)
{
    Section *section = &game->sections[tag];
    if (tag == TAG_ZONE && game->dialect == DIALECT_DTA) {
        Scanner quiet = {scanner->source, scanner->holes, nullptr};
        section->body = zone_index_dta(&quiet, game, gap.span.offset + TAG_SIZE, false);
        section->found = true;
        return;
    }
    Span body = {gap.span.offset + SECTION_HEADER_SIZE, gap.span.size - SECTION_HEADER_SIZE};
    if (is_alone || tag != TAG_TILE || align_tiles(scanner, &body))
        *section = (Section){true, !is_alone, true, gap.unreadable, body};
}

void salvage_gap(Scanner *scanner, Game *game, Entries *entries, Gap gap)
{
    size_t missing = 0;
    Tag last = TAG_UNKNOWN;
    for (Tag tag = gap.before + 1; tag < gap.after; tag++) {
        if (!is_missing(game, gap, tag))
            continue;
        game->sections[tag] = (Section){.explained = true, .unreadable = gap.unreadable};
        if (gap.unreadable)
            entries_add(entries, g_strdup(tag_name(tag)), (Span){gap.span.offset, 0}, game->source,
                        nullptr)
                ->unreadable = true;
        missing++;
        last = tag;
    }
    /* The others lay wholly in what was lost, since their headers and the last one's did. */
    if (missing > 0 && gap.span.size > SECTION_HEADER_SIZE)
        recover(scanner, game, last, gap, missing == 1);
    if (game->sections[TAG_ZONE].unreadable && !game->sections[TAG_ZONE].found)
        game->zones_unreadable = true;
}
