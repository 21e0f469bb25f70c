#include "base/names.h"

#include "base/text.h"

#include <string.h>

/* Leaves room within NAME_MAX for "~250000" and a longer extension. */
enum { LONGEST_NAME = 240 };

struct Names {
    GTree *taken;
    GTree *last_number; /* by wanted name, so that many repeats stay linear */
};

/* Windows takes these for devices, whatever extension follows. */
static bool is_device(const char *name, size_t length)
{
    static const char *const DEVICES[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$", nullptr};
    static const char *const PORT_SUFFIXES[] = {"¹", "²", "³", nullptr};
    char stem[sizeof "CONOUT$"] = "";
    for (size_t i = 0; i < length && length < sizeof stem; i++)
        stem[i] = g_ascii_toupper(name[i]);
    if (g_str_has_prefix(stem, "COM") || g_str_has_prefix(stem, "LPT"))
        return (length == 4 && g_ascii_isdigit(stem[3])) ||
               g_strv_contains(PORT_SUFFIXES, stem + 3);
    return g_strv_contains(DEVICES, stem);
}

char *name_clean(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *clean = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at != '\0' && clean->len < LONGEST_NAME;
         at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool unsafe = text_is_control(letter) || strchr("/\\:*?\"<>|", *at) != nullptr;
        g_string_append_unichar(clean, unsafe ? '_' : letter);
    }
    while (clean->len > 0 && strchr(". ", clean->str[clean->len - 1]) != nullptr)
        g_string_truncate(clean, clean->len - 1);
    size_t first_part = strcspn(clean->str, ".");
    while (first_part > 0 && clean->str[first_part - 1] == ' ')
        first_part--;
    if (clean->len == 0 || is_device(clean->str, first_part))
        g_string_insert_c(clean, (gssize)first_part, '_');
    return g_string_free(clean, FALSE);
}

char *name_clean_stem(const char *name)
{
    g_autofree char *clean = name_clean(name);
    clean[text_stem_length(clean)] = '\0';
    return name_clean(clean);
}

char *name_numbered(unsigned number, int width, char *name)
{
    if (name == nullptr)
        return g_strdup_printf("%0*u", width, number);
    /* A name that is all dots and spaces still shows as "_". */
    g_autofree char *whole =
        g_strdup_printf("%0*u-%s", width, number, name[strspn(name, ". ")] != '\0' ? name : "_");
    g_free(name);
    return name_clean(whole);
}

char *name_folded(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_utf8_casefold(valid, -1);
}

bool name_is_called(const char *name, const char *wanted)
{
    g_autofree char *folded = name_folded(name);
    g_autofree char *target = name_folded(wanted);
    g_autofree char *stem = g_strndup(folded, text_stem_length(folded));
    g_autofree char *image = g_strconcat(stem, ".png", nullptr);
    return strcmp(target, folded) == 0 || strcmp(target, stem) == 0 || strcmp(target, image) == 0;
}

static int compare_keys(const void *left, const void *right, [[maybe_unused]] void *context)
{
    return strcmp(left, right);
}

GTree *name_map_new(GDestroyNotify free_value)
{
    return g_tree_new_full(compare_keys, nullptr, g_free, free_value);
}

Names *names_new(void)
{
    Names *names = g_new(Names, 1);
    names->taken = name_map_new(nullptr);
    names->last_number = name_map_new(g_free);
    return names;
}

void names_free(Names *names)
{
    g_tree_unref(names->taken);
    g_tree_unref(names->last_number);
    g_free(names);
}

static char *key_for(const char *stem, const char *extension)
{
    g_autofree char *name = g_strconcat(stem, extension, nullptr);
    return name_folded(name);
}

static bool is_free(const Names *names, const char *stem, const char *const *extensions)
{
    for (; *extensions != nullptr; extensions++) {
        g_autofree char *key = key_for(stem, *extensions);
        if (g_tree_lookup_node(names->taken, key) != nullptr)
            return false;
    }
    return true;
}

static char *number_stem(Names *names, const char *stem, const char *const *extensions)
{
    char *key = key_for(stem, extensions[0]);
    const unsigned *last = g_tree_lookup(names->last_number, key);
    unsigned number = last != nullptr ? *last : 1;
    char *numbered = nullptr;
    do {
        g_free(numbered);
        numbered = g_strdup_printf("%s~%u", stem, ++number);
    } while (!is_free(names, numbered, extensions));
    g_tree_replace(names->last_number, key, g_memdup2(&number, sizeof number));
    return numbered;
}

char *names_claim_stem(Names *names, const char *stem, const char *const *extensions)
{
    char *claimed =
        is_free(names, stem, extensions) ? g_strdup(stem) : number_stem(names, stem, extensions);
    for (; *extensions != nullptr; extensions++)
        g_tree_insert(names->taken, key_for(claimed, *extensions), nullptr);
    return claimed;
}

char *names_claim(Names *names, const char *name)
{
    const char *extension = name + text_stem_length(name);
    g_autofree char *stem = g_strndup(name, text_stem_length(name));
    g_autofree char *claimed = names_claim_stem(names, stem, (const char *[]){extension, nullptr});
    return g_strconcat(claimed, extension, nullptr);
}
