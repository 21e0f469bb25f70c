#include "base/charset.h"

#include <iconv.h>
#include <pthread.h>
#include <uchardet.h>

struct Charset {
    char *name;
    iconv_t converter;
    pthread_mutex_t lock;
};

Charset *charset_open(const char *name, RetroarcError *error)
{
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        error_format(error, EINVAL, "unknown encoding '%s'; `iconv --list` names the known ones",
                     name);
        return nullptr;
    }
    Charset *charset = g_new(Charset, 1);
    charset->name = g_strdup(name);
    charset->converter = converter;
    pthread_mutex_init(&charset->lock, nullptr);
    return charset;
}

void charset_close(Charset *charset)
{
    if (charset == nullptr)
        return;
    iconv_close(charset->converter);
    pthread_mutex_destroy(&charset->lock);
    g_free(charset->name);
    g_free(charset);
}

char *charset_decode(Charset *charset, const uint8_t *bytes, size_t size)
{
    g_autoptr(GString) text = g_string_sized_new(size);
    char *input = (char *)bytes;
    pthread_mutex_lock(&charset->lock);
    for (bool flushed = false; !flushed;) {
        char chunk[512];
        char *output = chunk;
        size_t room = sizeof chunk;
        /* The last round, with no input, gives up a letter held back for a combining accent. */
        flushed = size == 0;
        bool stopped = iconv(charset->converter, flushed ? nullptr : &input, &size, &output,
                             &room) == SIZE_MAX;
        bool meaningless = stopped && errno != E2BIG && size > 0;
        g_string_append_len(text, chunk, output - chunk);
        if (meaningless) {
            g_string_append(text, "\uFFFD");
            input++;
            size--;
        }
    }
    pthread_mutex_unlock(&charset->lock);

    for (size_t i = 0; i < text->len; i++)
        if (text->str[i] == '\0')
            text->str[i] = '\x1A';
    /* iconv lets through code points that are past the end of Unicode. */
    return g_utf8_make_valid(text->str, (gssize)text->len);
}

size_t charset_character_size(Charset *charset, const uint8_t *bytes, size_t size)
{
    enum { LONGEST_CHARACTER = 4 };
    size_t found = 1;
    pthread_mutex_lock(&charset->lock);
    for (size_t length = 1; length <= MIN(size, LONGEST_CHARACTER); length++) {
        char decoded[32];
        char *input = (char *)bytes;
        char *output = decoded;
        if (iconv(charset->converter, &input, &(size_t){length}, &output,
                  &(size_t){sizeof decoded}) != SIZE_MAX) {
            found = length;
            break;
        }
    }
    iconv(charset->converter, nullptr, nullptr, nullptr, nullptr);
    pthread_mutex_unlock(&charset->lock);
    return found;
}

bool charset_encode(const Charset *charset, const char *text, GString *out, RetroarcError *error)
{
    /* Some systems save an accent apart from its letter. */
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    if (composed == nullptr)
        return FAIL(error, EINVAL, "it is not valid UTF-8");
    gsize taken = 0;
    gsize size = 0;
    g_autofree char *bytes =
        g_convert(composed, -1, charset->name, "UTF-8", &taken, &size, nullptr);
    if (bytes == nullptr)
        return FAIL(error, EINVAL, "'%.*s' is not in code page %s",
                    (int)(g_utf8_next_char(composed + taken) - (composed + taken)),
                    composed + taken, charset->name);
    g_string_append_len(out, bytes, (gssize)size);
    return true;
}

bool charsets_agree(Charset *first, Charset *second, const GString *bytes)
{
    g_autofree char *a = charset_decode(first, (const uint8_t *)bytes->str, bytes->len);
    g_autofree char *b = charset_decode(second, (const uint8_t *)bytes->str, bytes->len);
    return strcmp(a, b) == 0;
}

const char *charset_guess_windows(const GString *text)
{
    /* uchardet's other answers come mostly from a few Western words, and so are not believed. */
    static const char *const CODE_PAGES[][2] = {
        {"WINDOWS-1250", "CP1250"}, {"ISO-8859-2", "CP1250"},   {"WINDOWS-1251", "CP1251"},
        {"MAC-CYRILLIC", "CP1251"}, {"WINDOWS-1253", "CP1253"}, {"ISO-8859-7", "CP1253"},
        {"SHIFT_JIS", "CP932"},     {"GB18030", "CP936"},       {"UHC", "CP949"},
        {"BIG5", "CP950"},
    };
    const char *code_page = nullptr;
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, text->str, text->len);
    uchardet_data_end(detector);
    for (size_t i = 0; i < G_N_ELEMENTS(CODE_PAGES); i++)
        if (strcmp(uchardet_get_charset(detector), CODE_PAGES[i][0]) == 0)
            code_page = CODE_PAGES[i][1];
    uchardet_delete(detector);
    return code_page;
}

bool charset_advise(const char *text, RetroarcError *error)
{
    static const char *const NAMES[] = {"cp1252", "cp1250", "cp1251", "cp1253", "cp1254",
                                        "cp1255", "cp1256", "cp1257", "cp874",  "cp932",
                                        "cp950",  "cp949",  "cp936"};
    RetroarcError ignored;
    g_autoptr(GString) bytes = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(Charset) other = charset_open(NAMES[i], &ignored);
        if (other != nullptr && charset_encode(other, text, bytes, &ignored)) {
            const RetroarcError cause = *error;
            error_format(error, cause.code, "%s" CHARSET_ADVICE "%s", cause.message, NAMES[i]);
            return true;
        }
    }
    return false;
}
