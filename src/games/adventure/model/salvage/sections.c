/* Finds the next section past a damaged tag, a wrong size or a gap. */
#include "games/adventure/model/index.h"
#include "games/adventure/model/salvage/salvage.h"

#include <inttypes.h>

/* The `entry` of a problem that lies between sections. */
#define BETWEEN_SECTIONS "(sections)"

static bool is_in_hole(const SectionScan *scan, uint64_t offset)
{
    return holes_touch(scan->scanner->holes, (Span){offset, SECTION_HEADER_SIZE});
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
static Tag read_tag(const SectionScan *scan, uint64_t offset, uint8_t letters[TAG_SIZE])
{
    scanner_peek(scan->scanner, offset, letters, TAG_SIZE);
    const Tag due = successor(scan->game->dialect, scan->latest);
    const Tag exact = tag_find(letters);
    const bool is_new = exact != TAG_UNKNOWN && !scan->game->sections[exact].found;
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
static Span measure_body(const SectionScan *scan, Tag tag, const char *name, uint64_t offset)
{
    Scanner *scanner = scan->scanner;
    uint8_t size[4];
    scanner_peek(scanner, offset + TAG_SIZE, size, sizeof size);
    Span body = {offset + SECTION_HEADER_SIZE, little_u32(size)};
    const uint64_t end = span_end(body);
    if (end == scanner->source->size || scanner_at_section(scanner, end) || is_in_hole(scan, end))
        return body;
    const uint64_t next = scanner_search(scanner, body.offset, scanner_is_sure_section);
    const bool is_due =
        tag != TAG_UNKNOWN &&
        scanner_has_tag(scanner, next, tag_name(successor(scan->game->dialect, tag)));
    if (next < scanner->source->size && (next < end || is_due)) {
        problems_add(scanner->problems, name, offset + TAG_SIZE,
                     "its size of %" PRIu64 " %s the section at offset %" PRIu64, body.size,
                     next < end ? "runs over" : "stops short of", next);
        body.size = next - body.offset;
    }
    return body;
}

static FoundSection read_section(const SectionScan *scan, uint64_t offset)
{
    Problems *problems = scan->scanner->problems;
    uint8_t letters[TAG_SIZE];
    FoundSection section = {.offset = offset, .tag = read_tag(scan, offset, letters)};
    g_autofree char *as_read = printable_tag(letters);
    const bool is_known = section.tag != TAG_UNKNOWN;
    g_strlcpy(section.name, is_known ? tag_name(section.tag) : as_read, sizeof section.name);
    if (memcmp(section.name, letters, TAG_SIZE) != 0)
        problems_add(problems, section.name, offset, "its tag is damaged, and reads %s", as_read);
    if (is_known && scan->game->sections[section.tag].found)
        problems_add(problems, section.name, offset, "the section repeats; the first is decoded");
    if (!section_is_dta_zones(scan, &section))
        section.body = measure_body(scan, section.tag, section.name, offset);
    return section;
}

/* Bytes that belong to no section are kept under a name that says where they were. */
static void add_rubble(const SectionScan *scan, uint64_t start, uint64_t end)
{
    entries_add(scan->entries, g_strdup_printf("rubble-%" PRIu64, start),
                (Span){start, end - start}, scan->game->source, nullptr);
}

/* Returns where the next section starts, or the size of the file. */
static uint64_t skip_gap(const SectionScan *scan, uint64_t offset)
{
    Scanner *scanner = scan->scanner;
    uint8_t letters[TAG_SIZE];
    const bool starts_section =
        read_tag(scan, offset, letters) != TAG_UNKNOWN || scanner_at_section(scanner, offset);
    const bool unreadable = is_in_hole(scan, offset);
    if (starts_section && !unreadable)
        return offset;
    const uint64_t next = scanner_search(scanner, offset + 1, scanner_is_sure_section);
    if (!unreadable && next == scanner->source->size && tag_is_printable(letters))
        return offset; /* an unknown section, cut short */
    if (!unreadable) {
        problems_add(scanner->problems, BETWEEN_SECTIONS, offset,
                     "no section starts here; %" PRIu64 " bytes are skipped", next - offset);
        add_rubble(scan, offset, next);
    }
    scanner_peek(scanner, next, letters, sizeof letters);
    Gap gap = {{offset, next - offset}, scan->latest, tag_find(letters), unreadable};
    g_array_append_val(scan->gaps, gap);
    return next;
}

/* Whether the file ends early at `offset`, where `last` does. If so, this says why. */
static bool ends_early(const SectionScan *scan, const Entry *last, uint64_t offset)
{
    Problems *problems = scan->scanner->problems;
    const uint64_t size = scan->game->source->size;
    if (scan->latest == TAG_ENDF)
        problems_add(problems, "ENDF", offset, "%" PRIu64 " bytes follow the last section",
                     size - offset);
    else if (offset + SECTION_HEADER_SIZE > size)
        problems_add(problems, BETWEEN_SECTIONS, offset,
                     "cut short: the file ends after %s, with no ENDF", last->name);
    else if (scan->entries->len >= LIMIT_SECTIONS)
        problems_add(problems, BETWEEN_SECTIONS, offset,
                     "the file has more than the limit of %d sections", LIMIT_SECTIONS);
    else
        return false;
    if (offset < size && (scan->latest == TAG_ENDF || offset + SECTION_HEADER_SIZE <= size))
        add_rubble(scan, offset, size);
    return true;
}

bool salvage_next_section(SectionScan *scan, const Entry *last, FoundSection *section)
{
    const uint64_t end = span_end(last->span);
    if (ends_early(scan, last, end))
        return false;
    const uint64_t offset = skip_gap(scan, end);
    if (offset == scan->game->source->size)
        return false;
    *section = read_section(scan, offset);
    return true;
}
