#include "io/packages/package.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/names.h"
#include "io/packages/member_loading.h"

/* The `entry` of a problem with the list of members. */
#define LIST_OF_MEMBERS "(members)"

/* In a solid package larger than this, a member is not unpacked merely to see what it is. */
enum { LARGEST_PROBED_SOLID = 64 << 20 };

typedef struct {
    Source source;
    Package *package;
    size_t item;
} MemberSource;

typedef struct {
    Package *package;
    Pass *pass;
    Charset *dos;
    GTree *by_path; /* the entries of a disc image, for its hard links */
} Listing;

/* Zips from DOS and Windows name their members in code page 437. */
static char *decode_path(const Listing *listing, const char *path)
{
    if (g_utf8_validate(path, -1, NULL))
        return g_strdup(path);
    return charset_decode(listing->dos, (const uint8_t *)path, strlen(path));
}

/* A zip that has lost its directory may give a member's size only after its bytes. */
static bool count_bytes(const Listing *listing, Item *item, RetroarcError *error)
{
    uint8_t chunk[1 << 16];
    for (size_t count = 1; count > 0; item->size += count)
        if (!pass_read(listing->pass, chunk, sizeof chunk, &count, error) ||
            !loading_allow(listing->package, count, error))
            return false;
    return true;
}

/* A disc image holds a file as it is, unless it is one of the rare compressed or split ones. */
static bool lies_in_place(const Listing *listing, const Item *item)
{
    static const uint8_t COMPRESSED[] = {0x37, 0xE4, 0x53, 0x96, 0xC9, 0xDB, 0xD6, 0x07};
    RetroarcError ignored; /* reading the member meets it again */
    uint8_t head[sizeof COMPRESSED];
    source_peek(listing->package->source, (Span){item->offset, item->size}, head, sizeof head,
                &ignored);
    return memcmp(head, COMPRESSED, sizeof head) != 0 && item->size <= UINT32_MAX;
}

static void describe_item(const Listing *listing, const MemberHeader *header, Item *item)
{
    RetroarcError cause;
    item->offset = pass_offset(listing->pass);
    item->size = header->has_size ? header->size : 0;
    bool is_usable = true;
    if (header->is_encrypted)
        is_usable = FAIL(&cause, ENOTSUP, "it is encrypted");
    else if (listing->package->type == PACKAGE_ISO && lies_in_place(listing, item))
        item->state = ITEM_IN_PLACE;
    else if (item->size > LIMIT_MEMBER_BYTES)
        is_usable = loading_allow(listing->package, item->size, &cause);
    else if (!header->has_size)
        is_usable = count_bytes(listing, item, &cause);
    if (!is_usable)
        loading_fail_item(item, &cause);
    /* It is listed with a size, so that reading it fails rather than gives an empty file. */
    item->size = MIN(MAX(item->size, (uint64_t)!is_usable), UINT64_C(1) << 44);
}

static void add_member(const Listing *listing, const MemberHeader *header)
{
    Package *package = listing->package;
    g_array_set_size(package->items, package->items->len + 1);
    PackageEntry entry = {.modified = header->modified, .item = package->items->len - 1};
    const size_t *original =
        header->same_as != NULL ? g_tree_lookup(listing->by_path, header->same_as) : NULL;
    if (original != NULL)
        entry.item = *original;
    else if (header->is_file)
        describe_item(listing, header, package_item(package, entry.item));
    else
        return;
    entry.path = decode_path(listing, header->path);
    entry.size = package_item(package, entry.item)->size;
    package->total_size += entry.size;
    g_array_append_val(package->entries, entry);
    if (package->type == PACKAGE_ISO)
        g_tree_insert(listing->by_path, g_strdup(header->path),
                      g_memdup2(&entry.item, sizeof entry.item));
}

/* Fails with ENOENT if it gets to the end. `stop` gets the offset at which it fails. */
static void list_once(Package *package, uint64_t *stop, RetroarcError *error)
{
    g_array_set_size(package->entries, 0);
    g_array_set_size(package->items, 0);
    package->total_size = 0;
    g_autoptr(Charset) dos = charset_open("CP437", error);
    g_autoptr(Pass) pass =
        dos != NULL ? pass_open(package->source, package->type, package->bad_headers, error) : NULL;
    if (pass == NULL)
        return;
    g_autoptr(GTree) by_path = name_map_new(g_free);
    const Listing listing = {package, pass, dos, by_path};
    for (MemberHeader header; pass_next(pass, &header, error); add_member(&listing, &header)) {
        if (package->items->len == LIMIT_MEMBERS) {
            error_format(error, EFBIG, "it has more than the limit of %d members", LIMIT_MEMBERS);
            return;
        }
    }
    package->is_solid = pass_is_solid(pass);
    if (pass_is_zip(pass) && error->code == EBADMSG)
        *stop = pass_offset(pass);
}

static bool list_members(Package *package, Problems *problems, RetroarcError *error)
{
    GArray *bad_headers = package->bad_headers;
    for (uint64_t earliest = 0;;) {
        uint64_t stop = UINT64_MAX;
        list_once(package, &stop, error);
        if (stop < earliest || stop >= package->source->size ||
            bad_headers->len == LIMIT_DAMAGED_HEADERS)
            break;
        problems_add(problems, LIST_OF_MEMBERS, stop,
                     "a member's header is damaged, so it is left out");
        g_array_append_val(bad_headers, stop);
        earliest = stop + 1;
    }
    if (error->code == EFBIG || (error->code != ENOENT && package->entries->len == 0))
        return false;
    if (error_is_read_failure(error))
        problems_add_failure(problems, error);
    else if (error->code != ENOENT)
        problems_add(problems, LIST_OF_MEMBERS, 0, "%s; any members after the first %u are lost",
                     error->message, package->entries->len);
    return source_verify(package->source, error);
}

static bool check_nesting(const Package *package, RetroarcError *error)
{
    if (package->depth > LIMIT_NESTING)
        return FAIL(error, EFBIG, "it is nested deeper than the limit of %d", LIMIT_NESTING);
    return atomic_fetch_sub(&package->allowance->packages, 1) >= 0 ||
           FAIL(error, EFBIG,
                "the file that holds it has more than the limit of %d zips and images inside",
                LIMIT_INNER_CONTAINERS);
}

static void clear_item(void *item)
{
    g_free(((Item *)item)->failure);
}

static void clear_entry(void *entry)
{
    g_free(((PackageEntry *)entry)->path);
}

/* Puts the file's name before a cause, unless that comes from a read and names a file already. */
static bool name_the_file(const Source *source, RetroarcError *error)
{
    const Source *outermost = source;
    while (outermost->outer != NULL)
        outermost = outermost->outer;
    const RetroarcError cause = *error;
    return g_str_has_prefix(cause.message, outermost->path)
               ? false
               : FAIL(error, cause.code, "%s: %s", source->path, cause.message);
}

Package *package_open(Source *source, PackageType type, Package *outer, Store *store,
                      Problems *problems, RetroarcError *error)
{
    Package *package = g_new(Package, 1);
    *package = (Package){source,
                         type,
                         store,
                         .allowance = outer != NULL ? outer->allowance : g_new(Allowance, 1),
                         .depth = outer != NULL ? outer->depth + 1 : 1,
                         .bad_headers = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                         .entries = g_array_new(FALSE, FALSE, sizeof(PackageEntry)),
                         .items = g_array_new(FALSE, TRUE, sizeof(Item)),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    g_array_set_clear_func(package->entries, clear_entry);
    g_array_set_clear_func(package->items, clear_item);
    if (outer == NULL)
        *package->allowance =
            (Allowance){LIMIT_UNPACKED_BYTES + LIMIT_UNPACKED_RATIO * (int64_t)source->size,
                        LIMIT_INNER_CONTAINERS};
    if (check_nesting(package, error) && list_members(package, problems, error))
        return package;
    name_the_file(source, error);
    package_free(package);
    return NULL;
}

void package_free(Package *package)
{
    if (package == NULL)
        return;
    loading_end(package);
    for (size_t i = 0; i < package->items->len; i++)
        store_release(package->store, &package_item(package, i)->room);
    g_array_unref(package->bad_headers);
    if (package->depth == 1)
        g_free(package->allowance);
    g_array_unref(package->items);
    g_array_unref(package->entries);
    g_free(package);
}

const GArray *package_entries(const Package *package)
{
    return package->entries;
}

static bool read_member(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    const MemberSource *member = (MemberSource *)source;
    return loading_read(member->package, member->item, span, bytes, error) ||
           name_the_file(source, error);
}

/* What has been unpacked was verified then, and no longer depends on the package. */
static bool verify_member(Source *source, RetroarcError *error)
{
    return source->is_compressed || source_verify(source->outer, error);
}

static bool read_member_head(Source *source, uint8_t *bytes, RetroarcError *error)
{
    const MemberSource *member = (MemberSource *)source;
    return loading_head(member->package, member->item, bytes, error) ||
           name_the_file(source, error);
}

static const SourceKind MEMBER = {read_member, verify_member, .head = read_member_head};

Source *package_source(Package *package, const PackageEntry *entry, const char *path,
                       const char *name)
{
    MemberSource *member = source_new(&MEMBER, sizeof *member, path, name, entry->size);
    member->package = package;
    member->item = entry->item;
    member->source.outer = package->source;
    member->source.is_compressed = package_item(package, entry->item)->state != ITEM_IN_PLACE;
    member->source.head_is_costly = package->is_solid && package->total_size > LARGEST_PROBED_SOLID;
    return &member->source;
}

Package *package_of(const Source *source)
{
    return source->kind == &MEMBER ? ((const MemberSource *)source)->package : NULL;
}
