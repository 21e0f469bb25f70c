#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/output.h"
#include "app/common/report.h"

#include <signal.h>
#include <unistd.h>

typedef struct {
    const char *edits;
    GPtrArray *changes; /* held back until it is known that they all go in */
} Outcomes;

static void note_outcome(RetroarcPackOutcome outcome, const char *path, const char *message,
                         void *context)
{
    const Outcomes *outcomes = context;
    g_autofree char *shown = g_build_filename(outcomes->edits, path, NULL);
    if (outcome == RETROARC_PACKED)
        g_ptr_array_add(outcomes->changes, g_strdup_printf("%s: %s", path, message));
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
    return invocation->force || invocation->dry_run || lstat(target, &existing) != 0 ||
           FAIL(error, EEXIST, "%s exists; --force replaces it", target);
}

static bool pack(const Invocation *invocation, Retroarc *plain_tree, GPtrArray *changes,
                 RetroarcError *error)
{
    const char *target = invocation->operands[1];
    Outcomes outcomes = {invocation->operands[0], changes};
    const RetroarcPackOptions options = {outcomes.edits, invocation->nearest, plain_tree,
                                         note_outcome, &outcomes};
    RetroarcSlice packed;
    if (!check_target(invocation, target, error) ||
        !retroarc_pack(invocation->tree, &options, &packed, error))
        return false;
    output_catch_signals();
    const bool written =
        invocation->dry_run || destination_write_bytes(target, packed, invocation->force, error);
    retroarc_release(&packed);
    output_raise_interruption();
    return written;
}

Status command_pack(const Invocation *invocation)
{
    RetroarcError error;
    RetroarcOptions plain = invocation->options;
    plain.encoding = NULL;
    Retroarc *plain_tree = invocation->options.encoding != NULL
                               ? retroarc_open(invocation->file, &plain, &error)
                               : NULL;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    const bool packed = pack(invocation, plain_tree, changes, &error);
    retroarc_close(plain_tree);
    if (!packed)
        return command_fail(&error);
    for (size_t i = 0; i < changes->len; i++)
        print_line(stdout, "%s", (const char *)changes->pdata[i]);
    if (changes->len == 0)
        report("there are no edits%s",
               invocation->dry_run ? "" : ", so the result is a copy of the original");
    return STATUS_INTACT;
}
