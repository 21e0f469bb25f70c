/* mount.retroarc: checks everything, mounts, and only then detaches, so that its status is true. */
#include "app/common/mount_table.h"
#include "app/common/options.h"
#include "app/common/report.h"
#include "app/mount/arguments.h"
#include "app/mount/requests.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

/* As mount(8) defines them. */
typedef enum { STATUS_OK = 0, STATUS_USAGE = 1, STATUS_SYSTEM = 2, STATUS_FAILED = 32 } Status;

static Status fail(const RetroarcError *error)
{
    report("%s", error->message);
    if (error->code == EINVAL || error->code == EACCES || error->code == EPERM)
        return STATUS_USAGE;
    return error_is_read_failure(error) && error->code != EIO ? STATUS_SYSTEM : STATUS_FAILED;
}

static bool enter_namespace(const char *name, RetroarcError *error)
{
    g_autofree char *path =
        g_ascii_isdigit(*name) ? g_strdup_printf("/proc/%s/ns/mnt", name) : g_strdup(name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL_ERRNO(error, path);
    bool entered = setns(descriptor, CLONE_NEWNS) == 0 ||
                   FAIL(error, errno, "cannot enter the namespace %s: %s", path, strerror(errno));
    close(descriptor);
    return entered;
}

/* Root mounts on behalf of the desktop user; the files' modes then say who may read. */
static bool is_shared(const Arguments *arguments)
{
    return arguments->allow_other || (geteuid() == 0 && !arguments->allow_root);
}

static struct fuse_session *create_session(const Arguments *arguments, const char *source,
                                           Filesystem *filesystem)
{
    g_autofree char *source_option = g_strconcat("fsname=", source, nullptr);
    g_autofree char *options = nullptr;
    int failures = fuse_opt_add_opt(&options, "ro,nosuid,nodev,subtype=" MOUNT_SUBTYPE);
    failures += fuse_opt_add_opt_escaped(&options, source_option);
    if (is_shared(arguments))
        failures += fuse_opt_add_opt(&options, "allow_other,default_permissions");
    else if (arguments->allow_root)
        failures += fuse_opt_add_opt(&options, "allow_root");
    for (size_t i = 0; i < arguments->fuse_options->len; i++)
        failures += fuse_opt_add_opt_escaped(&options, arguments->fuse_options->pdata[i]);
    if (failures != 0)
        return nullptr;

    char *words[] = {program_invocation_short_name, "-o", options, nullptr};
    struct fuse_args command = FUSE_ARGS_INIT(3, words);
    struct fuse_session *session =
        fuse_session_new(&command, &REQUEST_HANDLERS, sizeof REQUEST_HANDLERS, filesystem);
    fuse_opt_free_args(&command);
    return session;
}

static Status mount_and_serve(struct fuse_session *session, Filesystem *filesystem,
                              const Arguments *arguments, const char *mount_point)
{
    serve_hold_signals();
    if (fuse_session_mount(session, mount_point) != 0) {
        mount_point_explain_refusal(mount_point);
        report("cannot mount %s on %s; `retroarc extract` works without FUSE", arguments->source,
               arguments->mount_point);
        return STATUS_FAILED;
    }
    if (arguments->verbose)
        report("%s is mounted on %s", arguments->source, mount_point);
    bool served = fuse_daemonize(arguments->foreground) == 0;
    if (served && !arguments->foreground)
        report_to_syslog();
    served = served && serve(session, filesystem, mount_point);
    fuse_session_unmount(session);
    if (arguments->remove_mount_point)
        rmdir(mount_point);
    return served ? STATUS_OK : STATUS_SYSTEM;
}

static Status run(const Arguments *arguments)
{
    RetroarcError error;
    g_autofree char *source = nullptr;
    g_autofree char *mount_point = nullptr;
    if (arguments->mount_namespace != nullptr &&
        !enter_namespace(arguments->mount_namespace, &error))
        return fail(&error);
    if (arguments->nofail && access(arguments->source, F_OK) != 0 &&
        (errno == ENOENT || errno == ENOTDIR))
        return STATUS_OK;
    if (!mount_point_resolve(arguments, &source, &mount_point, &error))
        return fail(&error);
    if (arguments->remount)
        return STATUS_OK; /* it is read-only whatever is asked, and its options are fixed */

    RetroarcOptions options = arguments->tree;
    options.mount_point = mount_point;
    options.owner_is_overridden =
        is_shared(arguments) &&
        (arguments->overrides.owner != (uid_t)-1 || arguments->overrides.group != (gid_t)-1);
    /* Someone who says allow_other means to share an archive from a private folder. */
    if (is_shared(arguments))
        options.audience =
            arguments->allow_other ? RETROARC_FOR_FILE_READERS : RETROARC_FOR_PATH_READERS;
    Filesystem filesystem = {.tree = retroarc_open(arguments->source, &options, &error),
                             .overrides = arguments->overrides};
    if (filesystem.tree == nullptr)
        return fail(&error);
    report_problem_summary(filesystem.tree, RETROARC_PROBLEMS_SEEN, true);

    Status status = STATUS_USAGE;
    struct fuse_session *session = create_session(arguments, source, &filesystem);
    if (session != nullptr) {
        if (arguments->fake)
            report("nothing was mounted: -f is mount(8)'s dry run. To stay attached, use "
                   "--foreground");
        status = arguments->fake ? STATUS_OK
                                 : mount_and_serve(session, &filesystem, arguments, mount_point);
        fuse_session_destroy(session);
    }
    retroarc_close(filesystem.tree);
    return status;
}

int main(int argc, char **argv)
{
    process_prepare();
    RetroarcError error;
    Arguments arguments;
    Status status = STATUS_OK;
    if (!arguments_parse(argc, argv, &arguments, &error))
        status = fail(&error);
    else if (!arguments.answered)
        status = run(&arguments);
    arguments_clear(&arguments);
    return (int)status;
}
