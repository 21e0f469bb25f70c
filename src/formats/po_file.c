#include "formats/po_file.h"

#include "base/charset.h"
#include "base/text.h"

#include <gettext-po.h>
#include <pthread.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

/* The library keeps its state in globals, and so does the way out of its fatal errors. */
static struct {
    pthread_mutex_t lock;
    jmp_buf escape;
    RetroarcError *error;
} library = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void on_error(int severity, [[maybe_unused]] po_message_t message,
                     [[maybe_unused]] const char *file, size_t line, [[maybe_unused]] size_t column,
                     [[maybe_unused]] int is_multiline, const char *text)
{
    if (severity != PO_SEVERITY_WARNING && library.error->code == 0) {
        g_autofree char *place =
            line != SIZE_MAX && line > 0 ? g_strdup_printf("line %zu: ", line) : g_strdup("");
        error_format(library.error, EINVAL, "%s%s", place, text);
    }
    if (severity == PO_SEVERITY_FATAL_ERROR)
        longjmp(library.escape, 1);
}

static void
on_error_in_two(int severity, po_message_t message, const char *file, size_t line, size_t column,
                int is_multiline, const char *text, [[maybe_unused]] po_message_t other,
                [[maybe_unused]] const char *other_file, [[maybe_unused]] size_t other_line,
                [[maybe_unused]] size_t other_column, [[maybe_unused]] int other_is_multiline,
                [[maybe_unused]] const char *other_text)
{
    on_error(severity, message, file, line, column, is_multiline, text);
}

static const struct po_xerror_handler HANDLER = {on_error, on_error_in_two};

/* Runs `call`, which uses the library, alone. An error gives only the cause. */
static bool call_library(void (*call)(void *context), void *context, RetroarcError *error)
{
    pthread_mutex_lock(&library.lock);
    library.error = error;
    error->code = 0;
    if (setjmp(library.escape) == 0)
        call(context);
    pthread_mutex_unlock(&library.lock);
    return error->code == 0;
}

static void clear_entry(void *element)
{
    PoEntry *entry = element;
    g_free(entry->context);
    g_free(entry->text);
    g_free(entry->comment);
    g_free(entry->translation);
}

GArray *po_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(PoEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

/* The library does not free a message's context with the rest, unless it has been unset. */
static void free_file(po_file_t file)
{
    for (const char *const *domain = po_file_domains(file); *domain != nullptr; domain++) {
        po_message_iterator_t messages = po_message_iterator(file, *domain);
        for (po_message_t each; (each = po_next_message(messages)) != nullptr;)
            po_message_set_msgctxt(each, nullptr);
        po_message_iterator_free(messages);
    }
    po_file_free(file);
}

typedef struct {
    const char *project;
    const GArray *entries;
    const char *path;
} Template;

static void write_template(void *context)
{
    const Template *template = context;
    g_autofree char *header =
        g_strdup_printf("Project-Id-Version: %s\n"
                        "PO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: \n"
                        "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                        "Content-Transfer-Encoding: 8bit\n",
                        template->project);
    po_file_t file = po_file_create();
    po_message_iterator_t end = po_message_iterator(file, nullptr);
    po_message_t message = po_message_create();
    po_message_set_msgid(message, "");
    po_message_set_msgstr(message, header);
    po_message_insert(end, message);
    for (size_t i = 0; i < template->entries->len; i++) {
        const PoEntry *entry = &g_array_index(template->entries, PoEntry, i);
        message = po_message_create();
        po_message_set_msgctxt(message, entry->context);
        po_message_set_msgid(message, entry->text);
        po_message_set_msgstr(message, "");
        po_message_set_extracted_comments(message, entry->comment);
        po_message_insert(end, message);
    }
    po_message_iterator_free(end);
    po_file_write(file, template->path, &HANDLER);
    free_file(file);
}

/* The library reads and writes only by path. This is one to a file in memory; close *descriptor. */
static char *new_memory_file(int *descriptor, RetroarcError *error)
{
    *descriptor = memfd_create("po", MFD_CLOEXEC);
    if (*descriptor >= 0)
        return g_strdup_printf("/proc/self/fd/%d", *descriptor);
    (void)FAIL_ERRNO(error, "cannot make a file in memory");
    return nullptr;
}

bool po_write_template(GString *out, const char *project, const GArray *entries, bool with_header,
                       RetroarcError *error)
{
    int descriptor = -1;
    g_autofree char *path = new_memory_file(&descriptor, error);
    if (path == nullptr)
        return false;
    g_autofree char *text = nullptr;
    bool written = call_library(write_template, &(Template){project, entries, path}, error);
    if (written && !g_file_get_contents(path, &text, nullptr, nullptr))
        written = FAIL_ERRNO(error, path);
    close(descriptor);
    /* The library always writes the header, and an empty line before each entry. */
    const char *first_entry = written ? strstr(text, "\n\n") : nullptr;
    if (written && with_header)
        g_string_append(out, text);
    else if (first_entry != nullptr)
        g_string_append(out, first_entry + 1);
    return written;
}

typedef struct {
    const char *path;
    bool is_utf8; /* whatever its header says */
    GArray *entries;
} Reading;

static char *decoded(Charset *charset, const char *text)
{
    return text != nullptr ? charset_decode(charset, (const uint8_t *)text, strlen(text))
                           : g_strdup("");
}

static Charset *declared_charset(po_file_t file, const char *domain, bool is_utf8)
{
    const char *header = po_file_domain_header(file, domain);
    if (header == nullptr)
        header = po_file_domain_header(file, nullptr);
    const char *field = header != nullptr && !is_utf8 ? strstr(header, "charset=") : nullptr;
    const char *start = field != nullptr ? field + strlen("charset=") : "UTF-8";
    g_autofree char *name = g_strndup(start, strcspn(start, " \t\r\n;"));
    return charset_open(strcmp(name, "CHARSET") != 0 ? name : "UTF-8", library.error);
}

static void read_domain(const Reading *reading, po_file_t file, const char *domain)
{
    g_autoptr(Charset) charset = declared_charset(file, domain, reading->is_utf8);
    po_message_iterator_t messages = po_message_iterator(file, domain);
    for (po_message_t each; charset != nullptr && (each = po_next_message(messages)) != nullptr;) {
        if (*po_message_msgid(each) == '\0' || po_message_is_obsolete(each))
            continue;
        const PoEntry entry = {
            decoded(charset, po_message_msgctxt(each)), decoded(charset, po_message_msgid(each)),
            .translation = decoded(charset, po_message_msgstr(each)), po_message_is_fuzzy(each)};
        g_array_append_val(reading->entries, entry);
    }
    po_message_iterator_free(messages);
}

/* A `domain` line divides a file into parts, each for one program. All count here. */
static void read_translations(void *context)
{
    const Reading *reading = context;
    po_file_t file = po_file_read(reading->path, &HANDLER);
    if (file == nullptr) {
        (void)FAIL_ERRNO(library.error, "cannot read it");
        return;
    }
    for (const char *const *domain = po_file_domains(file); *domain != nullptr; domain++)
        read_domain(reading, file, *domain);
    free_file(file);
}

GArray *po_read_translations(const Blob *file, RetroarcError *error)
{
    /* Windows editors start a file with a mark of its encoding, which the library does not take. */
    const bool is_utf16 = file->size >= 2 && (memcmp(file->bytes, "\xFF\xFE", 2) == 0 ||
                                              memcmp(file->bytes, "\xFE\xFF", 2) == 0);
    const size_t mark = text_utf8_mark_size(file->bytes, file->size);
    gsize size = file->size - mark;
    g_autofree char *converted = is_utf16 ? g_convert((const char *)file->bytes, (gssize)size,
                                                      "UTF-8", "UTF-16", nullptr, &size, nullptr)
                                          : nullptr;
    const void *text = converted != nullptr ? converted : (const char *)file->bytes + mark;

    int descriptor = -1;
    g_autofree char *path = new_memory_file(&descriptor, error);
    if (path == nullptr)
        return nullptr;
    g_autoptr(GArray) entries = po_entries_new();
    bool was_read = write(descriptor, text, size) == (ssize_t)size;
    if (was_read)
        was_read =
            call_library(read_translations, &(Reading){path, is_utf16 || mark > 0, entries}, error);
    else
        (void)FAIL_ERRNO(error, "cannot read it");
    close(descriptor);
    return was_read ? g_steal_pointer(&entries) : nullptr;
}
