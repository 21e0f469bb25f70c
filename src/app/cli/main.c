/* retroarc: the tree without a mount, and mounts without ceremony. */
#include "app/cli/command.h"
#include "app/cli/progress.h"
#include "app/common/options.h"
#include "app/common/report.h"

#include <getopt.h>
#include <limits.h>

static const char HELP[] =
    "Usage: retroarc COMMAND [-o OPTIONS] FILE ...\n"
    "\n"
    "  ls [-l] [-R] FILE [PATH]              list a folder of the tree\n"
    "  cat FILE PATH...                      write files to standard output\n"
    "  extract [--force] FILE DIR [PATH...]  write the tree, or parts of it, into DIR;\n"
    "                                        --force replaces files that are there\n"
    "  check FILE                            decode everything and list the problems\n"
    "  pack [--force] [--nearest] [--dry-run] FILE EDITS OUT\n"
    "                                        write FILE, with the edits in a folder, as OUT\n"
    "  diff [--force] OLD NEW [EDITS]        list what differs; EDITS gets what packs OLD into "
    "NEW\n"
    "  mount FILE [DIR]                      mount it; without DIR, in your home folder\n"
    "  unmount DIR|FILE                      unmount DIR, or every mount of FILE\n"
    "  open FILE                             mount it and show it in the file manager\n"
    "\n"
    "Options after -o, separated by commas (only extract and diff compress by "
    "default):\n" TREE_OPTIONS_HELP "mount and open also take the options of mount.retroarc.\n"
    "\n"
    "Exit status: 0 intact, 1 damaged (check, extract) or different (diff), 2 unreadable or "
    "misused.\n";

typedef struct {
    const char *name;
    Status (*run)(const Invocation *invocation);
    const char *flags;
    const char *synopsis;
    int fewest_operands;
    int most_operands;
    bool mounts;
    bool compresses;
    const char *doing; /* for one that shows its progress */
} Command;

static const Command COMMANDS[] = {
    {"ls", command_ls, "lR", "[-l] [-R] FILE [PATH]", 1, .most_operands = 2},
    {"cat", command_cat, "", "FILE PATH...", 2, .most_operands = INT_MAX},
    {"extract", command_extract, "f", "[--force] FILE DIR [PATH...]", 2, INT_MAX,
     .compresses = true, .doing = "extracting"},
    {"check", command_check, "", "FILE", 1, .most_operands = 1, .doing = "checking"},
    {"pack", command_pack, "fnN", "[--force] [--nearest] [--dry-run] FILE EDITS OUT", 3,
     .most_operands = 3, .doing = "packing"},
    {"diff", command_diff, "f", "[--force] OLD NEW [EDITS]", 2, 3, .compresses = true,
     .doing = "comparing"},
    {"mount", command_mount, "", "FILE [DIR]", 1, 2, .mounts = true},
    {"unmount", command_unmount, "", "DIR|FILE", 1, 1, .mounts = true},
    {"open", command_open, "", "FILE", 0, 1, .mounts = true},
};

static void print_help(FILE *stream)
{
    fputs(HELP, stream);
    print_formats_help(stream);
}

Status command_fail(const RetroarcError *error)
{
    report("%s", error->message);
    return STATUS_FAILED;
}

static Status run_on_tree(const Command *command, Invocation *invocation)
{
    RetroarcError error;
    RetroarcOptions options = {.compress = command->compresses,
                               .always_search =
                                   command->run == command_check || command->run == command_extract,
                               .cache_bytes = RETROARC_DEFAULT_CACHE_BYTES};
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < invocation->option_lists->len; i++)
        options_split(invocation->option_lists->pdata[i], words);
    for (size_t i = 0; i < words->len; i++)
        if (option_apply(words->pdata[i], &options, &error) != OPTION_TAKEN)
            return command_fail(&error);
    invocation->options = options;
    progress_start(command->doing);
    invocation->tree = retroarc_open(invocation->file, &options, &error);
    progress_watch(invocation->tree);
    const Status status =
        invocation->tree != nullptr ? command->run(invocation) : command_fail(&error);
    progress_stop();
    if (invocation->tree != nullptr)
        retroarc_close(invocation->tree);
    return status;
}

static Status run_command(const Command *command, int argc, char **argv)
{
    static const struct option LONG_FLAGS[] = {{"force", no_argument, nullptr, 'f'},
                                               {"dry-run", no_argument, nullptr, 'n'},
                                               {"nearest", no_argument, nullptr, 'N'},
                                               {"help", no_argument, nullptr, 'h'},
                                               {}};
    g_autoptr(GPtrArray) option_lists = g_ptr_array_new();
    Invocation invocation = {.option_lists = option_lists};
    for (int flag; (flag = getopt_long(argc, argv, ":o:lRfnh", LONG_FLAGS, nullptr)) != -1;) {
        if (flag == 'h') {
            print_help(stdout);
            return STATUS_INTACT;
        }
        if (flag == 'o') {
            g_ptr_array_add(option_lists, optarg);
        } else if (strchr(command->flags, flag) == nullptr) {
            /* The word before `optind` is not the one at fault if more letters follow in that. */
            const char letter[] = {'-', (char)(flag == '?' || flag == ':' ? optopt : flag), '\0'};
            const bool is_long = g_str_has_prefix(argv[optind - 1], "--");
            report("%s '%s'; usage: retroarc %s %s",
                   flag == ':' ? "no value after" : "unknown flag",
                   is_long ? argv[optind - 1] : letter, command->name, command->synopsis);
            return STATUS_FAILED;
        }
        invocation.long_listing |= flag == 'l';
        invocation.recursive |= flag == 'R';
        invocation.force |= flag == 'f';
        invocation.dry_run |= flag == 'n';
        invocation.nearest |= flag == 'N';
    }
    if (argc - optind < command->fewest_operands || argc - optind > command->most_operands) {
        report("usage: retroarc %s %s", command->name, command->synopsis);
        return STATUS_FAILED;
    }
    invocation.file = argv[optind];
    invocation.operands = argv + MIN(optind + 1, argc);
    return command->mounts ? command->run(&invocation) : run_on_tree(command, &invocation);
}

static Status run(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_FAILED;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return run_command(&COMMANDS[i], argc - 1, argv + 1);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, argv[1])) {
        print_help(stdout);
    } else if (g_strv_contains((const char *[]){"--version", "-V", nullptr}, argv[1])) {
        puts("retroarc " RETROARC_VERSION);
    } else {
        report("unknown command '%s'; see --help", argv[1]);
        return STATUS_FAILED;
    }
    return STATUS_INTACT;
}

int main(int argc, char **argv)
{
    process_prepare();
    Status status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    return (int)status;
}
