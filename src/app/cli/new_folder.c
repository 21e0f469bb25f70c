#include "app/cli/new_folder.h"

#include "app/cli/destination.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

static bool begin(NewFolder *folder, mode_t mode, RetroarcError *error)
{
    g_autofree char *whole = g_canonicalize_filename(folder->path, nullptr);
    g_autofree char *parent = g_path_get_dirname(whole);
    g_autofree char *temporary = g_build_filename(parent, ".retroarc-XXXXXX", nullptr);
    struct stat old;
    if (stat(folder->path, &old) == 0)
        mode &= old.st_mode | S_IRWXU;
    if (g_mkdtemp_full(temporary, (int)mode) == nullptr)
        return FAIL_ERRNO(error, folder->path);
    folder->temporary = g_steal_pointer(&temporary);
    return true;
}

bool new_folder_put(NewFolder *folder, const char *path, RetroarcNode *node, RetroarcError *error)
{
    struct stat attributes;
    if (!retroarc_stat(node, &attributes, error))
        return false;
    /* A new folder's group is ours, so only what all may do is kept for others. */
    const mode_t mode = (attributes.st_mode & S_IROTH) != 0 ? ACCESSPERMS : S_IRWXU;
    if (folder->temporary == nullptr && !begin(folder, mode, error))
        return false;
    g_autofree char *whole = g_build_filename(folder->temporary, path, nullptr);
    g_autofree char *parent =
        retroarc_is_folder(node) ? g_strdup(whole) : g_path_get_dirname(whole);
    const int descriptor = g_mkdir_with_parents(parent, (int)mode) == 0
                               ? open(parent, O_PATH | O_DIRECTORY | O_CLOEXEC)
                               : -1;
    if (descriptor < 0)
        return FAIL(error, errno, "%s/%s: %s", folder->path, path, strerror(errno));
    const bool is_put =
        retroarc_is_folder(node) || destination_write(&(Destination){.path = folder->temporary},
                                                      descriptor, path, node, nullptr, error);
    close(descriptor);
    return is_put;
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int kind, [[maybe_unused]] struct FTW *place)
{
    return remove(path);
}

static int sync_entry(const char *path, [[maybe_unused]] const struct stat *status,
                      [[maybe_unused]] int kind, [[maybe_unused]] struct FTW *place)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return 0;
}

static bool has_all_of(const char *new, const char *old, RetroarcError *error)
{
    g_autoptr(GDir) names = g_dir_open(old, 0, nullptr);
    for (const char *name = nullptr;
         names != nullptr && (name = g_dir_read_name(names)) != nullptr;) {
        g_autofree char *theirs = g_build_filename(old, name, nullptr);
        g_autofree char *ours = g_build_filename(new, name, nullptr);
        const bool is_folder =
            g_file_test(theirs, G_FILE_TEST_IS_DIR) && !g_file_test(theirs, G_FILE_TEST_IS_SYMLINK);
        if (is_folder && !has_all_of(ours, theirs, error))
            return false;
        if (!is_folder && !g_file_test(ours, G_FILE_TEST_IS_REGULAR))
            return FAIL(error, EEXIST,
                        "%s would be lost, so its folder is not replaced; move it away first",
                        theirs);
    }
    return names != nullptr ||
           FAIL(error, EACCES, "%s cannot be listed, so it is not replaced", old);
}

static bool publish(const NewFolder *folder, RetroarcError *error)
{
    nftw(folder->temporary, sync_entry, OPEN_FOLDERS, FTW_PHYS);
    if (rename(folder->temporary, folder->path) == 0)
        return true;
    if (!folder->replace || (errno != ENOTEMPTY && errno != EEXIST))
        return FAIL_ERRNO(error, folder->path);
    return has_all_of(folder->temporary, folder->path, error) &&
           (renameat2(AT_FDCWD, folder->temporary, AT_FDCWD, folder->path, RENAME_EXCHANGE) == 0 ||
            FAIL_ERRNO(error, folder->path));
}

bool new_folder_finish(NewFolder *folder, bool is_whole, RetroarcError *error)
{
    if (folder->temporary == nullptr)
        return is_whole;
    const bool is_published = is_whole && publish(folder, error);
    nftw(folder->temporary, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    g_clear_pointer(&folder->temporary, g_free);
    return is_published;
}
