/* A file on disk, as a source. */
#include "io/disk/disk.h"

#include "io/disk/checksums.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Source source;
    Handle handle;
    Checksums *checksums;
    _Atomic uint64_t reads;
    _Atomic uint64_t guarded_reads; /* how many of them the guard has passed */
} DiskFile;

static bool read_file(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    DiskFile *file = (DiskFile *)source;
    const int descriptor = handle_acquire(&file->handle, source->path, error);
    if (descriptor < 0)
        return false;
    const bool was_read =
        checksums_read(file->checksums, descriptor, span, bytes, source->path, error);
    handle_release(&file->handle, descriptor);
    file->reads++;
    return was_read;
}

static bool guard_new_reads(DiskFile *file, int descriptor, RetroarcError *error)
{
    const uint64_t reads = file->reads;
    if (reads != file->guarded_reads &&
        !guard_check(&file->handle.guard, descriptor, S_IROTH, &file->handle.status,
                     file->source.path, error))
        return false;
    file->guarded_reads = reads;
    return true;
}

static bool verify_file(Source *source, RetroarcError *error)
{
    DiskFile *file = (DiskFile *)source;
    const int descriptor = handle_acquire(&file->handle, source->path, error);
    if (descriptor < 0)
        return false;
    const bool agrees = checksums_verify(file->checksums, descriptor, source->path, error) &&
                        guard_new_reads(file, descriptor, error);
    handle_release(&file->handle, descriptor);
    return agrees;
}

static void clear_file(Source *source)
{
    handle_clear(&((DiskFile *)source)->handle);
    checksums_free(((DiskFile *)source)->checksums);
}

static DiskFile *file_new(const char *path, const char *name, const struct stat *status)
{
    static const SourceKind KIND = {.read = read_file, .verify = verify_file, .clear = clear_file};
    DiskFile *file = source_new(&KIND, sizeof *file, path, name, (uint64_t)status->st_size);
    file->checksums = checksums_new(status);
    return file;
}

Source *disk_file_new(Handle *folder, const char *name, const Route *route, const char *path)
{
    DiskFile *file = file_new(path, name, &route_end(route)->status);
    handle_init(&file->handle, folder, name, route);
    return &file->source;
}

Handle *disk_file_handle(Source *file)
{
    return &((DiskFile *)file)->handle;
}

Source *disk_file_open(Disk *disk, const char *path, struct stat *status, RetroarcError *error)
{
    /* O_NONBLOCK, or a named pipe would hang here. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0) {
        (void)FAIL_ERRNO(error, path);
        return nullptr;
    }
    if (fstat(descriptor, status) != 0 || !S_ISREG(status->st_mode)) {
        error_format(error, EINVAL, "%s: not a regular file", path);
        close(descriptor);
        return nullptr;
    }
    g_autofree char *name = g_path_get_basename(path);
    DiskFile *file = file_new(path, name, status);
    handle_init_open(&file->handle, disk, (RouteStep){descriptor, *status});
    return &file->source;
}
