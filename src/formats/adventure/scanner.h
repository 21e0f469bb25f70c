/* Finds where sections and zones start, also when the sizes that lead to them are wrong. */
#ifndef FORMATS_ADVENTURE_SCANNER_H
#define FORMATS_ADVENTURE_SCANNER_H

#include "formats/entry.h"

enum { TAG_SIZE = 4, SECTION_HEADER_SIZE = 8 };

/* The `entry` of a problem that lies between sections. */
#define BETWEEN_SECTIONS "(sections)"

typedef struct {
    const Source *source;
    Problems *problems;
    bool disk_failed;
} Scanner;

typedef bool ScannerTest(Scanner *scanner, const uint8_t *tag, uint64_t offset);

/* Bytes past the end of the file, or on a bad part of the disk, read as zeros. */
void scanner_peek(Scanner *scanner, uint64_t offset, uint8_t *bytes, size_t size);
bool scanner_has_tag(Scanner *scanner, uint64_t offset, const char *tag);
bool scanner_at_section(Scanner *scanner, uint64_t offset);

/* The first offset from `start` on where a tag passes `test`, or the file's size. */
uint64_t scanner_search(Scanner *scanner, uint64_t start, ScannerTest *test);

/* A ScannerTest: a known section that leads to another. Text and pixels can spell a tag. */
bool scanner_is_sure_section(Scanner *scanner, const uint8_t *tag, uint64_t offset);

/* The sections of both games, in file order, ending with NULL. */
extern const char *const KNOWN_TAGS[];

/* A tag's place in KNOWN_TAGS, or NULL. */
const char *const *tag_find(const void *tag);
/* In how many bytes two tags differ. */
size_t tag_distance(const char *a, const char *b);
bool tag_is_printable(const uint8_t *tag);

#endif
