/*
 * Moves fields between a file's bytes and a struct, in either direction. So one function for each
 * record both reads and writes it.
 */
#ifndef GAMES_ADVENTURE_MODEL_CODEC_H
#define GAMES_ADVENTURE_MODEL_CODEC_H

#include "base/arena.h"
#include "base/cursor.h"
#include "games/adventure/model/tags.h"

/* Ends an id list, and stands for "none" wherever an id is expected. */
enum { NO_ID = 0xFFFF };

typedef struct {
    Dialect dialect;
    Cursor *in;   /* nullptr when writing */
    Arena *arena; /* for the lists that are read; if nullptr, they are only passed over */
    GString *out;
} Codec;

typedef void Transfer(Codec *codec, void *record);

/* Bytes as they are in the file; if they are text, game_text decodes them. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} RawText;

/* The games ignore the sizes inside records, and editors leave them stale. */
typedef struct {
    uint32_t stored; /* written back as it is, unless the length has changed */
    size_t length;   /* of what it counts, when that was read */
    size_t start;
} BlockSize;

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

void codec_bytes(Codec *codec, void *bytes, size_t size);
void codec_u16(Codec *codec, uint16_t *value);
void codec_u32(Codec *codec, uint32_t *value);

static inline void codec_s16(Codec *codec, int16_t *value)
{
    codec_u16(codec, (uint16_t *)value);
}

static inline void codec_s32(Codec *codec, int32_t *value)
{
    codec_u32(codec, (uint32_t *)value);
}

/* `size` bytes, which are not copied. Empty after a problem. */
void codec_run(Codec *codec, RawText *run, size_t size);
/* A u16 count, and that many units of bytes. */
void codec_counted_run(Codec *codec, RawText *run, size_t unit);

/* A u32 size of what follows, up to codec_end_size. `extra` is what else it counts. */
void codec_size(Codec *codec, BlockSize *size);
void codec_end_size(Codec *codec, BlockSize *size, size_t extra);
/* A tag, then codec_size. */
void codec_block(Codec *codec, const char *tag, BlockSize *size);

/* A u16 count, and that many records. Returns the items; those before a problem are kept. */
void *codec_list(Codec *codec, void *items, size_t *count, size_t item_size, Transfer *transfer);
#define CODEC_LIST(codec, list, transfer)                                                          \
    ((list).items = codec_list(codec, (list).items, &(list).count, sizeof *(list).items, transfer))

/* What the next u16 will be when reading, and otherwise NO_ID. */
uint16_t codec_peek_u16(const Codec *codec);
/* These do nothing when writing. See cursor_expect and cursor_fail. */
void codec_expect(Codec *codec, bool is_usual);
void codec_require(Codec *codec, bool is_true, const char *problem);

#endif
