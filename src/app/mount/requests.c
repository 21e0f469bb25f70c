#include "app/mount/requests.h"

#include "app/common/report.h"

#include <limits.h>

/* Nothing in the tree ever changes, so the kernel may cache every answer for good. */
constexpr double FOREVER_SECONDS = 1e9;

enum { DOT_ENTRIES = 2, BLOCK_SIZE = 4096 };

static void reply_failure(fuse_req_t request, const RetroarcError *error)
{
    Filesystem *filesystem = fuse_req_userdata(request);
    unsigned hash = g_str_hash(error->message);
    if (atomic_exchange(&filesystem->last_failure, hash) != hash)
        report("%s", error->message);
    /* ENOENT, from an archive that left its folder, would deny a name that we have listed. */
    fuse_reply_err(request, error->code == ENOMEM || error->code == ENOSPC ||
                                    error->code == EFBIG || error->code == EACCES
                                ? error->code
                                : EIO);
}

/* The kernel only sends inode numbers that we gave it. */
static RetroarcNode *node_of(fuse_req_t request, fuse_ino_t inode)
{
    return retroarc_node(((const Filesystem *)fuse_req_userdata(request))->tree, inode);
}

static bool stat_node(const Filesystem *filesystem, RetroarcNode *node, struct stat *attributes,
                      RetroarcError *error)
{
    if (!retroarc_stat(node, attributes, error))
        return false;
    const Overrides *overrides = &filesystem->overrides;
    if (overrides->owner != (uid_t)-1)
        attributes->st_uid = overrides->owner;
    if (overrides->group != (gid_t)-1)
        attributes->st_gid = overrides->group;
    attributes->st_mode &= ~(overrides->umask & ACCESSPERMS);
    return true;
}

static bool introduce(const Filesystem *filesystem, RetroarcNode *node, Place place,
                      struct fuse_entry_param *entry, RetroarcError *error)
{
    if (!stat_node(filesystem, node, &entry->attr, error))
        return false;
    entry->ino = retroarc_inode(node);
    entry->attr_timeout = entry->entry_timeout = FOREVER_SECONDS;
    prefetcher_set_place(filesystem->prefetcher, entry->ino, place);
    return true;
}

static void on_init(void *user_data, struct fuse_conn_info *connection)
{
    atomic_store(&((Filesystem *)user_data)->kernel_features, connection->capable);
    /* Always give attributes with a listing, and never ask for them again before a read. */
    connection->want &= ~(unsigned)(FUSE_CAP_READDIRPLUS_AUTO | FUSE_CAP_AUTO_INVAL_DATA);
}

static void on_lookup(fuse_req_t request, fuse_ino_t parent, const char *name)
{
    const Filesystem *filesystem = fuse_req_userdata(request);
    RetroarcNode *folder = node_of(request, parent);
    RetroarcError error;
    RetroarcListing listing;
    if (!retroarc_list(folder, &listing, &error)) {
        reply_failure(request, &error);
        return;
    }
    struct fuse_entry_param entry = {.entry_timeout = FOREVER_SECONDS}; /* caches the absence */
    const RetroarcEntry *found = retroarc_find(listing, name);
    if (found != nullptr) {
        Place place = {folder, (size_t)(found - listing.entries)};
        if (!retroarc_is_folder(found->node))
            readahead_on_lookup(filesystem->readahead, place);
        if (!introduce(filesystem, found->node, place, &entry, &error)) {
            reply_failure(request, &error);
            return;
        }
    }
    fuse_reply_entry(request, &entry);
}

static void on_forget(fuse_req_t request, fuse_ino_t inode, [[maybe_unused]] uint64_t lookups)
{
    const Filesystem *filesystem = fuse_req_userdata(request);
    prefetcher_set_place(filesystem->prefetcher, inode, (Place){});
    fuse_reply_none(request);
}

static void on_getattr(fuse_req_t request, fuse_ino_t inode,
                       [[maybe_unused]] struct fuse_file_info *file)
{
    RetroarcError error;
    struct stat attributes;
    if (stat_node(fuse_req_userdata(request), node_of(request, inode), &attributes, &error))
        fuse_reply_attr(request, &attributes, FOREVER_SECONDS);
    else
        reply_failure(request, &error);
}

/* ENOSYS tells a kernel that has `feature` never to send an open or a release again. */
static void reply_open(fuse_req_t request, struct fuse_file_info *file, unsigned feature)
{
    const Filesystem *filesystem = fuse_req_userdata(request);
    file->keep_cache = 1;
    if ((atomic_load(&filesystem->kernel_features) & feature) != 0)
        fuse_reply_err(request, ENOSYS);
    else
        fuse_reply_open(request, file);
}

static void on_open(fuse_req_t request, [[maybe_unused]] fuse_ino_t inode,
                    struct fuse_file_info *file)
{
    reply_open(request, file, FUSE_CAP_NO_OPEN_SUPPORT);
}

static void on_opendir(fuse_req_t request, [[maybe_unused]] fuse_ino_t inode,
                       struct fuse_file_info *file)
{
    file->cache_readdir = 1;
    reply_open(request, file, FUSE_CAP_NO_OPENDIR_SUPPORT);
}

static void on_read(fuse_req_t request, fuse_ino_t inode, size_t size, off_t offset,
                    [[maybe_unused]] struct fuse_file_info *file)
{
    const Filesystem *filesystem = fuse_req_userdata(request);
    RetroarcNode *node = node_of(request, inode);
    Ticket next_window = readahead_on_read(filesystem->readahead, node, (uint64_t)offset);
    RetroarcError error;
    RetroarcSlice slice;
    if (!retroarc_read(node, (uint64_t)offset, size, &slice, &error)) {
        reply_failure(request, &error);
        return;
    }
    prefetcher_await(filesystem->prefetcher, next_window);
    fuse_reply_buf(request, (const char *)slice.bytes, slice.size);
    retroarc_release(&slice);
}

/* One reply's worth of a folder. Offsets count "." and ".." and then the entries. */
typedef struct {
    fuse_req_t request;
    RetroarcNode *folder;
    RetroarcListing listing;
    bool with_attributes;
} Page;

static RetroarcEntry entry_at(const Page *page, size_t offset)
{
    if (offset >= DOT_ENTRIES)
        return page->listing.entries[offset - DOT_ENTRIES];
    return offset == 0 ? (RetroarcEntry){".", page->folder}
                       : (RetroarcEntry){"..", retroarc_parent(page->folder)};
}

/* With no `buffer`, only measures. */
static size_t add_entry(const Page *page, size_t offset, char *buffer, size_t room)
{
    const RetroarcEntry entry = entry_at(page, offset);
    struct fuse_entry_param reply = {
        .attr = {.st_ino = retroarc_inode(entry.node),
                 .st_mode = retroarc_is_folder(entry.node) ? S_IFDIR : S_IFREG}};
    if (!page->with_attributes)
        return fuse_add_direntry(page->request, buffer, room, entry.name, &reply.attr,
                                 (off_t)offset + 1);
    /* An entry whose attributes would take work goes without; the kernel looks it up if it must. */
    RetroarcError ignored;
    if (buffer != nullptr && offset >= DOT_ENTRIES &&
        retroarc_stat_cost(entry.node) == RETROARC_STAT_FREE)
        introduce(fuse_req_userdata(page->request), entry.node,
                  (Place){page->folder, offset - DOT_ENTRIES}, &reply, &ignored);
    return fuse_add_direntry_plus(page->request, buffer, room, entry.name, &reply,
                                  (off_t)offset + 1);
}

/* Writing a short text costs less than the round trip for its lookup would. */
static void learn_cheap_sizes(const Page *page, size_t first, size_t end)
{
    g_autoptr(GPtrArray) cheap = g_ptr_array_new();
    for (size_t offset = first; offset < end; offset++)
        if (retroarc_stat_cost(entry_at(page, offset).node) == RETROARC_STAT_CHEAP)
            g_ptr_array_add(cheap, entry_at(page, offset).node);
    retroarc_learn_sizes((RetroarcNode **)cheap->pdata, cheap->len);
}

static void reply_page(fuse_req_t request, fuse_ino_t inode, size_t room, size_t first,
                       bool with_attributes)
{
    Page page = {request, node_of(request, inode), .with_attributes = with_attributes};
    RetroarcError error;
    if (!retroarc_list(page.folder, &page.listing, &error)) {
        reply_failure(request, &error);
        return;
    }
    size_t end = first;
    for (size_t needed = 0; end < DOT_ENTRIES + page.listing.count; end++) {
        needed += add_entry(&page, end, nullptr, 0);
        if (needed > room)
            break;
    }
    if (with_attributes)
        learn_cheap_sizes(&page, first, end);
    g_autofree char *buffer = g_malloc(room);
    size_t filled = 0;
    for (size_t offset = first; offset < end; offset++)
        filled += add_entry(&page, offset, buffer + filled, room - filled);
    fuse_reply_buf(request, buffer, filled);
}

static void on_readdir(fuse_req_t request, fuse_ino_t inode, size_t size, off_t offset,
                       [[maybe_unused]] struct fuse_file_info *file)
{
    reply_page(request, inode, size, (size_t)offset, false);
}

static void on_readdirplus(fuse_req_t request, fuse_ino_t inode, size_t size, off_t offset,
                           [[maybe_unused]] struct fuse_file_info *file)
{
    reply_page(request, inode, size, (size_t)offset, true);
}

static void on_statfs(fuse_req_t request, [[maybe_unused]] fuse_ino_t inode)
{
    RetroarcUsage usage = retroarc_usage(((const Filesystem *)fuse_req_userdata(request))->tree);
    struct statvfs status = {.f_bsize = BLOCK_SIZE,
                             .f_frsize = BLOCK_SIZE,
                             .f_blocks = (usage.archive_bytes + BLOCK_SIZE - 1) / BLOCK_SIZE,
                             .f_files = usage.nodes,
                             .f_namemax = NAME_MAX};
    fuse_reply_statfs(request, &status);
}

const struct fuse_lowlevel_ops REQUEST_HANDLERS = {
    .init = on_init,
    .lookup = on_lookup,
    .forget = on_forget,
    .getattr = on_getattr,
    .open = on_open,
    .read = on_read,
    .opendir = on_opendir,
    .readdir = on_readdir,
    .readdirplus = on_readdirplus,
    .statfs = on_statfs,
};
