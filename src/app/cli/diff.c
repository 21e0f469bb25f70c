#include "app/cli/command.h"
#include "app/cli/new_folder.h"
#include "app/cli/output.h"
#include "app/common/report.h"

typedef struct {
    NewFolder edits;
    size_t count;
} Differences;

static void note_difference(const char *difference, bool is_lost, void *context)
{
    ((Differences *)context)->count++;
    if (is_lost)
        report("the edits cannot express this: %s", difference);
    else
        print_line(stdout, "%s", difference);
}

static bool put(const char *path, RetroarcNode *node, void *context, RetroarcError *error)
{
    output_catch_signals();
    return new_folder_put(&((Differences *)context)->edits, path, node, error);
}

Status command_diff(const Invocation *invocation)
{
    RetroarcError error;
    const char *edits = invocation->operands[1];
    g_autoptr(GDir) existing = edits != nullptr ? g_dir_open(edits, 0, nullptr) : nullptr;
    if (existing != nullptr && !invocation->force && g_dir_read_name(existing) != nullptr) {
        report("%s exists; --force replaces it", edits);
        return STATUS_FAILED;
    }
    Retroarc *new = retroarc_open(invocation->operands[0], &invocation->options, &error);
    if (new == nullptr)
        return command_fail(&error);
    Differences differences = {.edits = {edits, .replace = invocation->force}};
    const RetroarcDiffOptions options = {note_difference, edits != nullptr ? put : nullptr,
                                         &differences};
    const bool is_compared = new_folder_finish(
        &differences.edits, retroarc_diff(invocation->tree, new, &options, &error), &error);
    retroarc_close(new);
    output_raise_interruption();
    if (!is_compared)
        return command_fail(&error);
    return differences.count > 0 ? STATUS_DIFFERENT : STATUS_INTACT;
}
