/*
 * Preloaded into the program under test. With OLD_KERNEL set, the kernel seems to lack each FUSE
 * feature that we use for speed. With BAD_BYTE set, reads that cover that offset fail, or any of
 * the BAD_LENGTH bytes from there on. With STALL_UNTIL set, they wait for that file instead.
 * With DISK_SIZE_FILE set, no file can be written past the number of bytes that that one has.
 */
#undef _FILE_OFFSET_BITS
#include <errno.h>
#include <linux/fuse.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */

ssize_t read(int descriptor, void *bytes, size_t size)
{
    /* Through readv, since libfuse ends its threads by cancelling them in this call. */
    ssize_t count = readv(descriptor, &(struct iovec){bytes, size}, 1);
    struct fuse_in_header *header = bytes;
    if (getenv("OLD_KERNEL") != nullptr && count > (ssize_t)sizeof *header &&
        header->len == count && header->opcode == FUSE_INIT)
        ((struct fuse_init_in *)(header + 1))->flags &=
            ~(FUSE_DO_READDIRPLUS | FUSE_NO_OPEN_SUPPORT | FUSE_NO_OPENDIR_SUPPORT);
    return count;
}

ssize_t writev(int descriptor, const struct iovec *parts, int count)
{
    const struct fuse_out_header *header = parts[0].iov_base;
    if (getenv("OLD_KERNEL") != nullptr && parts[0].iov_len == sizeof *header &&
        header->unique == 0) {
        errno = EINVAL;
        return -1;
    }
    return syscall(SYS_writev, descriptor, parts, count);
}

ssize_t pread64(int descriptor, void *bytes, size_t size, off64_t offset)
{
    const char *setting = getenv("BAD_BYTE");
    off64_t bad = setting != nullptr ? strtoll(setting, nullptr, 10) : -1;
    const char *length = getenv("BAD_LENGTH");
    const bool is_bad = offset < bad + (length != nullptr ? strtoll(length, nullptr, 10) : 1) &&
                        bad < offset + (off64_t)size;
    const char *awaited = getenv("STALL_UNTIL");
    if (is_bad && awaited == nullptr) {
        errno = EIO;
        return -1;
    }
    while (is_bad && access(awaited, F_OK) != 0)
        usleep(1000);
    return preadv64(descriptor, &(struct iovec){bytes, size}, 1, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    const char *setting = getenv("DISK_SIZE_FILE");
    struct stat disk;
    struct stat file;
    if (setting != nullptr && stat(setting, &disk) == 0 && fstat(descriptor, &file) == 0 &&
        file.st_blocks * S_BLKSIZE + (off64_t)size > disk.st_size) {
        errno = ENOSPC;
        return -1;
    }
    return pwritev64(descriptor, &(struct iovec){(void *)bytes, size}, 1, offset);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
