#include "games/adventure/model/codec.h"

#include <stddef.h>
#include <string.h>

void codec_bytes(Codec *codec, void *bytes, size_t size)
{
    RawText run = {bytes, size};
    codec_run(codec, &run, size);
    memmove(bytes, run.bytes, run.size);
}

void codec_u16(Codec *codec, uint16_t *value)
{
    if (codec->in != nullptr)
        *value = cursor_u16(codec->in);
    else
        append_u16(codec->out, *value);
}

void codec_u32(Codec *codec, uint32_t *value)
{
    if (codec->in != nullptr)
        *value = cursor_u32(codec->in);
    else
        append_u32(codec->out, *value);
}

void codec_run(Codec *codec, RawText *run, size_t size)
{
    if (codec->in == nullptr) {
        g_string_append_len(codec->out, (const char *)run->bytes, (gssize)size);
        return;
    }
    const uint8_t *bytes = cursor_take(codec->in, size);
    *run = bytes != nullptr ? (RawText){bytes, size} : (RawText){(const uint8_t *)"", 0};
}

void codec_counted_run(Codec *codec, RawText *run, size_t unit)
{
    uint16_t count = (uint16_t)(run->size / unit);
    codec_u16(codec, &count);
    codec_run(codec, run, count * unit);
}

static size_t position_of(const Codec *codec)
{
    return codec->in != nullptr ? codec->in->position : codec->out->len;
}

void codec_size(Codec *codec, BlockSize *size)
{
    codec_u32(codec, &size->stored);
    size->start = position_of(codec);
}

void codec_end_size(Codec *codec, BlockSize *size, size_t extra)
{
    const size_t length = position_of(codec) - size->start + extra;
    const uint32_t field = GUINT32_TO_LE((uint32_t)length);
    if (codec->in != nullptr)
        size->length = length;
    else if (length != size->length)
        memcpy(codec->out->str + size->start - sizeof field, &field, sizeof field);
}

void codec_block(Codec *codec, const char *tag, BlockSize *size)
{
    Cursor *in = codec->in;
    const size_t wrong = in != nullptr && cursor_left(in) >= TAG_SIZE
                             ? tag_distance(in->bytes + in->position, tag)
                             : 0;
    if (wrong == 1)
        cursor_note_problem(in, "a block's tag is damaged");
    codec_require(codec, wrong <= 1, "a block does not start with its tag");
    codec_run(codec, &(RawText){(const uint8_t *)tag, TAG_SIZE}, TAG_SIZE);
    codec_size(codec, size);
}

static void *read_list(Codec *codec, size_t *count, size_t item_size, Transfer *transfer)
{
    const size_t stated = cursor_u16(codec->in);
    uint8_t *items = codec->arena != nullptr && stated > 0
                         ? arena_alloc(codec->arena, stated, item_size)
                         : nullptr;
    max_align_t scratch[8] = {};
    g_assert(item_size <= sizeof scratch);
    *count = 0;
    for (size_t i = 0; i < stated && codec->in->problem == nullptr; i++) {
        transfer(codec, items != nullptr ? (void *)(items + i * item_size) : scratch);
        *count += items != nullptr && codec->in->problem == nullptr;
    }
    return items;
}

void *codec_list(Codec *codec, void *items, size_t *count, size_t item_size, Transfer *transfer)
{
    if (codec->in != nullptr)
        return read_list(codec, count, item_size, transfer);
    append_u16(codec->out, (unsigned)*count);
    for (size_t i = 0; i < *count; i++)
        transfer(codec, (uint8_t *)items + i * item_size);
    return items;
}

uint16_t codec_peek_u16(const Codec *codec)
{
    if (codec->in == nullptr)
        return NO_ID;
    Cursor ahead = *codec->in;
    return cursor_u16(&ahead);
}

void codec_expect(Codec *codec, bool is_usual)
{
    if (codec->in != nullptr)
        cursor_expect(codec->in, is_usual);
}

void codec_require(Codec *codec, bool is_true, const char *problem)
{
    if (codec->in != nullptr && !is_true)
        cursor_fail(codec->in, problem);
}
