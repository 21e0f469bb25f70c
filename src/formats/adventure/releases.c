#include "formats/adventure/releases.h"

#include <libdeflate.h>

/* Several times the largest release, so that a huge file is not read through for nothing. */
enum { LARGEST_CANDIDATE = 16 << 20 };

static const Release RELEASES[] = {
    {"Yoda Stories demo", DEFAULT_ENCODING, 0xF9543F00},
    {"Yoda Stories, English 1.0", DEFAULT_ENCODING, 0x1A8764FB},
    {"Yoda Stories, English 1.1", DEFAULT_ENCODING, 0xB0FE9C2A},
    {"Yoda Stories, English 1.2", DEFAULT_ENCODING, 0x6B79555B},
    {"Yoda Stories, German", DEFAULT_ENCODING, 0xE7DB255D},
    {"Yoda Stories, Spanish", DEFAULT_ENCODING, 0xA0CE2095},
    {"Yoda Stories, Italian", DEFAULT_ENCODING, 0xE196F1BE},
    {"Yoda Stories, French", DEFAULT_ENCODING, 0x1D3B09FC},
    {"Yoda Stories, Brazilian Portuguese", DEFAULT_ENCODING, 0x2180282A},
    {"Yoda Stories, Russian (2006 fan version)", "CP1251", 0x2350308B},
    {"Indiana Jones and His Desktop Adventures, English", DEFAULT_ENCODING, 0x5D35D1A6},
};

const Release *release_identify(const Source *source)
{
    if (source->size > LARGEST_CANDIDATE)
        return NULL;
    uint32_t crc = 0;
    uint8_t chunk[1 << 16];
    for (uint64_t offset = 0; offset < source->size; offset += sizeof chunk) {
        RetroarcError ignored; /* reading that part of the tree reports it */
        size_t size = source_clip(source, (Span){offset, sizeof chunk}).size;
        if (!source_read(source, offset, chunk, size, &ignored))
            return NULL;
        crc = libdeflate_crc32(crc, chunk, size);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASES); i++)
        if (RELEASES[i].crc32 == crc)
            return &RELEASES[i];
    return NULL;
}
