#include "formats/adventure/sections.h"

#include "base/bounds.h"
#include "formats/adventure/records.h"
#include "formats/adventure/zone_index.h"

#include <inttypes.h>

/* For a file that has lost its zones: only a DAW names its sounds with a drive letter. */
static Dialect dialect_by_sounds(Scanner *scanner, const Game *game)
{
    const Entry *sounds = section_find(game, "SNDS");
    uint8_t start[7] = {0};
    if (sounds != NULL)
        scanner_peek(scanner, sounds->span.offset, start, sizeof start);
    return start[5] == ':' && start[6] == '\\' ? DIALECT_DAW : DIALECT_DTA;
}

static Dialect dialect_by_zones(Scanner *scanner, const Game *game, uint64_t tag_offset)
{
    if (scanner_has_tag(scanner, tag_offset + 10, "IZON"))
        return DIALECT_DAW;
    if (scanner_has_tag(scanner, tag_offset + 14, "IZON"))
        return DIALECT_DTA;
    return dialect_by_sounds(scanner, game);
}

static char *tag_name(const uint8_t *tag)
{
    char *name = g_strnfill(TAG_SIZE, '_');
    for (size_t i = 0; i < TAG_SIZE; i++)
        if (g_ascii_isprint(tag[i]))
            name[i] = (char)tag[i];
    return name;
}

/* A size that leads nowhere is wrong if it runs over a section, or stops short of the usual next.
 */
static const Entry *add_sized_section(Scanner *scanner, const Game *game, Entries *sections,
                                      uint64_t offset)
{
    uint8_t header[SECTION_HEADER_SIZE];
    scanner_peek(scanner, offset, header, sizeof header);
    char *name = tag_name(header);
    const char *const *known = tag_find(header);
    if (known != NULL && section_find(game, name) != NULL)
        problems_add(scanner->problems, name, offset, "the section repeats; the first is decoded");
    Span body = {offset + sizeof header, little_u32(header + TAG_SIZE)};
    if (span_end(body) != scanner->source->size && !scanner_at_section(scanner, span_end(body))) {
        uint64_t next = scanner_search(scanner, body.offset, scanner_is_sure_section);
        bool is_successor =
            known != NULL && known[1] != NULL && scanner_has_tag(scanner, next, known[1]);
        if (next < scanner->source->size && (next < span_end(body) || is_successor)) {
            problems_add(scanner->problems, name, offset + TAG_SIZE,
                         "its size of %" PRIu64 " %s the section at offset %" PRIu64, body.size,
                         next < span_end(body) ? "runs over" : "stops short of", next);
            body.size = next - body.offset;
        }
    }
    return entries_add(sections, name, body, scanner->source, scanner->problems);
}

static const Entry *add_section(Scanner *scanner, Game *game, Entries *sections, uint64_t offset)
{
    if (!scanner_has_tag(scanner, offset, "ZONE") || section_find(game, "ZONE") != NULL)
        return add_sized_section(scanner, game, sections, offset);
    game->dialect = dialect_by_zones(scanner, game, offset);
    if (game->dialect == DIALECT_DTA) {
        /* The index says which zone a cut is in, which tells more than a count of bytes. */
        Span body = zone_index_dta(scanner, game, offset + TAG_SIZE);
        return entries_add(sections, g_strdup("ZONE"), body, scanner->source, NULL);
    }
    return add_sized_section(scanner, game, sections, offset);
}

/* Returns where the next section starts, or the size of the file. */
static uint64_t skip_rubble(Scanner *scanner, uint64_t offset)
{
    if (scanner_at_section(scanner, offset))
        return offset;
    uint8_t tag[TAG_SIZE];
    scanner_peek(scanner, offset, tag, sizeof tag);
    uint64_t next = scanner_search(scanner, offset, scanner_is_sure_section);
    if (next == scanner->source->size && tag_is_printable(tag))
        return offset; /* an unknown section, cut short */
    problems_add(scanner->problems, BETWEEN_SECTIONS, offset,
                 "no section starts here; %" PRIu64 " bytes are skipped", next - offset);
    return next;
}

static void walk_sections(Scanner *scanner, Game *game, Entries *sections)
{
    const uint64_t size = scanner->source->size;
    const Entry *last =
        entries_add(sections, g_strdup("VERS"), (Span){TAG_SIZE, 4}, scanner->source, NULL);
    while (!last->cut) {
        uint64_t offset = span_end(last->span);
        if (strcmp(last->name, "ENDF") == 0) {
            if (offset < size)
                problems_add(scanner->problems, "ENDF", offset,
                             "%" PRIu64 " bytes follow the last section", size - offset);
            return;
        }
        if (offset + SECTION_HEADER_SIZE > size) {
            problems_add(scanner->problems, BETWEEN_SECTIONS, offset,
                         "cut short: the file ends after %s, with no ENDF", last->name);
            return;
        }
        if (sections->len == LIMIT_SECTIONS) {
            problems_add(scanner->problems, BETWEEN_SECTIONS, offset,
                         "the file has more than the limit of %d sections", LIMIT_SECTIONS);
            return;
        }
        offset = skip_rubble(scanner, offset);
        if (offset == size)
            return;
        last = add_section(scanner, game, sections, offset);
    }
}

static bool tag_belongs_in(Dialect dialect, const char *tag)
{
    static const char ONLY_IN_DAW[] = "ZAUX ZAX2 ZAX3 ZAX4 HTSP ACTN ZNAM PNAM ANAM";
    return strcmp(tag, "TGEN") != 0 && (dialect == DIALECT_DAW || strstr(ONLY_IN_DAW, tag) == NULL);
}

/* An unknown section is no fault, unless it stands in for a missing one that is one byte away. */
static void repair_tag(Scanner *scanner, const Game *game, Entry *section)
{
    const uint64_t offset = section->span.offset - SECTION_HEADER_SIZE;
    for (const char *const *known = KNOWN_TAGS; *known != NULL; known++) {
        if (tag_distance(section->name, *known) == 1 && tag_belongs_in(game->dialect, *known) &&
            section_find(game, *known) == NULL) {
            problems_add(scanner->problems, *known, offset, "its tag is damaged, and reads %s",
                         section->name);
            g_strlcpy(section->name, *known, TAG_SIZE + 1);
            return;
        }
    }
    if (!scanner_has_tag(scanner, offset, section->name))
        problems_add(scanner->problems, section->name, offset, "its tag is not text");
}

void sections_read(Game *game, Entries *sections, Problems *problems)
{
    Scanner scanner = {.source = game->source, .problems = problems};
    walk_sections(&scanner, game, sections);
    if (section_find(game, "ZONE") == NULL)
        game->dialect = dialect_by_sounds(&scanner, game);
    for (size_t i = 0; i < sections->len; i++)
        if (tag_find(entries_at(sections, i)->name) == NULL)
            repair_tag(&scanner, game, entries_at(sections, i));
    const Entry *zones = section_find(game, "ZONE");
    if (game->dialect == DIALECT_DAW && zones != NULL)
        zone_index_daw(&scanner, game, zones);
}
