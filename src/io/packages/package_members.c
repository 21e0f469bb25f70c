/* A package whose place is known, and its members as sources. */
#include "io/packages/package_state.h"

#include "base/limits.h"
#include "io/packages/disc.h"

/* In a solid package larger than this, a member is not unpacked merely to see what it is. */
enum { LARGEST_PROBED_SOLID = 64 << 20 };

typedef struct {
    Source source;
    Package *package;
    size_t item;
} MemberSource;

static const SourceKind MEMBER;

/* ROMs and floppies are called .bin and .img too, but are not made of raw sectors, or are small. */
static bool has_size_of_disc(uint64_t size)
{
    enum { SMALLEST = 18 * DISC_DATA_SIZE, LARGEST_ROM = 32 << 20 };
    return size > LARGEST_ROM ||
           (size > SMALLEST && (size % 2336 == 0 || size % 2352 == 0 || size % 2448 == 0));
}

static bool check_nesting(const Package *package, RetroarcError *error)
{
    const bool has_room = atomic_fetch_sub(&package->allowance->packages, 1) >= 0;
    if (package->depth > LIMIT_NESTING)
        return FAIL(error, EFBIG, "it is nested deeper than the limit of %d", LIMIT_NESTING);
    return has_room || FAIL(error, EFBIG,
                            "the file that holds it has more packages inside than the limit of %d "
                            "and one for each %d bytes",
                            LIMIT_INNER_PACKAGES, LIMIT_BYTES_PER_PACKAGE);
}

static void clear_item(void *item)
{
    g_free(((Item *)item)->failure);
}

static void clear_entry(void *entry)
{
    g_free(((PackageEntry *)entry)->path);
}

static const char *file_name_of(const PackageEntry *entry)
{
    const char *slash = strrchr(entry->path, '/');
    return slash != nullptr ? slash + 1 : entry->path;
}

static void note_names(Package *package)
{
    for (size_t i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = &g_array_index(package->entries, PackageEntry, i);
        const NameHint hint = signature_hint(file_name_of(entry));
        package_item(package, entry->item)->may_be_package |= hint != NAMED_OTHERWISE;
        package->holds_packages |=
            hint == NAMED_PACKAGE || (hint == NAMED_IMAGE && has_size_of_disc(entry->size));
    }
}

static Source *part_of(Source *file, Signature signature, Problems *problems)
{
    if (signature.type == PACKAGE_DISC)
        return disc_data_open(file, signature, problems);
    return source_slice(file, (Span){signature.offset, file->size - signature.offset}, file->path,
                        file->name);
}

Package *package_open_at(Source *source, Signature signature, Store *store, Problems *problems,
                         RetroarcError *error)
{
    const Package *outer = source->kind == &MEMBER ? ((MemberSource *)source)->package : nullptr;
    const PackageType type = signature.type;
    Package *package = g_new(Package, 1);
    *package = (Package){part_of(source, signature, problems),
                         type,
                         store,
                         .allowance = outer != nullptr ? outer->allowance : g_new(Allowance, 1),
                         .depth = outer != nullptr ? outer->depth + 1 : 1,
                         .is_solid = type == PACKAGE_7Z || type == PACKAGE_CAB ||
                                     type == PACKAGE_SOLID_RAR || type == PACKAGE_COMPRESSED_TAR,
                         .bad_headers = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                         .entries = g_array_new(FALSE, FALSE, sizeof(PackageEntry)),
                         .items = g_array_new(FALSE, TRUE, sizeof(Item)),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    g_array_set_clear_func(package->entries, clear_entry);
    g_array_set_clear_func(package->items, clear_item);
    if (outer == nullptr)
        *package->allowance =
            (Allowance){LIMIT_UNPACKED_BYTES + LIMIT_UNPACKED_RATIO * (int64_t)source->size,
                        LIMIT_INNER_PACKAGES + (int64_t)source->size / LIMIT_BYTES_PER_PACKAGE};
    if (check_nesting(package, error) && package_list(package, problems, error)) {
        note_names(package);
        return package;
    }
    source_blame(source, error);
    package_free(package);
    return nullptr;
}

void package_free(Package *package)
{
    if (package == nullptr)
        return;
    loading_end(package);
    for (size_t i = 0; i < package->items->len; i++)
        store_release(package->store, &package_item(package, i)->room);
    g_array_unref(package->bad_headers);
    source_free(package->source);
    package->allowance->packages++;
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
           source_blame(source, error);
}

/* What has been unpacked was verified then, and no longer depends on the package. */
static bool verify_member(Source *source, RetroarcError *error)
{
    return source->is_compressed || source_verify(source->outer, error);
}

static bool read_member_head(Source *source, uint8_t *bytes, RetroarcError *error)
{
    const MemberSource *member = (MemberSource *)source;
    return loading_head(member->package, member->item, bytes, error) || source_blame(source, error);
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
    member->source.is_in_solid = package->is_solid;
    member->source.head_is_costly =
        package->is_solid &&
        (package->holds_packages || package->total_size > LARGEST_PROBED_SOLID);
    return &member->source;
}

/* A program that is mostly a package does not shrink, and is much of the download that it is in. */
static bool is_like_self_extractor(const Package *package, uint64_t size)
{
    enum { SMALL_PROGRAM = 6 << 10 };
    return size >= package->source->size / 4 &&
           size <= package->source->size * 5 / 4 + SMALL_PROGRAM;
}

/* Without looking at any member. */
static bool seems_package(const Package *package, const char *name, uint64_t size)
{
    const NameHint hint = signature_hint(name);
    return hint == NAMED_PACKAGE || (hint == NAMED_IMAGE && has_size_of_disc(size)) ||
           (hint == NAMED_PROGRAM && is_like_self_extractor(package, size));
}

bool package_member_is_package(const Source *member)
{
    Package *package = ((const MemberSource *)member)->package;
    const size_t index = ((const MemberSource *)member)->item;
    if (member->kind != &MEMBER || package_item(package, index)->state == ITEM_FAILED)
        return false;
    /* A disc's lead-in can be longer than the bytes that are looked at. */
    if (signature_hint(member->name) >= NAMED_IMAGE && member->size > LIMIT_LEAD_IN_BYTES / 8 &&
        seems_package(package, member->name, member->size))
        return true;
    return member->head_is_costly ? seems_package(package, member->name, member->size)
                                  : loading_finds_package(package, index);
}

bool package_may_hold(Package *package, NameTest *test, const void *context)
{
    const GArray *entries = package->entries;
    bool may_hold = package->holds_packages;
    for (size_t i = 0; i < entries->len && !may_hold; i++)
        may_hold = test(file_name_of(&g_array_index(entries, PackageEntry, i)), context);
    for (size_t i = 0; i < entries->len && !may_hold; i++) {
        const PackageEntry *entry = &g_array_index(entries, PackageEntry, i);
        if (seems_package(package, file_name_of(entry), entry->size))
            may_hold = package->is_solid || loading_finds_package(package, entry->item);
        else if (package->type == PACKAGE_DISC)
            may_hold = loading_finds_package(package, entry->item);
    }
    return may_hold;
}
