/* PKWARE's Data Compression Library format, which the freeware release's banks use. */
#include "games/harry/model/bank.h"

#include <pthread.h>

enum { LONGEST_CODE = 13, END_OF_STREAM = 519, SHORTEST_COPY = 2 };

/* A prefix code, as a table that is indexed by the stream's next `width` bits. */
typedef struct {
    unsigned width;
    struct {
        uint8_t symbol;
        uint8_t bits;
    } next[1 << LONGEST_CODE];
} Code;

typedef struct {
    const Blob *stream;
    size_t position; /* runs past the end, where all bytes are 0 */
    uint64_t held;
    unsigned count;
} Bits;

static Code literal_code, length_code, distance_code;

/* `lengths` has a hex digit for each symbol. DCL stores codes inverted, high bit first. */
static void build_code(Code *code, unsigned width, const char *lengths)
{
    code->width = width;
    for (unsigned bits = 1, value = 0; bits <= width; bits++, value <<= 1) {
        for (size_t symbol = 0; lengths[symbol] != '\0'; symbol++) {
            if (g_ascii_xdigit_value(lengths[symbol]) != (int)bits)
                continue;
            unsigned stored = 0;
            for (unsigned bit = 0; bit < bits; bit++)
                stored = stored << 1 | (~value >> bit & 1);
            for (; stored < 1U << width; stored += 1U << bits) {
                code->next[stored].symbol = (uint8_t)symbol;
                code->next[stored].bits = (uint8_t)bits;
            }
            value++;
        }
    }
}

static void build_codes(void)
{
    build_code(&literal_code, LONGEST_CODE,
               "bcccccccc87cc7ccccccccccccdccccc4a8caca87789767876777787788cb79b"
               "c676657886b967667b66679899b8b9c8c566656665b756556a55558788abbccc"
               "ddddddddddddddddddddddddddddddddddddddddddddddddcccccccccccccccc"
               "ccccccccccccccccccccccccccccccccdcdddcdddcddddcdddcccddddddddddd");
    build_code(&length_code, 7, "2333444555566677");
    build_code(&distance_code, 8,
               "2445555666666666666666777777777777777777777777778888888888888888");
}

/* Enough for the longest step. */
static void refill(Bits *bits)
{
    for (; bits->count <= 48; bits->count += 8, bits->position++)
        if (bits->position < bits->stream->size)
            bits->held |= (uint64_t)bits->stream->bytes[bits->position] << bits->count;
}

static unsigned take(Bits *bits, unsigned count)
{
    const unsigned value = (unsigned)bits->held & ((1U << count) - 1);
    bits->held >>= count;
    bits->count -= count;
    return value;
}

static unsigned take_symbol(Bits *bits, const Code *code)
{
    const size_t index = bits->held & ((1U << code->width) - 1);
    take(bits, code->next[index].bits);
    return code->next[index].symbol;
}

static unsigned take_length(Bits *bits)
{
    static const uint16_t LEAST[] = {3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264};
    const unsigned symbol = take_symbol(bits, &length_code);
    return LEAST[symbol] + take(bits, MAX(symbol, 7) - 7);
}

bool dcl_identify(const uint8_t head[2])
{
    return head[0] <= 1 && head[1] >= 4 && head[1] <= 6;
}

const char *dcl_decompress(const Blob *stream, Blob *out, size_t *made)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_codes);
    *made = 0;
    if (stream->size < 2 || !dcl_identify(stream->bytes))
        return "does not start as DCL does";
    Bits bits = {stream, .position = 2};
    for (size_t at = 0;; *made = at) {
        refill(&bits);
        const bool is_copy = take(&bits, 1);
        const unsigned length = is_copy ? take_length(&bits) : 1;
        size_t value = 0; /* how far back to copy from, or a byte */
        if (!is_copy) {
            value = stream->bytes[0] != 0 ? take_symbol(&bits, &literal_code) : take(&bits, 8);
        } else if (length != END_OF_STREAM) {
            const unsigned low_bits = length == SHORTEST_COPY ? 2 : stream->bytes[1];
            value = (size_t)take_symbol(&bits, &distance_code) << low_bits;
            value += take(&bits, low_bits) + 1;
        }
        if (bits.position - bits.count / 8 > stream->size)
            return "is cut short";
        if (length == END_OF_STREAM)
            return at == out->size ? nullptr : "unpacks to less than its header says";
        if (is_copy && value > at)
            return "refers to bytes before its start";
        for (const size_t end = at + length; at < end; at++) {
            if (at == out->size) {
                *made = at;
                return "unpacks to more than its header says";
            }
            out->bytes[at] = is_copy ? out->bytes[at - value] : (uint8_t)value;
        }
    }
}

void dcl_append_literals(GString *out, const Blob *bytes)
{
    enum { PLAIN_LITERALS = 0, LARGEST_WINDOW = 6, END_CODE = 0xFF01 };
    g_string_append_c(g_string_append_c(out, PLAIN_LITERALS), LARGEST_WINDOW);
    uint32_t held = 0;
    unsigned count = 0;
    for (size_t i = 0; i <= bytes->size; i++) {
        const bool is_end = i == bytes->size;
        held |= (is_end ? END_CODE : (uint32_t)bytes->bytes[i] << 1) << count;
        for (count += is_end ? 16 + 7 : 9; count >= 8; count -= 8, held >>= 8)
            g_string_append_c(out, (char)held);
    }
}
