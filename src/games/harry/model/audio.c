#include "games/harry/model/audio.h"

#include "base/cursor.h"
#include "formats/wav.h"

#include <math.h>

enum {
    BASE_RATE = 8192,
    MOST_SOUND_BYTES = UINT16_MAX, /* what one block of memory holds in DOS */

    /* ProTracker's layout. */
    FIRST_LENGTH_FIELD = 42,
    SAMPLE_RECORD_SIZE = 30,
    SAMPLE_COUNT = 31,
    ORDER_COUNT_FIELD = 950,
    ORDERS_FIELD = 952,
    MOST_ORDERS = 128,
    SIGNATURE_FIELD = 1080,
    HEADER_SIZE = 1084,
    PATTERN_SIZE = 1024,
};

uint32_t sound_rate(const char *name)
{
    /* The game's program plays these so many semitones from the base rate. */
    static const struct {
        const char *name;
        int note;
    } NOTES[] = {{"TERMINAL.4BT", 3}, {"MISSILE.4BT", 4}, {"HIT.4BT", 5},    {"PHOTON.4BT", 5},
                 {"GRENADE.4BT", 10}, {"ZAPIN.4BT", 15},  {"BOOM3.4BT", -10}};
    for (size_t i = 0; i < G_N_ELEMENTS(NOTES); i++)
        if (g_ascii_strcasecmp(name, NOTES[i].name) == 0)
            return (uint32_t)lround((double)BASE_RATE * exp2(NOTES[i].note / 12.0));
    return BASE_RATE;
}

/* Appends `count` bytes as twice as many 8-bit samples. Past the end of `stored`, those are 0. */
static void append_widened(GString *out, const Blob *stored, size_t start, size_t count)
{
    const size_t at = out->len;
    uint8_t *samples = (uint8_t *)g_string_set_size(out, at + 2 * count)->str + at;
    for (size_t i = 0; i < count; i++) {
        const uint8_t pair = start + i < stored->size ? stored->bytes[start + i] : 0;
        samples[2 * i] = pair & 0xF0;
        samples[2 * i + 1] = (uint8_t)(pair << 4);
    }
}

/* The nearest 4-bit value. `sign` is 0x80 for signed samples, and 0 for unsigned ones. */
static unsigned narrowed(uint8_t sample, unsigned sign)
{
    return MIN(((sample ^ sign) + 8) >> 4, 15U) ^ (sign >> 4);
}

/* An odd count is filled up with silence. */
static void append_narrowed(GString *out, const uint8_t *samples, size_t count, unsigned sign)
{
    for (size_t i = 0; i < count; i += 2) {
        const uint8_t second = i + 1 < count ? samples[i + 1] : (uint8_t)(0x80 ^ sign);
        g_string_append_c(out, (char)(narrowed(samples[i], sign) << 4 | narrowed(second, sign)));
    }
}

uint64_t sound_wav_size(uint64_t stored_size)
{
    return WAV_HEADER_SIZE + 2 * stored_size;
}

void sound_write_wav(GString *out, const Blob *stored, uint32_t rate)
{
    wav_write_header(out, rate, (uint32_t)(2 * stored->size));
    append_widened(out, stored, 0, stored->size);
}

Blob *sound_from_wav(const Blob *wav, uint32_t rate, RetroarcError *error)
{
    g_autoptr(Blob) samples = wav_read(wav, rate, (size_t)2 * MOST_SOUND_BYTES, error);
    if (samples == nullptr)
        return nullptr;
    GString *out = g_string_new(nullptr);
    append_narrowed(out, samples->bytes, samples->size, 0);
    return blob_from_text(out);
}

static bool check_header(const Blob *file, RetroarcError *error)
{
    if (file->size < HEADER_SIZE || memcmp(file->bytes + SIGNATURE_FIELD, "M.K.", 4) != 0)
        return FAIL(error, EINVAL, "it is not a ProTracker module of four channels");
    const uint8_t count = file->bytes[ORDER_COUNT_FIELD];
    return (count >= 1 && count <= MOST_ORDERS) ||
           FAIL(error, EINVAL, "the module cannot be %u patterns long", count);
}

/* The file has each pattern up to the highest of so many orders. */
static Music measure(const uint8_t *header, size_t order_count)
{
    size_t highest = 0;
    for (size_t i = 0; i < order_count; i++)
        highest = MAX(highest, header[ORDERS_FIELD + i]);
    Music music = {HEADER_SIZE + (highest + 1) * PATTERN_SIZE, 0};
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        music.sample_bytes += big_u16(header + FIRST_LENGTH_FIELD + i * SAMPLE_RECORD_SIZE);
    return music;
}

bool music_parse(const Blob *stored, Music *music, RetroarcError *error)
{
    *music = (Music){};
    if (!check_header(stored, error))
        return false;
    const Music found = measure(stored->bytes, stored->bytes[ORDER_COUNT_FIELD]);
    if (found.patterns_end > stored->size)
        return FAIL(error, EINVAL, "the module ends inside its patterns");
    *music = found;
    return found.patterns_end + found.sample_bytes <= stored->size ||
           FAIL(error, EINVAL, "the module ends inside its samples");
}

uint64_t music_module_size(const Music *music)
{
    return music->patterns_end + 2 * music->sample_bytes;
}

void music_write_module(GString *out, const Blob *stored, const Music *music)
{
    const size_t count = stored->bytes[ORDER_COUNT_FIELD];
    const size_t start = out->len;
    g_string_append_len(out, (const char *)stored->bytes, (gssize)music->patterns_end);
    /* Players count patterns by all the orders, where the game's files have left-overs. */
    memset(out->str + start + ORDERS_FIELD + count, 0, MOST_ORDERS - count);
    append_widened(out, stored, music->patterns_end, music->sample_bytes);
}

Blob *music_from_module(const Blob *module, RetroarcError *error)
{
    if (!check_header(module, error))
        return nullptr;
    const Music whole = measure(module->bytes, MOST_ORDERS);
    if (music_module_size(&whole) > module->size) {
        error_format(error, EINVAL, "the module is cut short");
        return nullptr;
    }
    const Music played = measure(module->bytes, module->bytes[ORDER_COUNT_FIELD]);
    GString *out = g_string_new_len((const char *)module->bytes, (gssize)played.patterns_end);
    append_narrowed(out, module->bytes + whole.patterns_end, 2 * whole.sample_bytes, 0x80);
    return blob_from_text(out);
}
