/* Small jobs on text and file names. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <glib.h>
#include <stdint.h>

/* True for control characters, and for those that break a line or reverse the text around them. */
bool text_is_control(gunichar letter);

/* Appends `text` with those spelled as \xNN or \uNNNN, so that it cannot steer a terminal. */
void text_append_printable(GString *out, const char *text);

/* Maps and scripts are mostly numbers, and printf would take most of their time. */
void text_append_number(GString *out, int number);

/* Whether two texts may be one, read in different one-byte code pages. Line ends do not count. */
bool text_same_but_for_code_page(const char *a, const char *b);
/* "s", unless there is just one. */
const char *text_plural_ending(size_t count);
/* How many bytes at the start are the mark with which Windows editors begin UTF-8: 3 or 0. */
size_t text_utf8_mark_size(const void *bytes, size_t size);

bool text_has_extension(const char *name, const char *extension);

/* `extensions` ends with nullptr. */
bool text_has_any_extension(const char *name, const char *const *extensions);

/* The length of `name` up to its last dot. */
size_t text_stem_length(const char *name);

/* The width to pad numbers to in a folder whose highest number is `highest`. */
int text_number_width(unsigned highest, int at_least);

/* A saved text without its mark, and in UTF-8 if it was UTF-16. nullptr if it has a NUL. Free it.
 */
char *text_from_file(const uint8_t *bytes, size_t size);

#endif
