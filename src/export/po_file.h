/* gettext's files for translators, through libgettextpo. */
#ifndef EXPORT_PO_FILE_H
#define EXPORT_PO_FILE_H

#include "base/error.h"

typedef struct {
    char *context;
    char *text;
    char *comment; /* for the translator */
} PoEntry;

/* An array of PoEntry that frees their strings. */
GArray *po_entries_new(void);

/* A template: the entries, with nothing translated. */
bool po_write_template(GString *out, const char *project, const GArray *entries,
                       RetroarcError *error);

#endif
