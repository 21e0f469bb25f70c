/* Which release a file is, and so which code page its text is in. */
#ifndef GAMES_ADVENTURE_RELEASES_H
#define GAMES_ADVENTURE_RELEASES_H

#include "base/charset.h"
#include "io/source.h"

typedef struct CodePage CodePage;

/*
 * `encoding` is the user's choice, or NULL. `may_be_russian` is false if the sections rule it out.
 */
CodePage *code_page_new(const Source *source, const char *encoding, bool may_be_russian,
                        RetroarcError *error);
void code_page_free(CodePage *code_page);

/*
 * The character set for some of the file's text. It takes reading the whole file, unless the text
 * is `plain`: the same in the code page of every release.
 */
Charset *code_page_charset(CodePage *code_page, bool plain, RetroarcError *error);

/* Sets *name to the release's, or to NULL for an unknown file. Reads the whole file, once. */
bool code_page_release(CodePage *code_page, const char **name, RetroarcError *error);

/* By its size and its count of tiles, so that a demo with edited art is still the demo. */
bool release_is_demo(const Source *source, size_t tile_count);

#endif
