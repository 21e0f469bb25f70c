/* gettext's files for translators, through libgettextpo. */
#ifndef FORMATS_PO_FILE_H
#define FORMATS_PO_FILE_H

#include "base/blob.h"

typedef struct {
    char *context;
    char *text;
    char *comment;     /* for the translator */
    char *translation; /* only when it is read */
    bool is_fuzzy;     /* marked as needing work */
} PoEntry;

/* An array of PoEntry that frees their strings. */
GArray *po_entries_new(void);

/*
 * Appends the entries to a template, with nothing translated. Each takes a kilobyte meanwhile, so a
 * long template is best written in several calls, of which only the first is `with_header`.
 */
bool po_write_template(GString *out, const char *project, const GArray *entries, bool with_header,
                       RetroarcError *error);

/* All its entries, in UTF-8. An error gives only the cause. */
GArray *po_read_translations(const Blob *file, RetroarcError *error);

#endif
