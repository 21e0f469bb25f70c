#include "formats/wav.h"

#include "base/cursor.h"

#include <math.h>

enum {
    FORMAT_SIZE = 16,
    PCM = 1,
    FLOATS = 3,
    EXTENSIBLE = 0xFFFE, /* the real encoding then comes later */
    EXTENSIBLE_FIELD = 24,
};

typedef struct {
    unsigned encoding;
    size_t channels;
    uint32_t rate;
    size_t sample_size;
    const uint8_t *data;
    uint64_t moments; /* each has a sample for every channel */
} Wav;

void wav_write_header(GString *out, uint32_t rate, uint32_t count)
{
    append_u32(g_string_append(out, "RIFF"), WAV_HEADER_SIZE - 8 + count);
    append_u32(g_string_append(out, "WAVEfmt "), FORMAT_SIZE);
    append_u16(append_u16(out, PCM), 1);      /* channels */
    append_u32(append_u32(out, rate), rate);  /* samples and bytes to a second */
    append_u16(append_u16(out, 1), CHAR_BIT); /* bytes and bits to a sample */
    append_u32(g_string_append(out, "data"), count);
}

static void read_format(const uint8_t *chunk, size_t size, Wav *wav)
{
    const bool is_extensible = little_u16(chunk) == EXTENSIBLE && size >= EXTENSIBLE_FIELD + 2;
    wav->encoding = little_u16(is_extensible ? chunk + EXTENSIBLE_FIELD : chunk);
    wav->channels = little_u16(chunk + 2);
    wav->rate = little_u32(chunk + 4);
    wav->sample_size = little_u16(chunk + 14) / CHAR_BIT;
}

static bool parse(const Blob *file, Wav *wav, RetroarcError *error)
{
    Cursor cursor = cursor_over(file->bytes, file->size, 0);
    const uint8_t *head = cursor_take(&cursor, 12);
    if (head == nullptr || memcmp(head, "RIFF", 4) != 0 || memcmp(head + 8, "WAVE", 4) != 0)
        return FAIL(error, EINVAL, "it is not a WAV file");
    size_t data_size = 0;
    while (wav->data == nullptr && (head = cursor_take(&cursor, 8)) != nullptr) {
        /* A program that writes to a pipe cannot go back to give the size. */
        const size_t size = MIN(little_u32(head + 4), cursor_left(&cursor));
        const uint8_t *chunk = cursor_take(&cursor, size);
        cursor_take(&cursor, size % 2);
        if (memcmp(head, "fmt ", 4) == 0 && size >= FORMAT_SIZE)
            read_format(chunk, size, wav);
        if (memcmp(head, "data", 4) == 0) {
            wav->data = chunk;
            data_size = size;
        }
    }
    const bool is_known = wav->encoding == PCM ? wav->sample_size >= 1 && wav->sample_size <= 4
                                               : wav->encoding == FLOATS && wav->sample_size == 4;
    if (!is_known || wav->channels == 0 || wav->rate == 0)
        return FAIL(error, EINVAL,
                    "its encoding is not PCM or 32-bit floats; save it as 16-bit PCM");
    wav->moments = data_size / wav->channels / wav->sample_size;
    return wav->moments > 0 || FAIL(error, EINVAL, "it has no samples");
}

/* From -1 to 1. */
static double sample_at(const Wav *wav, size_t index)
{
    const uint8_t *bytes = wav->data + index * wav->sample_size;
    if (wav->sample_size == 1)
        return (bytes[0] - 128) / 128.0;
    if (wav->encoding == PCM) /* its last two bytes say more than 8 bits can keep */
        return (int16_t)little_u16(bytes + wav->sample_size - 2) / 32768.0;
    const uint32_t bits = little_u32(bytes);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 0;
}

Blob *wav_read(const Blob *file, uint32_t rate, size_t most, RetroarcError *error)
{
    Wav wav = {};
    if (!parse(file, &wav, error))
        return nullptr;
    const uint64_t moments = wav.moments;
    const uint64_t count = MAX((uint64_t)((double)moments * rate / wav.rate), 1);
    if (count > most) {
        error_format(error, EINVAL, "it lasts %.1f seconds, and the game has room for %.1f",
                     (double)count / rate, (double)most / rate);
        return nullptr;
    }
    Blob *samples = blob_new(count, error);
    /* Each is the mean of all channels over its stretch of time. */
    for (size_t i = 0; samples != nullptr && i < count; i++) {
        const size_t first = i * moments / count * wav.channels;
        const size_t end = MAX((i + 1) * moments / count * wav.channels, first + wav.channels);
        double sum = 0;
        for (size_t at = first; at < end; at++)
            sum += sample_at(&wav, at);
        samples->bytes[i] = (uint8_t)CLAMP(128.5 + 128 * sum / (double)(end - first), 0, UINT8_MAX);
    }
    return samples;
}
