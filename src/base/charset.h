/* Old code pages to UTF-8. */
#ifndef BASE_CHARSET_H
#define BASE_CHARSET_H

#include "base/error.h"

typedef struct Charset Charset;

Charset *charset_open(const char *name, RetroarcError *error);
void charset_close(Charset *charset);

/* A byte with no meaning becomes U+FFFD, and NUL becomes the control character SUB. */
char *charset_decode(Charset *charset, const uint8_t *bytes, size_t size);

/* Appends UTF-8 `text` in the character set. An error names a character that is not in it. */
bool charset_encode(const Charset *charset, const char *text, GString *out, RetroarcError *error);

/* How many bytes the first character takes: more than 1 only in code pages such as 932. */
size_t charset_character_size(Charset *charset, const uint8_t *bytes, size_t size);

/* Whether these bytes mean the same in both. */
bool charsets_agree(Charset *first, Charset *second, const GString *bytes);
/* The Windows code page that uchardet takes the text for; nullptr for Western or any other. */
const char *charset_guess_windows(const GString *text);

#define CHARSET_ADVICE "; pack it with -o encoding="

/* After charset_encode has failed: adds CHARSET_ADVICE and a code page that has all of `text`, if
 * any. */
bool charset_advise(const char *text, RetroarcError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Charset, charset_close)

#endif
