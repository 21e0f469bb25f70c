#include "app/common/options.h"

void options_split(const char *list, GPtrArray *options)
{
    while (*list != '\0') {
        GString *option = g_string_new(nullptr);
        for (bool quoted = false; *list != '\0' && (quoted || *list != ','); list++) {
            if (*list == '"')
                quoted = !quoted;
            else
                g_string_append_c(option, *list == '\\' && list[1] != '\0' ? *++list : *list);
        }
        list += *list == ',';
        if (option->len > 0)
            g_ptr_array_add(options, g_strdup(option->str));
        g_string_free(option, TRUE);
    }
}

const char *option_value(const char *option, const char *key)
{
    size_t length = strlen(key);
    return strncmp(option, key, length) == 0 && option[length] == '=' ? option + length + 1
                                                                      : nullptr;
}

static bool parse_size(const char *text, size_t *size, RetroarcError *error)
{
    static const char UNITS[] = "KMG";
    char *end = nullptr;
    errno = 0;
    guint64 number = g_ascii_strtoull(text, &end, 10);
    const char *unit = *end != '\0' ? strchr(UNITS, g_ascii_toupper(*end)) : nullptr;
    size_t shift = unit != nullptr ? 10 * (size_t)(unit - UNITS + 1) : 0;
    end += unit != nullptr;
    if (!g_ascii_isdigit(*text) || errno != 0 || number > SIZE_MAX >> shift ||
        (*end != '\0' && g_ascii_strcasecmp(end, "B") != 0 && g_ascii_strcasecmp(end, "iB") != 0))
        return FAIL(error, EINVAL, "cache=%s: expected a size such as 512K, 64M or 1G", text);
    *size = (size_t)number << shift;
    return true;
}

OptionResult option_apply(const char *option, RetroarcOptions *tree, RetroarcError *error)
{
    const char *cache = option_value(option, "cache");
    if (cache != nullptr)
        return parse_size(cache, &tree->cache_bytes, error) ? OPTION_TAKEN : OPTION_INVALID;
    const struct {
        const char *key;
        const char **value;
    } texts[] = {{"palette", &tree->palette}, {"encoding", &tree->encoding}, {"game", &tree->game}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *value = option_value(option, texts[i].key);
        if (value == nullptr)
            continue;
        *texts[i].value = value;
        if (*value != '\0')
            return OPTION_TAKEN;
        error_format(error, EINVAL, "option '%s' needs a value", option);
        return OPTION_INVALID;
    }
    if (strcmp(option, "compress") == 0 || strcmp(option, "nocompress") == 0) {
        tree->compress = option[0] == 'c';
        return OPTION_TAKEN;
    }
    error_format(error, EINVAL, "unknown option '%s'; see --help", option);
    return OPTION_UNKNOWN;
}

void print_formats_help(FILE *stream)
{
    g_autofree char *formats = retroarc_formats("\n  ");
    fprintf(stream,
            "\nFILE is one of these, or a folder, download or disc image that holds them:\n  %s\n",
            formats);
}
