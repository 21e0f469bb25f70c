/* Which release a file is, and so which code page its text is in. */
#ifndef GAMES_ADVENTURE_MODEL_RELEASES_H
#define GAMES_ADVENTURE_MODEL_RELEASES_H

#include "base/charset.h"
#include "io/source.h"

typedef struct CodePage CodePage;

/* Appends the bytes of each of the game's texts that is not plain ASCII. */
typedef void TextSampler(const void *game, GString *out);

typedef struct {
    Charset *charset;
    const char *name;
    const char *reason;
} Encoding;

/* `encoding` is the user's choice, or nullptr. */
CodePage *code_page_new(const Source *source, const char *encoding, TextSampler *sample,
                        const void *game, RetroarcError *error);
void code_page_free(CodePage *code_page);
/* For text that is plain ASCII, and so the same in every code page that could be chosen. */
Charset *code_page_plain(const CodePage *code_page);
/* For any text. The first call reads the whole file, unless the user has chosen. */
const Encoding *code_page_encoding(CodePage *code_page, RetroarcError *error);
/* Sets *name to the release's, or to nullptr for an unknown file. Reads the whole file, once. */
bool code_page_release(CodePage *code_page, const char **name, RetroarcError *error);

/* By its size and its count of tiles, so that a demo with edited art is still the demo. */
bool release_is_demo(const Source *source, size_t tile_count);

#endif
