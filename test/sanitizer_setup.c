/* Linked into sanitizer builds. */
#include <malloc.h>

/*
 * A sanitizer replaces malloc, so glibc sets up its own heap only at the first malloc_trim. That
 * crashes if two threads get there at once.
 */
[[gnu::constructor]] static void set_up_heap(void)
{
    malloc_trim(0);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

/* libgettextpo leaks a few bytes for each PO file that it reads. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libgettextpo";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
