#include "games/adventure/model/scanner.h"

#include "base/cursor.h"

void scanner_peek(Scanner *scanner, uint64_t offset, uint8_t *bytes, size_t size)
{
    holes_read(scanner->holes, scanner->source, (Span){offset, size}, bytes);
}

bool scanner_has_tag(Scanner *scanner, uint64_t offset, const char *tag)
{
    uint8_t found[TAG_SIZE];
    scanner_peek(scanner, offset, found, TAG_SIZE);
    return memcmp(found, tag, TAG_SIZE) == 0;
}

static bool leads_to_section(Scanner *scanner, uint64_t offset)
{
    uint8_t header[SECTION_HEADER_SIZE];
    uint8_t next[TAG_SIZE];
    scanner_peek(scanner, offset, header, sizeof header);
    uint64_t end = offset + sizeof header + little_u32(header + TAG_SIZE);
    scanner_peek(scanner, end, next, sizeof next);
    if (tag_is_printable(header))
        return end == scanner->source->size || tag_is_printable(next);
    return little_u32(header) != 0 && tag_find(next) != TAG_UNKNOWN;
}

bool scanner_at_section(Scanner *scanner, uint64_t offset)
{
    uint8_t tag[TAG_SIZE];
    scanner_peek(scanner, offset, tag, sizeof tag);
    return tag_find(tag) != TAG_UNKNOWN || leads_to_section(scanner, offset);
}

bool scanner_is_sure_section(Scanner *scanner, const uint8_t *tag, uint64_t offset)
{
    if (tag_find(tag) == TAG_UNKNOWN)
        return false;
    /* A DTA's ZONE has no size to follow. */
    return leads_to_section(scanner, offset) ||
           (memcmp(tag, "ZONE", TAG_SIZE) == 0 && scanner_has_tag(scanner, offset + 14, "IZON"));
}

uint64_t scanner_search(Scanner *scanner, uint64_t start, ScannerTest *test)
{
    enum { STEP = 4096 };
    uint8_t window[STEP + TAG_SIZE];
    for (; start < scanner->source->size; start += STEP) {
        scanner_peek(scanner, start, window, sizeof window);
        for (size_t i = 0; i < STEP; i++)
            if (g_ascii_isupper(window[i]) && test(scanner, window + i, start + i))
                return start + i;
    }
    return scanner->source->size;
}
