#include "games/adventure/releases.h"

#include <libdeflate.h>
#include <pthread.h>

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
    Charset *usual;    /* the user's, or else 1252 */
    Charset *cyrillic; /* opened when the release turns out to need it */
    bool is_settled;   /* `usual` is right, whatever the release */

    pthread_mutex_t lock; /* over the checksum, which goes on from where a failed read left it */
    uint64_t summed;
    uint32_t crc32;
};

CodePage *code_page_new(const Source *source, const char *encoding, bool may_be_russian,
                        RetroarcError *error)
{
    Charset *usual = charset_open(encoding != NULL ? encoding : "CP1252", error);
    if (usual == NULL)
        return NULL;
    CodePage *code_page = g_new(CodePage, 1);
    *code_page = (CodePage){source, usual, .is_settled = encoding != NULL || !may_be_russian,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    return code_page;
}

void code_page_free(CodePage *code_page)
{
    if (code_page == NULL)
        return;
    charset_close(code_page->usual);
    charset_close(code_page->cyrillic);
    g_free(code_page);
}

/* Called with the lock. */
static bool identify(CodePage *code_page, const Release **release, RetroarcError *error)
{
    const Source *source = code_page->source;
    *release = NULL;
    if (source->size > LARGEST_CANDIDATE)
        return true;
    while (code_page->summed < source->size) {
        uint8_t chunk[1 << 16];
        const Span span = source_clip(source, (Span){code_page->summed, sizeof chunk});
        if (!source_read(source, span.offset, chunk, span.size, error))
            return false;
        code_page->crc32 = libdeflate_crc32(code_page->crc32, chunk, span.size);
        code_page->summed += span.size;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASES); i++)
        if (RELEASES[i].crc32 == code_page->crc32)
            *release = &RELEASES[i];
    return true;
}

bool code_page_release(CodePage *code_page, const char **name, RetroarcError *error)
{
    const Release *release = NULL;
    pthread_mutex_lock(&code_page->lock);
    const bool identified = identify(code_page, &release, error);
    pthread_mutex_unlock(&code_page->lock);
    *name = release != NULL ? release->name : NULL;
    return identified;
}

static Charset *charset_of_release(CodePage *code_page, RetroarcError *error)
{
    const Release *release = NULL;
    if (!identify(code_page, &release, error)) {
        g_strlcat(error->message,
                  "; the code page is known only from the whole file, or from -o encoding=",
                  sizeof error->message);
        return NULL;
    }
    if (release == NULL || !release->is_cyrillic)
        return code_page->usual;
    if (code_page->cyrillic == NULL)
        code_page->cyrillic = charset_open("CP1251", error);
    return code_page->cyrillic;
}

Charset *code_page_charset(CodePage *code_page, bool plain, RetroarcError *error)
{
    if (plain || code_page->is_settled)
        return code_page->usual;
    pthread_mutex_lock(&code_page->lock);
    Charset *charset = charset_of_release(code_page, error);
    pthread_mutex_unlock(&code_page->lock);
    return charset;
}

bool release_is_demo(const Source *source, size_t tile_count)
{
    return source->size == DEMO_SIZE && tile_count == DEMO_TILES;
}
