#include "app/mount/arguments.h"

#include "app/common/options.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>

static const char HELP[] =
    "Usage: mount.retroarc FILE DIR [-o OPTIONS] [--foreground]\n"
    "Shows an old game's files as a read-only tree on DIR. `retroarc unmount DIR` ends that.\n"
    "\n"
    "Options after -o, separated by commas:\n" TREE_OPTIONS_HELP
    "  allow_other           let other users in, as file modes permit (root's default)\n"
    "  uid=N, gid=N, umask=N override the owner, group and mode that files show\n"
    "The generic options of fstab are accepted too.\n"
    "\n"
    "      --foreground          stay attached, and log to standard error\n"
    "      --remove-mount-point  remove DIR once it is unmounted\n"
    "  -h, --help                show this help\n"
    "  -V, --version             show the version\n"
    "As for mount(8):\n"
    "  -f                        a dry run: check everything, but do not mount\n"
    "  -s                        sloppy: ignore unknown options\n"
    "  -v                        say what is mounted\n"
    "  -N NAMESPACE              mount in that mount namespace (a path or a process id)\n"
    "  -n, -r, -w, -t TYPE       accepted; they change nothing\n";

/* For mount(8) itself, or meaningless where nothing is written and nothing is a device. */
static const char *const IGNORED[] = {
    "defaults",    "ro",        "rw",
    "auto",        "noauto",    "user",
    "user=*",      "nouser",    "users",
    "nousers",     "owner",     "noowner",
    "group",       "nogroup",   "_netdev",
    "comment=*",   "[xX]-*",    "helper=*",
    "uhelper=*",   "atime",     "diratime",
    "nodiratime",  "relatime",  "norelatime",
    "strictatime", "lazytime",  "nostrictatime",
    "nolazytime",  "iversion",  "noiversion",
    "mand",        "nomand",    "silent",
    "loud",        "sync",      "async",
    "dirsync",     "suid",      "nosuid",
    "dev",         "nodev",     "symfollow",
    "nosymfollow", "user_id=*", "group_id=*",
    nullptr,
};

static const char *const FOR_LIBFUSE[] = {
    "exec",      "noexec",      "noatime",      "default_permissions", "auto_unmount", "debug",
    "context=*", "fscontext=*", "defcontext=*", "rootcontext=*",       nullptr,
};

static bool matches(const char *option, const char *const *patterns)
{
    for (; *patterns != nullptr; patterns++)
        if (fnmatch(*patterns, option, 0) == 0)
            return true;
    return false;
}

static OptionResult parse_number(const char *option, unsigned base, unsigned *number,
                                 RetroarcError *error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(strchr(option, '=') + 1, base, 0, G_MAXUINT - 1, &value,
                                    nullptr)) {
        error_format(error, EINVAL, "%s: expected a%s number", option, base == 8 ? "n octal" : "");
        return OPTION_INVALID;
    }
    *number = (unsigned)value;
    return OPTION_TAKEN;
}

static OptionResult apply(Arguments *arguments, char *option, RetroarcError *error)
{
    if (option_value(option, "uid") != nullptr)
        return parse_number(option, 10, &arguments->overrides.owner, error);
    if (option_value(option, "gid") != nullptr)
        return parse_number(option, 10, &arguments->overrides.group, error);
    if (option_value(option, "umask") != nullptr)
        return parse_number(option, 8, &arguments->overrides.umask, error);

    if (strcmp(option, "remount") == 0)
        arguments->remount = true;
    else if (strcmp(option, "nofail") == 0)
        arguments->nofail = true;
    else if (strcmp(option, "allow_other") == 0)
        arguments->allow_other = true;
    else if (strcmp(option, "allow_root") == 0)
        arguments->allow_root = true;
    else if (matches(option, FOR_LIBFUSE))
        g_ptr_array_add(arguments->fuse_options, option);
    else if (!matches(option, IGNORED))
        return option_apply(option, &arguments->tree, error);
    return OPTION_TAKEN;
}

static bool parse_flags(int argc, char **argv, Arguments *arguments, bool *sloppy,
                        RetroarcError *error)
{
    enum { FOREGROUND = 256, REMOVE_MOUNT_POINT };
    static const struct option LONG_FLAGS[] = {
        {"foreground", no_argument, nullptr, FOREGROUND},
        {"remove-mount-point", no_argument, nullptr, REMOVE_MOUNT_POINT},
        {"help", no_argument, nullptr, 'h'},
        {"version", no_argument, nullptr, 'V'},
        {},
    };
    for (int flag;
         (flag = getopt_long(argc, argv, ":o:N:t:fsvnrwhV", LONG_FLAGS, nullptr)) != -1;) {
        switch (flag) {
        case 'o':
            options_split(optarg, arguments->options);
            break;
        case 'N':
            arguments->mount_namespace = optarg;
            break;
        case 'h':
        case 'V':
            fputs(flag == 'h' ? HELP : "mount.retroarc " RETROARC_VERSION "\n", stdout);
            if (flag == 'h')
                print_formats_help(stdout);
            arguments->answered = true;
            return true;
        case ':':
        case '?':
            return FAIL(error, EINVAL, "%s '%s'; see --help",
                        flag == ':' ? "no value after" : "unknown flag", argv[optind - 1]);
        default:
            *sloppy |= flag == 's';
            arguments->fake |= flag == 'f';
            arguments->verbose |= flag == 'v';
            arguments->foreground |= flag == FOREGROUND;
            arguments->remove_mount_point |= flag == REMOVE_MOUNT_POINT;
        }
    }
    if (argc - optind != 2)
        return FAIL(error, EINVAL, "expected FILE and DIR; see --help");
    arguments->source = argv[optind];
    arguments->mount_point = argv[optind + 1];
    return true;
}

bool arguments_parse(int argc, char **argv, Arguments *arguments, RetroarcError *error)
{
    *arguments = (Arguments){
        .overrides = {.owner = (uid_t)-1, .group = (gid_t)-1},
        .tree = {.cache_bytes = RETROARC_DEFAULT_CACHE_BYTES},
        .options = g_ptr_array_new_with_free_func(g_free),
        .fuse_options = g_ptr_array_new(),
    };
    bool sloppy = false;
    if (!parse_flags(argc, argv, arguments, &sloppy, error))
        return false;
    for (size_t i = 0; i < arguments->options->len; i++) {
        OptionResult result = apply(arguments, arguments->options->pdata[i], error);
        if (result == OPTION_INVALID || (result == OPTION_UNKNOWN && !sloppy))
            return false;
    }
    return true;
}

void arguments_clear(Arguments *arguments)
{
    g_ptr_array_unref(arguments->fuse_options);
    g_ptr_array_unref(arguments->options);
}
