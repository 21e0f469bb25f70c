#include "io/source.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static bool open_descriptor(Source *source, const char *name, RetroarcError *error)
{
    /* O_NONBLOCK, or a named pipe would hang here. */
    source->descriptor = openat(source->folder, name, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    return source->descriptor >= 0 || FAIL_ERRNO(error, source->path);
}

static bool take_status(Source *source, RetroarcError *error)
{
    if (fstat(source->descriptor, &source->status) != 0)
        return FAIL_ERRNO(error, source->path);
    source->size = (uint64_t)source->status.st_size;
    return S_ISREG(source->status.st_mode) ||
           FAIL(error, EINVAL, "%s: not a regular file", source->path);
}

static Source *open_by(const char *way, int folder, const char *name, const char *path,
                       RetroarcError *error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->folder = folder;
    source->name = g_strdup(name);
    if (!open_descriptor(source, way, error) || !take_status(source, error))
        return NULL;
    return g_steal_pointer(&source);
}

Source *source_open(int folder, const char *name, const char *path, RetroarcError *error)
{
    return open_by(name, folder, name, path, error);
}

Source *source_open_at(const Route *route, int folder, const char *name, const char *path,
                       RetroarcError *error)
{
    g_autofree char *way = route_step_path(route_end(route));
    return open_by(way, folder, name, path, error);
}

void source_close(Source *source)
{
    if (source == NULL)
        return;
    source_suspend(source);
    g_free(source->path);
    g_free(source->name);
    g_free(source);
}

void source_suspend(Source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
}

bool source_resume(Source *source, RetroarcError *error)
{
    return (source->descriptor >= 0 || open_descriptor(source, source->name, error)) &&
           source_verify(source, error);
}

bool source_read(const Source *source, uint64_t offset, void *bytes, size_t size,
                 RetroarcError *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pread(source->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done)));
        if (count <= 0)
            return FAIL(error, EIO, "%s: cannot read at offset %" PRIu64 ": %s", source->path,
                        offset + done, count < 0 ? strerror(errno) : "the file has shrunk");
        done += (size_t)count;
    }
    return true;
}

Blob *source_load(const Source *source, Span span, RetroarcError *error)
{
    g_autoptr(Blob) blob = blob_new(span.size, error);
    if (blob == NULL || !source_read(source, span.offset, blob->bytes, blob->size, error))
        return NULL;
    return g_steal_pointer(&blob);
}

bool source_peek(const Source *source, Span span, uint8_t *bytes, size_t size, RetroarcError *error)
{
    memset(bytes, 0, size);
    return source_read(source, span.offset, bytes, MIN(source_clip(source, span).size, size),
                       error);
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool source_verify(Source *source, RetroarcError *error)
{
    const struct stat *then = &source->status;
    struct stat now;
    if (fstat(source->descriptor, &now) != 0)
        return FAIL(error, EIO, "%s: %s", source->path, strerror(errno));
    /* Only ctime betrays a writer that restores mtime. Deleting moves ctime too, harmlessly. */
    if (now.st_ino != then->st_ino || now.st_size != then->st_size ||
        !same_time(now.st_mtim, then->st_mtim) ||
        (now.st_nlink > 0 && !same_time(now.st_ctim, then->st_ctim)))
        atomic_store(&source->changed, true);
    if (atomic_load(&source->changed))
        return FAIL(error, EIO, "%s: the file changed after it was opened; mount it again",
                    source->path);
    return true;
}

Span source_clip(const Source *source, Span span)
{
    uint64_t room = span.offset < source->size ? source->size - span.offset : 0;
    return (Span){span.offset, MIN(span.size, room)};
}
