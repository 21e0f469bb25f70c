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

bool tag_is_known(const uint8_t *tag);
bool tag_is_printable(const uint8_t *tag);

#endif
