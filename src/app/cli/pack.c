#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/new_folder.h"
#include "app/cli/output.h"
#include "app/common/report.h"

#include <stdlib.h>

typedef struct {
    const Invocation *invocation;
    NewFolder folder;
    const char *edits;
    GPtrArray *changes; /* held back until it is known that they all go in */
    size_t skipped;
} Outcomes;

static void note_outcome(RetroarcPackOutcome outcome, const char *path, const char *message,
                         void *context)
{
    Outcomes *outcomes = context;
    outcomes->skipped += outcome == RETROARC_SKIPPED;
    g_autofree char *shown = g_build_filename(outcomes->edits, path, nullptr);
    if (outcome == RETROARC_PACKED)
        g_ptr_array_add(outcomes->changes, g_strdup_printf("%s: %s", path, message));
    else if (outcome == RETROARC_ADVICE)
        report("%s", message);
    else
        report("%s: %s%s", shown, outcome == RETROARC_SKIPPED ? "skipped: " : "", message);
}

/* Whether `path`, which need not exist, is the folder or lies in it. */
static bool is_within(const char *path, const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(path, nullptr);
    g_autofree char *parent = g_path_get_dirname(whole);
    g_autofree char *inner =
        realpath(g_file_test(whole, G_FILE_TEST_EXISTS) ? whole : parent, nullptr);
    g_autofree char *outer = realpath(folder, nullptr);
    return inner != nullptr && outer != nullptr && g_str_has_prefix(inner, outer) &&
           strchr("/", inner[strlen(outer)]) != nullptr;
}

static bool check_target(const Invocation *invocation, const char *target, bool is_folder,
                         RetroarcError *error)
{
    struct stat original;
    struct stat existing;
    if (stat(invocation->file, &original) == 0 && stat(target, &existing) == 0 &&
        original.st_dev == existing.st_dev && original.st_ino == existing.st_ino)
        return FAIL(error, EINVAL, "%s is the original itself, which pack never changes", target);
    if (is_folder &&
        (is_within(target, invocation->file) || is_within(target, invocation->operands[0]) ||
         is_within(invocation->file, target)))
        return FAIL(error, EINVAL,
                    "%s overlaps the original or the edits, which pack never changes", target);
    if (lstat(target, &existing) != 0)
        return true;
    if (is_folder ? !S_ISDIR(existing.st_mode) : !S_ISREG(existing.st_mode))
        return FAIL(error, EEXIST, "%s is %s, which pack never replaces", target,
                    S_ISLNK(existing.st_mode) ? "a symbolic link"
                    : is_folder               ? "not a folder"
                                              : "not a regular file");
    return invocation->force || invocation->dry_run ||
           FAIL(error, EEXIST, "%s exists; --force replaces it", target);
}

static bool put(const char *path, RetroarcNode *node, void *context, RetroarcError *error)
{
    Outcomes *outcomes = context;
    const Invocation *invocation = outcomes->invocation;
    const char *target = invocation->operands[1];
    const bool is_top = *path == '\0';
    if (is_top && !check_target(invocation, target, retroarc_is_folder(node), error))
        return false;
    if (invocation->dry_run)
        return true;
    output_catch_signals();
    if (!is_top || retroarc_is_folder(node))
        return new_folder_put(&outcomes->folder, path, node, error);
    struct stat original;
    RetroarcSlice packed;
    if (!retroarc_stat(node, &original, error) ||
        !retroarc_read(node, 0, (size_t)original.st_size, &packed, error))
        return false;
    const bool written =
        destination_write_bytes(target, packed, &original, invocation->force, error);
    retroarc_release(&packed);
    return written;
}

static bool pack(const Invocation *invocation, Outcomes *outcomes, RetroarcError *error)
{
    const RetroarcPackOptions options = {outcomes->edits, invocation->nearest, note_outcome, put,
                                         outcomes};
    const bool is_packed = new_folder_finish(
        &outcomes->folder, retroarc_pack(invocation->tree, &options, error), error);
    output_raise_interruption();
    return is_packed;
}

Status command_pack(const Invocation *invocation)
{
    RetroarcError error;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    Outcomes outcomes = {invocation,
                         {invocation->operands[1], .replace = invocation->force},
                         invocation->operands[0],
                         .changes = changes};
    if (!pack(invocation, &outcomes, &error))
        return command_fail(&error);
    for (size_t i = 0; i < changes->len; i++)
        print_line(stdout, "%s", (const char *)changes->pdata[i]);
    if (changes->len == 0)
        report("there are no edits%s%s", outcomes.skipped > 0 ? " but those skipped" : "",
               invocation->dry_run ? "" : ", so the result is a copy of the original");
    return STATUS_INTACT;
}
