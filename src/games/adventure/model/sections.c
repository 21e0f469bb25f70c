#include "games/adventure/model/index.h"

#include "games/adventure/model/zone_index.h"

static bool is_in_hole(const SectionScan *scan, uint64_t offset)
{
    return holes_touch(scan->scanner->holes, (Span){offset, SECTION_HEADER_SIZE});
}

/* Only a DAW has these sections, and names its sounds with a drive letter. */
static Dialect dialect_by_sections(const SectionScan *scan)
{
    const Section *sections = scan->game->sections;
    for (Tag tag = TAG_ZAUX; tag <= TAG_ACTN; tag++)
        if (sections[tag].found)
            return DIALECT_DAW;
    uint8_t start[7] = {};
    if (sections[TAG_SNDS].found)
        scanner_peek(scan->scanner, sections[TAG_SNDS].body.offset, start, sizeof start);
    return start[5] == ':' && start[6] == '\\' ? DIALECT_DAW : DIALECT_DTA;
}

static Dialect dialect_by_zones(const SectionScan *scan, uint64_t tag_offset)
{
    if (scanner_has_tag(scan->scanner, tag_offset + 14, "IZON"))
        return DIALECT_DTA;
    uint8_t size[4];
    scanner_peek(scan->scanner, tag_offset + TAG_SIZE, size, sizeof size);
    if (scanner_has_tag(scan->scanner, tag_offset + 10, "IZON") ||
        scanner_has_tag(scan->scanner, tag_offset + SECTION_HEADER_SIZE + little_u32(size), "ZAUX"))
        return DIALECT_DAW;
    return dialect_by_sections(scan);
}

bool section_is_dta_zones(const SectionScan *scan, const FoundSection *section)
{
    if (section->tag != TAG_ZONE || scan->game->sections[TAG_ZONE].found)
        return false;
    scan->game->dialect = dialect_by_zones(scan, section->offset);
    return scan->game->dialect == DIALECT_DTA;
}

/* False unless a known section starts here, for the first time, and leads to another. */
static bool read_header(const SectionScan *scan, uint64_t offset, FoundSection *section)
{
    uint8_t header[SECTION_HEADER_SIZE];
    scanner_peek(scan->scanner, offset, header, sizeof header);
    const Span body = {offset + sizeof header, little_u32(header + TAG_SIZE)};
    *section = (FoundSection){.offset = offset, .tag = tag_find(header), .body = body};
    memcpy(section->name, header, TAG_SIZE);
    const uint64_t size = scan->game->source->size;
    if (section->tag == TAG_UNKNOWN || scan->game->sections[section->tag].found ||
        body.offset > size || is_in_hole(scan, offset))
        return false;
    return section_is_dta_zones(scan, section) || span_end(body) == size ||
           scanner_at_section(scan->scanner, span_end(body));
}

static const Entry *add_section(SectionScan *scan, const FoundSection *section)
{
    Game *game = scan->game;
    const bool is_zones = section_is_dta_zones(scan, section);
    const Span body = is_zones
                          ? zone_index_dta(scan->scanner, game, section->offset + TAG_SIZE, true)
                          : section->body;
    /* The index of zones says which one a cut is in, which tells more than a count of bytes. */
    const Entry *entry = entries_add(scan->entries, g_strdup(section->name), body, game->source,
                                     is_zones ? nullptr : scan->scanner->problems);
    if (section->tag != TAG_UNKNOWN && !game->sections[section->tag].found) {
        game->sections[section->tag] =
            (Section){.found = true, .explained = entry->cut, .body = entry->span};
        scan->latest = section->tag;
    }
    return entry;
}

static const Entry *add_version(const SectionScan *scan)
{
    uint8_t header[SECTION_HEADER_SIZE];
    scanner_peek(scan->scanner, 0, header, sizeof header);
    if (tag_find(header) != TAG_VERS)
        problems_add(is_in_hole(scan, 0) ? nullptr : scan->scanner->problems, "VERS", 0,
                     "its tag is damaged");
    else if (little_u32(header + TAG_SIZE) != 0x200)
        problems_add(scan->scanner->problems, "VERS", TAG_SIZE, "the version is 0x%X, not 0x200",
                     little_u32(header + TAG_SIZE));
    scan->game->sections[TAG_VERS].found = true;
    return entries_add(scan->entries, g_strdup("VERS"), (Span){TAG_SIZE, 4}, scan->game->source,
                       nullptr);
}

void sections_read(Scanner *scanner, Game *game, Entries *entries)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    SectionScan scan = {scanner, game, entries, gaps, TAG_VERS};
    const Entry *last = add_version(&scan);
    while (!last->cut && (scan.latest != TAG_ENDF || span_end(last->span) < game->source->size)) {
        FoundSection next;
        const bool is_plain = scan.latest != TAG_ENDF && entries->len < LIMIT_SECTIONS &&
                              read_header(&scan, span_end(last->span), &next);
        if (!is_plain && !salvage_next_section(&scan, last, &next))
            break;
        last = add_section(&scan, &next);
    }
    if (!game->sections[TAG_ZONE].found)
        game->dialect = dialect_by_sections(&scan);
    for (size_t i = 0; i < gaps->len; i++)
        salvage_gap(scanner, game, entries, g_array_index(gaps, Gap, i));
    /* What a cut file lacks is lost, not merely absent. */
    for (Tag tag = scan.latest + 1; tag < TAG_TGEN; tag++)
        game->sections[tag].explained = true;
}
