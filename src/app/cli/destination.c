#include "app/cli/destination.h"

#include "app/cli/output.h"

#include <acl/libacl.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

bool destination_open(Destination *destination, RetroarcError *error)
{
    if (g_mkdir_with_parents(destination->path, ACCESSPERMS) != 0)
        return FAIL_ERRNO(error, destination->path);
    destination->descriptor = open(destination->path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return destination->descriptor >= 0 || FAIL_ERRNO(error, destination->path);
}

static int enter_folder(int parent, const char *name, mode_t mode)
{
    if (mkdirat(parent, name, mode) != 0 && errno != EEXIST)
        return -1;
    return openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

int destination_open_folder(const Destination *destination, const char *path, RetroarcError *error)
{
    RetroarcNode *node = retroarc_node(destination->tree, RETROARC_ROOT_INODE);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    int folder = dup(destination->descriptor);
    for (char **name = names; folder >= 0 && name[1] != nullptr; name++) {
        RetroarcListing listing;
        struct stat attributes;
        if (!retroarc_list(node, &listing, error) ||
            !retroarc_stat(node = retroarc_find(listing, *name)->node, &attributes, error)) {
            close(folder);
            return -1;
        }
        int child = enter_folder(folder, *name, attributes.st_mode & ACCESSPERMS);
        int failure = errno;
        close(folder);
        errno = failure;
        folder = child;
    }
    if (folder < 0)
        error_format(error, errno, "%s/%s: cannot make its folder: %s", destination->path, path,
                     errno == ENOTDIR ? "a file or a symbolic link has that name"
                                      : strerror(errno));
    return folder;
}

/* The group's bits mean something else in a file of another group, so then they go. */
static mode_t mode_for_group(const struct stat *model, gid_t group)
{
    const mode_t mode = model->st_mode & ACCESSPERMS;
    const mode_t for_all = mode >> 3 & mode & S_IRWXO;
    return model->st_gid == group ? mode : (mode & S_IRWXU) | for_all << 3 | for_all;
}

/*
 * A new file that is no more open than `origin`, nor than the file at `target`, which it will
 * replace. It gets that one's owner, if we may give it away. -1 after a failure.
 */
static int create_temporary(int folder, const char *name, const struct stat *origin,
                            const char *target, RetroarcError *error)
{
    struct stat old;
    const bool replaces = lstat(target, &old) == 0 && !S_ISLNK(old.st_mode);
    if (replaces && !S_ISREG(old.st_mode)) {
        error_format(error, EINVAL, "%s is not a regular file, so it is never replaced", target);
        return -1;
    }
    if (replaces && acl_extended_file(target) == 1)
        old.st_mode &= S_IRWXU;
    const mode_t mode = origin->st_mode & (replaces ? old.st_mode : ACCESSPERMS) & ACCESSPERMS;
    const int descriptor = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        (void)FAIL_ERRNO(error, target);
        return -1;
    }
    struct stat made;
    if (!replaces && (mode & S_IROTH) != 0)
        return descriptor;
    /* Failing is no harm: the mode is then cut to suit the group that the file has. */
    [[maybe_unused]] const int ignored =
        fchown(descriptor, replaces ? old.st_uid : (uid_t)-1, (replaces ? &old : origin)->st_gid);
    if (fstat(descriptor, &made) == 0)
        fchmod(descriptor, made.st_mode & mode_for_group(origin, made.st_gid) &
                               (replaces ? mode_for_group(&old, made.st_gid) : ACCESSPERMS));
    return descriptor;
}

static bool write_temporary(int folder, const char *name, RetroarcNode *file, const char *shown,
                            Digester *digester, RetroarcError *error)
{
    struct stat attributes;
    if (!retroarc_stat(file, &attributes, error))
        return false;
    const int descriptor = create_temporary(folder, name, &attributes, shown, error);
    if (descriptor < 0)
        return false;
    bool written = output_file(file, descriptor, shown, digester, error);
    /* Some disks keep no times; the file is whole without them. */
    futimens(descriptor, (struct timespec[]){attributes.st_atim, attributes.st_mtim});
    if (close(descriptor) != 0 && written)
        return FAIL_ERRNO(error, shown);
    return written;
}

static char *temporary_name(void)
{
    static atomic_uint serial;
    return g_strdup_printf(".retroarc-%d-%u.part", getpid(), atomic_fetch_add(&serial, 1));
}

static bool publish(bool replace, int folder, const char *temporary, const char *name)
{
    if (!replace) {
        int status = renameat2(folder, temporary, folder, name, RENAME_NOREPLACE);
        /* NFS and others lack the flag; there the check made before writing has to do. */
        if (status == 0 || errno != EINVAL)
            return status == 0;
    }
    return renameat(folder, temporary, folder, name) == 0;
}

bool destination_write(const Destination *destination, int folder, const char *path,
                       RetroarcNode *file, Digester *digester, RetroarcError *error)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash != nullptr ? slash + 1 : path;
    g_autofree char *shown = g_build_filename(destination->path, path, nullptr);
    struct stat existing;
    const bool exists = fstatat(folder, name, &existing, AT_SYMLINK_NOFOLLOW) == 0;
    if (exists && !destination->replace)
        return FAIL(error, EEXIST, "%s exists", shown);

    g_autofree char *temporary = temporary_name();
    bool written = write_temporary(folder, temporary, file, shown, digester, error);
    if (written && !publish(destination->replace, folder, temporary, name))
        written = FAIL_ERRNO(error, shown);
    if (!written)
        unlinkat(folder, temporary, 0);
    return written;
}

bool destination_write_bytes(const char *path, RetroarcSlice bytes, const struct stat *origin,
                             bool replace, RetroarcError *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = temporary_name();
    g_autofree char *temporary = g_build_filename(folder, name, nullptr);
    const int descriptor = create_temporary(AT_FDCWD, temporary, origin, path, error);
    if (descriptor < 0)
        return false;
    bool written = output_bytes(bytes.bytes, bytes.size, descriptor, path, error);
    if (written && (fsync(descriptor) != 0 || !publish(replace, AT_FDCWD, temporary, path)))
        written = FAIL_ERRNO(error, path);
    close(descriptor);
    if (!written)
        unlink(temporary);
    return written;
}
