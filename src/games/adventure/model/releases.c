#include "games/adventure/model/releases.h"

#include <libdeflate.h>
#include <pthread.h>

#define WESTERN "CP1252"

enum {
    /* Several times the largest release, so that a huge file is not read through for nothing. */
    LARGEST_CANDIDATE = 16 << 20,
    DEMO_SIZE = 4587113,
    DEMO_TILES = 2128,
};

typedef struct {
    const char *name;
    uint32_t crc32; /* of the whole file, since nothing in it names its language */
    bool is_cyrillic;
} Release;

static const Release RELEASES[] = {
    {"Yoda Stories demo", 0xF9543F00, false},
    {"Yoda Stories, English 1.0", 0x1A8764FB, false},
    {"Yoda Stories, English 1.1", 0xB0FE9C2A, false},
    {"Yoda Stories, English 1.2", 0x6B79555B, false},
    {"Yoda Stories, German", 0xE7DB255D, false},
    {"Yoda Stories, Spanish", 0xA0CE2095, false},
    {"Yoda Stories, Italian", 0xE196F1BE, false},
    {"Yoda Stories, French", 0x1D3B09FC, false},
    {"Yoda Stories, Brazilian Portuguese", 0x2180282A, false},
    {"Yoda Stories, Russian (2006 fan version)", 0x2350308B, true},
    {"Indiana Jones and His Desktop Adventures, English", 0x5D35D1A6, false},
};

struct CodePage {
    const Source *source;
    TextSampler *sample;
    const void *game;
    Encoding usual; /* the user's, or else 1252 */
    Encoding found; /* with no charset until it is needed */
    bool is_chosen;

    pthread_mutex_t lock; /* over `found` and the checksum */
    bool is_summed;
    uint32_t crc32;
};

CodePage *code_page_new(const Source *source, const char *encoding, TextSampler *sample,
                        const void *game, RetroarcError *error)
{
    const char *name = encoding != nullptr ? encoding : WESTERN;
    Charset *usual = charset_open(name, error);
    if (usual == nullptr)
        return nullptr;
    CodePage *code_page = g_new(CodePage, 1);
    *code_page = (CodePage){.source = source,
                            .sample = sample,
                            .game = game,
                            .usual = {usual, name, "named by the encoding option"},
                            .is_chosen = encoding != nullptr,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    return code_page;
}

void code_page_free(CodePage *code_page)
{
    if (code_page == nullptr)
        return;
    charset_close(code_page->usual.charset);
    charset_close(code_page->found.charset);
    g_free(code_page);
}

/* Called with the lock. */
static bool identify(CodePage *code_page, const Release **release, RetroarcError *error)
{
    const Source *source = code_page->source;
    *release = nullptr;
    if (source->size > LARGEST_CANDIDATE)
        return true;
    if (!code_page->is_summed) {
        g_autoptr(Blob) file = source_load(source, source_whole(source), error);
        if (file == nullptr)
            return false;
        code_page->crc32 = libdeflate_crc32(0, file->bytes, file->size);
        code_page->is_summed = true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASES); i++)
        if (RELEASES[i].crc32 == code_page->crc32)
            *release = &RELEASES[i];
    return true;
}

bool code_page_release(CodePage *code_page, const char **name, RetroarcError *error)
{
    const Release *release = nullptr;
    pthread_mutex_lock(&code_page->lock);
    const bool identified = identify(code_page, &release, error);
    pthread_mutex_unlock(&code_page->lock);
    *name = release != nullptr ? release->name : nullptr;
    return identified;
}

/* Whether `text` means something else in that code page than in the usual one. */
static bool reads_otherwise(const CodePage *code_page, const GString *text, const char *name)
{
    RetroarcError ignored; /* a code page that this system lacks cannot be used */
    g_autoptr(Charset) other = charset_open(name, &ignored);
    return other != nullptr && !charsets_agree(other, code_page->usual.charset, text);
}

/* Called with the lock. If some of the file cannot be read, the text that can be read decides. */
static Encoding find_encoding(CodePage *code_page)
{
    RetroarcError ignored;
    const Release *release = nullptr;
    if (identify(code_page, &release, &ignored) && release != nullptr)
        return (Encoding){.name = release->is_cyrillic ? "CP1251" : WESTERN,
                          .reason = "that of this release"};
    g_autoptr(GString) text = g_string_new(nullptr);
    code_page->sample(code_page->game, text);
    const char *guess = charset_guess_windows(text);
    if (guess != nullptr && reads_otherwise(code_page, text, guess))
        return (Encoding){.name = guess, .reason = "uchardet recognised it in the text"};
    return (Encoding){.name = WESTERN, .reason = "the usual one, and the text suggests no other"};
}

Charset *code_page_plain(const CodePage *code_page)
{
    return code_page->usual.charset;
}

const Encoding *code_page_encoding(CodePage *code_page, RetroarcError *error)
{
    if (code_page->is_chosen)
        return &code_page->usual;
    pthread_mutex_lock(&code_page->lock);
    Encoding *found = &code_page->found;
    uint8_t byte;
    /* A game that cannot be unpacked just now would show no text, and be taken for Western. */
    if (found->charset == nullptr &&
        (source_read(code_page->source, 0, &byte, 1, error) || !error_is_passing(error))) {
        *found = find_encoding(code_page);
        found->charset = charset_open(found->name, error);
    }
    const bool is_open = found->charset != nullptr;
    pthread_mutex_unlock(&code_page->lock);
    return is_open ? found : nullptr;
}

bool release_is_demo(const Source *source, size_t tile_count)
{
    return source->size == DEMO_SIZE && tile_count == DEMO_TILES;
}
