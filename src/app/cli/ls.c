#include "app/cli/selection.h"
#include "app/common/report.h"

#include <time.h>

static void learn_sizes(const Selection *selection)
{
    g_autofree RetroarcNode **nodes = g_new(RetroarcNode *, selection->items->len);
    for (size_t i = 0; i < selection->items->len; i++)
        nodes[i] = selection_at(selection, i)->node;
    retroarc_learn_sizes(nodes, selection->items->len);
}

static void print_details(const struct stat *attributes)
{
    char mode[] = "drwxrwxrwx";
    for (size_t i = 1; mode[i] != '\0'; i++)
        if ((attributes->st_mode & (01000U >> i)) == 0)
            mode[i] = '-';
    if (!S_ISDIR(attributes->st_mode))
        mode[0] = '-';
    char date[32] = "?";
    struct tm local;
    if (localtime_r(&attributes->st_mtime, &local) != nullptr)
        strftime(date, sizeof date, "%F %R", &local);
    printf("%s %9lld %s ", mode, (long long)attributes->st_size, date);
}

Status command_ls(const Invocation *invocation)
{
    RetroarcError error;
    g_auto(Selection) selection = selection_new();
    const char *path = invocation->operands[0] != nullptr ? invocation->operands[0] : "";
    const bool found =
        selection_add_path(&selection, invocation, path, invocation->recursive, &error);
    report_problem_summary(invocation->tree, RETROARC_PROBLEMS_SEEN, false);
    if (!found)
        return command_fail(&error);
    if (invocation->long_listing)
        learn_sizes(&selection);

    Status status = selection.unlisted + selection.damaged > 0 ? STATUS_FAILED : STATUS_INTACT;
    for (size_t i = 0; i < selection.items->len; i++) {
        const Item *item = selection_at(&selection, i);
        if (invocation->long_listing) {
            struct stat attributes;
            if (!retroarc_stat(item->node, &attributes, &error)) {
                status = command_fail(&error);
                continue;
            }
            print_details(&attributes);
        }
        /* With -R, each line is a PATH for cat or extract. */
        const char *slash = invocation->recursive ? nullptr : strrchr(item->path, '/');
        puts(slash != nullptr ? slash + 1 : item->path);
    }
    return status;
}
