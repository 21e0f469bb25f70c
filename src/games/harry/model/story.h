/* Dialogue (DLG) and pages of help (INS), as plain text. */
#ifndef GAMES_HARRY_MODEL_STORY_H
#define GAMES_HARRY_MODEL_STORY_H

#include "base/blob.h"

/* In UTF-8, without colour codes and control characters. Free it. */
char *story_decode(const uint8_t *bytes, size_t size);

/* Appends a paragraph that starts with who says it. */
void story_append_speech(GString *out, const char *speaker, const char *text);

void story_write_dialogue(GString *out, const Blob *file);
void story_write_page(GString *out, const Blob *file);

#endif
