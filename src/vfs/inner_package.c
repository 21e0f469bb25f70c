/* Decides which zips and images inside a collection are worth showing as folders. */
#include "vfs/collection.h"

#include "base/text.h"
#include "io/packages/package_folder.h"
#include "vfs/format.h"

/*
 * Looking into an inner package means unpacking it. So a large one is taken at its name, and a
 * large program to be no package.
 */
enum { LARGEST_LOOKED_INTO = 1 << 20, LARGEST_PROGRAM_LOOKED_INTO = 8 << 20 };

/* With `look_inside` false, only names count. `cause` gets any limit that hid an inner package. */
static bool suggests_game(Retroarc *tree, Container *container, bool look_inside,
                          RetroarcError *cause)
{
    RetroarcError error;
    const GPtrArray *names = container_names(container, &error);
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        Member *member = container_member(container, i, &error);
        if (member->source == NULL) {
            if (suggests_game(tree, member->folder, look_inside, cause))
                return true;
            continue;
        }
        const bool is_large =
            member->source->size >
                (package_suggested_by(name) ? LARGEST_LOOKED_INTO : LARGEST_PROGRAM_LOOKED_INTO) ||
            member->source->head_is_costly;
        if (format_suggested_by(tree->formats, name) || (is_large && package_suggested_by(name)))
            return true;
        if (!look_inside || is_large ||
            !(package_suggested_by(name) || text_has_extension(name, ".exe")))
            continue;
        if (inner_package_open(tree, member, &error))
            return true;
        if (error.code == EFBIG || error_is_read_failure(&error))
            *cause = error;
    }
    return false;
}

bool inner_package_open(Retroarc *tree, Member *member, RetroarcError *error)
{
    if (member->folder != NULL)
        return true;
    Container *folder = package_folder_open(member->source, member->access.end, tree->store, error);
    if (folder == NULL)
        return false;
    error_format(error, EMEDIUMTYPE, "%s: nothing in it suggests a game", folder->path);
    if (suggests_game(tree, folder, false, error) || suggests_game(tree, folder, true, error))
        member->folder = folder;
    else
        container_free(folder);
    return member->folder != NULL;
}
