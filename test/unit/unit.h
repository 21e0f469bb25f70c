#ifndef TEST_UNIT_H
#define TEST_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#define TEST(name) static void name([[maybe_unused]] void **state)

/* Each runs one file's tests and returns how many failed. */
int test_base(void);
int test_names(void);
int test_options(void);
int test_cache(void);
int test_pictures(void);
int test_packages(void);

/* Frees `actual`. */
void assert_text(char *actual, const char *expected);

#endif
