/* Lists a package's members. */
#include "io/packages/package_state.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/names.h"
#include "io/packages/disc.h"

/* The `entry` of a problem with the list of members. */
#define LIST_OF_MEMBERS "(members)"

enum { TAR_OVERHEAD = 8 << 10 /* at most, for a member's headers */, TAR_PADDING = 1 << 20 };

typedef struct {
    Package *package;
    Pass *pass;
    GTree *by_path; /* the items, for hard links */
    Problems *warnings;
} Listing;

/* Every header gets an item, so that a pass can count them. */
static Item *add_item(Package *package)
{
    g_array_set_size(package->items, package->items->len + 1);
    return package_item(package, package->items->len - 1);
}

static void add_entry(Package *package, const MemberHeader *header, size_t item)
{
    const PackageEntry entry = {g_strdup(header->path), package_item(package, item)->size,
                                header->modified, item};
    package->total_size += entry.size;
    g_array_append_val(package->entries, entry);
}

/* It is listed with a size, so that reading it fails rather than gives an empty file. */
static void refuse_item(Item *item, const RetroarcError *cause)
{
    loading_fail_item(item, cause);
    item->size = CLAMP(item->size, 1, UINT64_C(1) << 44);
}

static bool has_no_obstacle(const MemberHeader *header, RetroarcError *cause)
{
    return header->obstacle == nullptr || FAIL(cause, ENOTSUP, "%s", header->obstacle);
}

static bool add_disc_file(const MemberHeader *file, uint64_t offset, void *context,
                          [[maybe_unused]] RetroarcError *error)
{
    Package *package = context;
    Item *item = add_item(package);
    *item = (Item){ITEM_IN_PLACE, file->size, .offset = offset};
    RetroarcError cause;
    if (!has_no_obstacle(file, &cause))
        refuse_item(item, &cause);
    add_entry(package, file, package->items->len - 1);
    return true;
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

static bool measure_item(const Listing *listing, const MemberHeader *header, Item *item,
                         RetroarcError *cause)
{
    item->size = header->has_size ? header->size : 0;
    if (!has_no_obstacle(header, cause))
        return false;
    if (item->size > LIMIT_MEMBER_BYTES)
        return loading_allow(listing->package, item->size, cause);
    return header->has_size || count_bytes(listing, item, cause);
}

static void note_warning(const Listing *listing, const MemberHeader *header)
{
    g_autofree char *path = g_utf8_make_valid(header->path, -1);
    g_autofree char *message =
        g_strdup_printf("%s: %s", *path != '\0' ? path : "a member", header->warning);
    if (pass_classify(header->warning) == COMPLAINT_NAME)
        problems_add_note(listing->warnings, message);
    else
        problems_add(listing->warnings, LIST_OF_MEMBERS, 0, "%s", message);
}

static bool add_member(const Listing *listing, const MemberHeader *header, RetroarcError *error)
{
    Package *package = listing->package;
    const size_t index = package->items->len;
    if (index == LIMIT_MEMBERS)
        return FAIL(error, EFBIG, "it has more than the limit of %d members", LIMIT_MEMBERS);
    Item *item = add_item(package);
    if (header->warning != nullptr)
        note_warning(listing, header);
    const size_t *original =
        header->same_as != nullptr ? g_tree_lookup(listing->by_path, header->same_as) : nullptr;
    if (original != nullptr)
        add_entry(package, header, *original);
    if (header->same_as != nullptr || !header->is_file)
        return true;
    if (!measure_item(listing, header, item, error)) {
        if (error_is_passing(error))
            return false;
        refuse_item(item, error);
    }
    add_entry(package, header, index);
    g_tree_insert(listing->by_path, g_strdup(header->path), g_memdup2(&index, sizeof index));
    /* In these, getting to the next header unpacks this member. */
    if (package->type == PACKAGE_COMPRESSED_TAR || package->type == PACKAGE_SOLID_RAR)
        return item->is_charged = loading_allow(package, item->size, error);
    return true;
}

/* Fails with ENOENT if it gets to the end. `stop` gets the offset at which a zip fails. */
static void list_once(Package *package, Problems *warnings, uint64_t *stop, RetroarcError *error)
{
    g_array_set_size(package->entries, 0);
    g_array_set_size(package->items, 0);
    g_array_set_size(warnings, 0);
    package->total_size = 0;
    g_autoptr(Pass) pass = pass_open(package->source, package->type, package->bad_headers, error);
    if (pass == nullptr)
        return;
    g_autoptr(GTree) by_path = name_map_new(g_free);
    const Listing listing = {package, pass, by_path, warnings};
    for (MemberHeader header;
         pass_next(pass, &header, error) && add_member(&listing, &header, error);)
        continue;
    if (pass_is_zip(pass) && error->code == EBADMSG)
        *stop = pass_offset(pass);
}

static bool list_with_libarchive(Package *package, Problems *problems, RetroarcError *error)
{
    GArray *bad_headers = package->bad_headers;
    g_autoptr(Problems) warnings = problems_new();
    for (uint64_t earliest = 0;;) {
        uint64_t stop = UINT64_MAX;
        list_once(package, warnings, &stop, error);
        if (stop < earliest || stop >= package->source->size ||
            bad_headers->len == LIMIT_DAMAGED_HEADERS)
            break;
        problems_add(problems, LIST_OF_MEMBERS, stop,
                     "a member's header is damaged, so it is left out");
        g_array_append_val(bad_headers, stop);
        earliest = stop + 1;
    }
    if (error->code == EFBIG || error_is_passing(error) ||
        (error->code != ENOENT && package->entries->len == 0))
        return false;
    problems_add_all(problems, warnings);
    if (error_is_read_failure(error) || error->code == ENOTSUP)
        problems_add_failure(problems, error);
    else if (error->code != ENOENT)
        problems_add(problems, LIST_OF_MEMBERS, 0, "%s; any members after the first %u are lost",
                     error->message, package->entries->len);
    return package->type != PACKAGE_COMPRESSED_TAR ||
           stream_check(package->source,
                        package->total_size + (uint64_t)package->items->len * TAR_OVERHEAD +
                            TAR_PADDING,
                        error);
}

/* DOS names its files in code page 437, except in East Asia. nullptr for that default. */
static const char *guess_asian_code_page(const GArray *entries)
{
    /* uchardet does not commit itself on less text, but one accent, repeated, would mislead it. */
    enum { LEAST_TEXT = 256, FEWEST_BYTES = 3 };
    g_autoptr(GString) text = g_string_new(nullptr);
    size_t most_past_ascii = 0;
    do {
        for (size_t i = 0; i < entries->len; i++) {
            const char *path = g_array_index(entries, PackageEntry, i).path;
            if (g_utf8_validate(path, -1, nullptr))
                continue;
            g_string_append_printf(text, "%s\n", path);
            size_t past_ascii = 0;
            for (; *path != '\0'; path++)
                past_ascii += (uint8_t)*path >= 0x80;
            most_past_ascii = MAX(most_past_ascii, past_ascii);
        }
    } while (text->len > 0 && text->len < LEAST_TEXT);
    const char *guess = text->len > 0 ? charset_guess_windows(text) : nullptr;
    return guess != nullptr && g_str_has_prefix(guess, "CP9") && most_past_ascii >= FEWEST_BYTES
               ? guess
               : nullptr;
}

/* Only a decoded path can be split: the second byte of an Asian character may be that of `\`. */
static bool decode_paths(Package *package, RetroarcError *error)
{
    const char *asian = guess_asian_code_page(package->entries);
    g_autoptr(Charset) charset = nullptr;
    for (size_t i = 0; i < package->entries->len; i++) {
        PackageEntry *entry = &g_array_index(package->entries, PackageEntry, i);
        bool splits_at_backslash = package->type != PACKAGE_DISC;
        if (!g_utf8_validate(entry->path, -1, nullptr)) {
            if (charset == nullptr &&
                (charset = charset_open(asian != nullptr ? asian : "CP437", error)) == nullptr)
                return false;
            g_autofree char *stored = entry->path;
            entry->path = charset_decode(charset, (const uint8_t *)stored, strlen(stored));
            splits_at_backslash &= asian != nullptr || strchr(stored, '/') == nullptr;
        }
        if (splits_at_backslash)
            g_strdelimit(entry->path, "\\", '/');
    }
    return true;
}

bool package_list(Package *package, Problems *problems, RetroarcError *error)
{
    const bool is_listed = package->type == PACKAGE_DISC
                               ? disc_walk(package->source, add_disc_file, package, problems, error)
                               : list_with_libarchive(package, problems, error);
    return is_listed && decode_paths(package, error) && source_verify(package->source, error);
}
