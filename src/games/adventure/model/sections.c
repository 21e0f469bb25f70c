#include "games/adventure/model/sections.h"

#include "base/limits.h"
#include "games/adventure/model/salvage.h"
#include "games/adventure/model/zone_index.h"

#include <inttypes.h>

/* The `entry` of a problem that lies between sections. */
#define BETWEEN_SECTIONS "(sections)"

typedef struct {
    Scanner *scanner;
    Game *game;
    Entries *entries;
    GArray *gaps;
    Tag latest; /* of the known sections */
} Walk;

static bool is_in_hole(const Walk *walk, uint64_t offset)
{
    return holes_touch(walk->scanner->holes, (Span){offset, SECTION_HEADER_SIZE});
}

/* Only a DAW has these sections, and names its sounds with a drive letter. */
static Dialect dialect_by_sections(const Walk *walk)
{
    const Section *sections = walk->game->sections;
    for (Tag tag = TAG_ZAUX; tag <= TAG_ACTN; tag++)
        if (sections[tag].found)
            return DIALECT_DAW;
    uint8_t start[7] = {0};
    if (sections[TAG_SNDS].found)
        scanner_peek(walk->scanner, sections[TAG_SNDS].body.offset, start, sizeof start);
    return start[5] == ':' && start[6] == '\\' ? DIALECT_DAW : DIALECT_DTA;
}

static Dialect dialect_by_zones(const Walk *walk, uint64_t tag_offset)
{
    if (scanner_has_tag(walk->scanner, tag_offset + 14, "IZON"))
        return DIALECT_DTA;
    uint8_t size[4];
    scanner_peek(walk->scanner, tag_offset + TAG_SIZE, size, sizeof size);
    if (scanner_has_tag(walk->scanner, tag_offset + 10, "IZON") ||
        scanner_has_tag(walk->scanner, tag_offset + SECTION_HEADER_SIZE + little_u32(size), "ZAUX"))
        return DIALECT_DAW;
    return dialect_by_sections(walk);
}

/* The section that the file should have after `tag`. */
static Tag successor(Dialect dialect, Tag tag)
{
    do
        tag++;
    while (tag < TAG_ENDF && !tag_is_required(dialect, tag));
    return MIN(tag, TAG_ENDF);
}

/* An unknown tag is no damage, unless it is one byte away from the one that is due. */
static Tag read_tag(const Walk *walk, uint64_t offset, uint8_t letters[TAG_SIZE])
{
    scanner_peek(walk->scanner, offset, letters, TAG_SIZE);
    const Tag due = successor(walk->game->dialect, walk->latest);
    const Tag exact = tag_find(letters);
    const bool is_new = exact != TAG_UNKNOWN && !walk->game->sections[exact].found;
    return !is_new && tag_distance(letters, tag_name(due)) <= 1 ? due : exact;
}

static char *printable_tag(const uint8_t *letters)
{
    char *name = g_strnfill(TAG_SIZE, '_');
    for (size_t i = 0; i < TAG_SIZE; i++)
        if (g_ascii_isprint(letters[i]))
            name[i] = (char)letters[i];
    return name;
}

/* A size that leads nowhere is wrong if it runs over a section, or stops short of the next due. */
static Span measure_body(const Walk *walk, Tag tag, const char *name, uint64_t offset)
{
    Scanner *scanner = walk->scanner;
    uint8_t size[4];
    scanner_peek(scanner, offset + TAG_SIZE, size, sizeof size);
    Span body = {offset + SECTION_HEADER_SIZE, little_u32(size)};
    const uint64_t end = span_end(body);
    if (end == scanner->source->size || scanner_at_section(scanner, end) || is_in_hole(walk, end))
        return body;
    const uint64_t next = scanner_search(scanner, body.offset, scanner_is_sure_section);
    const bool is_due =
        tag != TAG_UNKNOWN &&
        scanner_has_tag(scanner, next, tag_name(successor(walk->game->dialect, tag)));
    if (next < scanner->source->size && (next < end || is_due)) {
        problems_add(scanner->problems, name, offset + TAG_SIZE,
                     "its size of %" PRIu64 " %s the section at offset %" PRIu64, body.size,
                     next < end ? "runs over" : "stops short of", next);
        body.size = next - body.offset;
    }
    return body;
}

static const Entry *add_section(Walk *walk, uint64_t offset)
{
    Game *game = walk->game;
    Problems *problems = walk->scanner->problems;
    uint8_t letters[TAG_SIZE];
    const Tag tag = read_tag(walk, offset, letters);
    g_autofree char *as_read = printable_tag(letters);
    const char *name = tag != TAG_UNKNOWN ? tag_name(tag) : as_read;
    const bool is_first = tag != TAG_UNKNOWN && !game->sections[tag].found;
    if (memcmp(name, letters, TAG_SIZE) != 0)
        problems_add(problems, name, offset, "its tag is damaged, and reads %s", as_read);
    if (tag != TAG_UNKNOWN && !is_first)
        problems_add(problems, name, offset, "the section repeats; the first is decoded");

    if (tag == TAG_ZONE && is_first)
        game->dialect = dialect_by_zones(walk, offset);
    const bool has_size = tag != TAG_ZONE || !is_first || game->dialect == DIALECT_DAW;
    const Span body = has_size ? measure_body(walk, tag, name, offset)
                               : zone_index_dta(walk->scanner, game, offset + TAG_SIZE, true);
    /* The index of zones says which one a cut is in, which tells more than a count of bytes. */
    const Entry *entry =
        entries_add(walk->entries, g_strdup(name), body, game->source, has_size ? problems : NULL);
    if (is_first) {
        game->sections[tag] =
            (Section){.found = true, .explained = entry->cut, .body = entry->span};
        walk->latest = tag;
    }
    return entry;
}

/* Bytes that belong to no section are kept under a name that says where they were. */
static void add_rubble(const Walk *walk, uint64_t start, uint64_t end)
{
    entries_add(walk->entries, g_strdup_printf("rubble-%" PRIu64, start),
                (Span){start, end - start}, walk->game->source, NULL);
}

/* Returns where the next section starts, or the size of the file. */
static uint64_t skip_gap(const Walk *walk, uint64_t offset)
{
    Scanner *scanner = walk->scanner;
    uint8_t letters[TAG_SIZE];
    const bool starts_section =
        read_tag(walk, offset, letters) != TAG_UNKNOWN || scanner_at_section(scanner, offset);
    const bool unreadable = is_in_hole(walk, offset);
    if (starts_section && !unreadable)
        return offset;
    const uint64_t next = scanner_search(scanner, offset + 1, scanner_is_sure_section);
    if (!unreadable && next == scanner->source->size && tag_is_printable(letters))
        return offset; /* an unknown section, cut short */
    if (!unreadable) {
        problems_add(scanner->problems, BETWEEN_SECTIONS, offset,
                     "no section starts here; %" PRIu64 " bytes are skipped", next - offset);
        add_rubble(walk, offset, next);
    }
    scanner_peek(scanner, next, letters, sizeof letters);
    Gap gap = {{offset, next - offset}, walk->latest, tag_find(letters), unreadable};
    g_array_append_val(walk->gaps, gap);
    return next;
}

/* Whether the walk ends at `offset`, where `last` does. If it ends early, this says why. */
static bool is_finished(const Walk *walk, const Entry *last, uint64_t offset)
{
    Problems *problems = walk->scanner->problems;
    const uint64_t size = walk->game->source->size;
    if (last->cut || (walk->latest == TAG_ENDF && offset == size))
        return true;
    if (walk->latest == TAG_ENDF)
        problems_add(problems, "ENDF", offset, "%" PRIu64 " bytes follow the last section",
                     size - offset);
    else if (offset + SECTION_HEADER_SIZE > size)
        problems_add(problems, BETWEEN_SECTIONS, offset,
                     "cut short: the file ends after %s, with no ENDF", last->name);
    else if (walk->entries->len >= LIMIT_SECTIONS)
        problems_add(problems, BETWEEN_SECTIONS, offset,
                     "the file has more than the limit of %d sections", LIMIT_SECTIONS);
    else
        return false;
    if (offset < size && (walk->latest == TAG_ENDF || offset + SECTION_HEADER_SIZE <= size))
        add_rubble(walk, offset, size);
    return true;
}

static const Entry *add_version(const Walk *walk)
{
    uint8_t header[SECTION_HEADER_SIZE];
    scanner_peek(walk->scanner, 0, header, sizeof header);
    if (tag_find(header) != TAG_VERS)
        problems_add(is_in_hole(walk, 0) ? NULL : walk->scanner->problems, "VERS", 0,
                     "its tag is damaged");
    else if (little_u32(header + TAG_SIZE) != 0x200)
        problems_add(walk->scanner->problems, "VERS", TAG_SIZE, "the version is 0x%X, not 0x200",
                     little_u32(header + TAG_SIZE));
    walk->game->sections[TAG_VERS].found = true;
    return entries_add(walk->entries, g_strdup("VERS"), (Span){TAG_SIZE, 4}, walk->game->source,
                       NULL);
}

void sections_read(Scanner *scanner, Game *game, Entries *entries)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    Walk walk = {scanner, game, entries, gaps, TAG_VERS};
    const Entry *last = add_version(&walk);
    while (!is_finished(&walk, last, span_end(last->span))) {
        const uint64_t offset = skip_gap(&walk, span_end(last->span));
        if (offset == game->source->size)
            break;
        last = add_section(&walk, offset);
    }
    if (!game->sections[TAG_ZONE].found)
        game->dialect = dialect_by_sections(&walk);
    for (size_t i = 0; i < gaps->len; i++)
        salvage_gap(scanner, game, entries, g_array_index(gaps, Gap, i));
    /* What a cut file lacks is lost, not merely absent. */
    for (Tag tag = walk.latest + 1; tag < TAG_TGEN; tag++)
        game->sections[tag].explained = true;
}
