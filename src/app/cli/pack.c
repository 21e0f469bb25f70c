#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/output.h"
#include "app/common/report.h"

#include <signal.h>

typedef struct {
    const char *edits;
    GPtrArray *changes; /* held back until it is known that they all go in */
    size_t skipped;
} Outcomes;

static void note_outcome(RetroarcPackOutcome outcome, const char *path, const char *message,
                         void *context)
{
    Outcomes *outcomes = context;
    outcomes->skipped += outcome == RETROARC_SKIPPED;
    g_autofree char *shown = g_build_filename(outcomes->edits, path, NULL);
    if (outcome == RETROARC_PACKED)
        g_ptr_array_add(outcomes->changes, g_strdup_printf("%s: %s", path, message));
    else if (outcome == RETROARC_ADVICE)
        report("%s", message);
    else
        report("%s: %s%s", shown, outcome == RETROARC_SKIPPED ? "skipped: " : "", message);
}

static bool check_target(const Invocation *invocation, const char *target, RetroarcError *error)
{
    struct stat original;
    struct stat existing;
    if (stat(invocation->file, &original) == 0 && stat(target, &existing) == 0 &&
        original.st_dev == existing.st_dev && original.st_ino == existing.st_ino)
        return FAIL(error, EINVAL, "%s is the original itself, which pack never changes", target);
    if (lstat(target, &existing) != 0)
        return true;
    if (!S_ISREG(existing.st_mode))
        return FAIL(error, EEXIST, "%s is %s, which pack never replaces", target,
                    S_ISLNK(existing.st_mode) ? "a symbolic link" : "not a regular file");
    return invocation->force || invocation->dry_run ||
           FAIL(error, EEXIST, "%s exists; --force replaces it", target);
}

static bool pack(const Invocation *invocation, Outcomes *outcomes, RetroarcError *error)
{
    const char *target = invocation->operands[1];
    const RetroarcPackOptions options = {outcomes->edits, invocation->nearest, note_outcome,
                                         outcomes};
    struct stat original;
    RetroarcSlice packed;
    if (!check_target(invocation, target, error) ||
        !retroarc_stat(retroarc_node(invocation->tree, RETROARC_ROOT_INODE), &original, error) ||
        !retroarc_pack(invocation->tree, &options, &packed, error))
        return false;
    original.st_mode &= DEFFILEMODE;
    output_catch_signals();
    const bool written = invocation->dry_run || destination_write_bytes(target, packed, &original,
                                                                        invocation->force, error);
    retroarc_release(&packed);
    output_raise_interruption();
    return written;
}

Status command_pack(const Invocation *invocation)
{
    RetroarcError error;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    Outcomes outcomes = {.edits = invocation->operands[0], .changes = changes};
    if (!pack(invocation, &outcomes, &error))
        return command_fail(&error);
    for (size_t i = 0; i < changes->len; i++)
        print_line(stdout, "%s", (const char *)changes->pdata[i]);
    if (changes->len == 0)
        report("there are no edits%s%s", outcomes.skipped > 0 ? " but those skipped" : "",
               invocation->dry_run ? "" : ", so the result is a copy of the original");
    return STATUS_INTACT;
}
