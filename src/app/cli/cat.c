#include "app/cli/output.h"
#include "app/cli/selection.h"
#include "app/common/report.h"

#include <unistd.h>

static bool cat_path(const Invocation *invocation, const char *path, RetroarcError *error)
{
    Item item;
    if (!selection_resolve(invocation, path, &item, error))
        return false;
    g_free(item.path);
    if (retroarc_is_folder(item.node))
        return FAIL(error, EISDIR, "%s: '%s' is a folder", invocation->file, path);
    return output_file(item.node, STDOUT_FILENO, "standard output", nullptr, error);
}

Status command_cat(const Invocation *invocation)
{
    RetroarcError error;
    report_problem_summary(invocation->tree, RETROARC_PROBLEMS_SEEN, false);
    for (char **path = invocation->operands; *path != nullptr; path++)
        if (!cat_path(invocation, *path, &error))
            return command_fail(&error);
    return STATUS_INTACT;
}
