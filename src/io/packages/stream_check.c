/*
 * A compressed tar has no checksum for each member, only one at the end of all. libarchive does not
 * compare gzip's, and a tar ends before the others'.
 */
#include "io/packages/package_state.h"

#include <zlib.h>

enum { CHUNK_SIZE = 64 << 10, GZIP_WINDOW = 16 + MAX_WBITS };

static bool check_gzip(const Source *source, z_stream *stream, uint64_t most, RetroarcError *error)
{
    g_autofree uint8_t *in = g_malloc(CHUNK_SIZE);
    g_autofree uint8_t *out = g_malloc(CHUNK_SIZE);
    int status = Z_OK;
    for (uint64_t taken = 0, done = 0; (status == Z_OK || status == Z_STREAM_END) && done < most;
         done += CHUNK_SIZE - stream->avail_out) {
        if (stream->avail_in == 0) {
            const Span span = source_clip(source, (Span){taken, CHUNK_SIZE});
            taken += span.size;
            if (!source_read(source, span.offset, in, span.size, error))
                return false;
            stream->next_in = in;
            stream->avail_in = (uInt)span.size;
        }
        /* Another stream may follow, or else padding. */
        if (status == Z_STREAM_END &&
            (stream->avail_in == 0 || *stream->next_in != 0x1F || inflateReset(stream) != Z_OK))
            return true;
        stream->next_out = out;
        stream->avail_out = CHUNK_SIZE;
        status = inflate(stream, Z_NO_FLUSH);
    }
    return status != Z_DATA_ERROR ||
           FAIL(error, EBADMSG, "its gzip data is damaged (%s)", stream->msg);
}

static bool check_other(const Source *source, uint64_t most, RetroarcError *error)
{
    g_autofree uint8_t *out = g_malloc(CHUNK_SIZE);
    g_autoptr(Pass) pass = pass_open(source, PACKAGE_NONE, nullptr, error);
    bool is_good = pass != nullptr && pass_next(pass, &(MemberHeader){}, error);
    for (size_t count = 1, done = 0; is_good && count > 0 && done < most; done += count)
        is_good = pass_read(pass, out, CHUNK_SIZE, &count, error);
    return is_good || pass_classify(error->message) == COMPLAINT_CUT;
}

bool stream_check(const Source *source, uint64_t most, RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    if (!source_head(source, head, error))
        return false;
    if (memcmp(head, "\x1F\x8B", 2) != 0)
        return check_other(source, most, error);
    z_stream stream = {};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return FAIL(error, ENOMEM, "not enough memory to unpack it");
    const bool is_good = check_gzip(source, &stream, most, error);
    inflateEnd(&stream);
    return is_good;
}
