/* Finds where sections and zones start, also when the sizes that lead to them are wrong. */
#ifndef GAMES_ADVENTURE_MODEL_SCANNER_H
#define GAMES_ADVENTURE_MODEL_SCANNER_H

#include "base/problems.h"
#include "games/adventure/model/tags.h"
#include "io/holes.h"

typedef struct {
    const Source *source;
    Holes *holes;
    Problems *problems;
} Scanner;

typedef bool ScannerTest(Scanner *scanner, const uint8_t *tag, uint64_t offset);

/* Bytes past the end of the file, or in a hole, read as zeros. */
void scanner_peek(Scanner *scanner, uint64_t offset, uint8_t *bytes, size_t size);
bool scanner_has_tag(Scanner *scanner, uint64_t offset, const char *tag);
bool scanner_at_section(Scanner *scanner, uint64_t offset);

/* The first offset from `start` on where a tag passes `test`, or the file's size. */
uint64_t scanner_search(Scanner *scanner, uint64_t start, ScannerTest *test);

/* A ScannerTest: a known section that leads to another. Text and pixels can spell a tag. */
bool scanner_is_sure_section(Scanner *scanner, const uint8_t *tag, uint64_t offset);

#endif
