/* Gets at a package's members in any order, with few passes. */
#include "io/packages/package_state.h"

#include "base/limits.h"

#include <inttypes.h>

enum {
    CHUNK_SIZE = 256 << 10, /* also about what libarchive unpacks to give a member's first byte */
    /* A reader who needs more passes than this is taking most of the package, out of its order. */
    PATIENT_PASSES = 3,
    LARGEST_TAKEN_IN_PASSING = 1 << 20,
    PASS_COST = 1024, /* reading a header again takes as long as unpacking this many bytes */
    OPEN_PASSES = 4,  /* in the whole program: one over a 7z file can hold many megabytes */
};

static struct {
    pthread_mutex_t lock;
    Package *packages[OPEN_PASSES]; /* the most recently used first */
} recent = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void end_pass(Package *package)
{
    g_clear_pointer(&package->pass, pass_close);
}

/* Leaves the package's pass open to go on with, and ends the one that has waited longest. */
static void pause_pass(Package *package)
{
    pthread_mutex_lock(&recent.lock);
    Package *displaced = package;
    for (size_t i = 0; i < OPEN_PASSES && (i == 0 || displaced != package); i++) {
        Package *next = recent.packages[i];
        recent.packages[i] = displaced;
        displaced = next;
    }
    /* One that is busy comes here again when it is done. */
    if (displaced != nullptr && displaced != package &&
        pthread_mutex_trylock(&displaced->lock) == 0) {
        end_pass(displaced);
        pthread_mutex_unlock(&displaced->lock);
    }
    pthread_mutex_unlock(&recent.lock);
}

void loading_end(Package *package)
{
    pthread_mutex_lock(&recent.lock);
    for (size_t i = 0; i < OPEN_PASSES; i++)
        if (recent.packages[i] == package)
            recent.packages[i] = nullptr;
    pthread_mutex_unlock(&recent.lock);
    end_pass(package);
}

bool loading_allow(Package *package, uint64_t size, RetroarcError *error)
{
    if (size > LIMIT_MEMBER_BYTES)
        return FAIL(error, EFBIG, "its %" PRIu64 " bytes are past the limit of %d for a member",
                    size, LIMIT_MEMBER_BYTES);
    if (atomic_fetch_sub(&package->allowance->bytes, (int64_t)size) >= (int64_t)size)
        return true;
    package->allowance->bytes += (int64_t)size;
    return FAIL(
        error, EFBIG,
        "the file that holds it unpacks to more than the limit of %d bytes and %d times its size",
        LIMIT_UNPACKED_BYTES, LIMIT_UNPACKED_RATIO);
}

/* A failure to read is not kept, since it may pass. */
void loading_fail_item(Item *item, const RetroarcError *cause)
{
    if (error_is_read_failure(cause))
        return;
    item->failure_code = cause->code;
    item->failure = g_strdup(cause->message);
    item->state = ITEM_FAILED;
}

static bool is_waiting(const Item *item)
{
    return item->state == ITEM_COMPRESSED && !item->room.is_filled;
}

/* Only the first unpacking counts, so that no amount of use, or of failure, uses a package up. */
static bool charge(Package *package, Item *item, RetroarcError *error)
{
    item->is_charged = item->is_charged || loading_allow(package, item->size, error);
    return item->is_charged;
}

static bool copy_to_store(Package *package, Item *item, RetroarcError *error)
{
    const size_t chunk_size = MIN(item->size + 1, CHUNK_SIZE);
    g_autofree uint8_t *chunk = g_malloc(chunk_size);
    store_begin(package->store, &item->room, item->size);
    bool is_good = true;
    for (size_t count = 1; is_good && count > 0;)
        is_good = pass_read(package->pass, chunk, chunk_size, &count, error) &&
                  store_append(package->store, &item->room, chunk, count, error);
    return store_end(package->store, &item->room, is_good && source_verify(package->source, error),
                     error);
}

/*
 * The members after a break in a solid block are lost with it, and each would take unpacking the
 * block again to find out. Where the block ends is not known, so each try gives up on twice as
 * many.
 */
static void give_up_on_block(Package *package, const RetroarcError *cause)
{
    const size_t count = ((size_t)1 << MIN(package->breaks, 20)) - 1;
    package->breaks++;
    for (size_t i = package->next_item; i < MIN(package->next_item + count, package->items->len);
         i++)
        if (is_waiting(package_item(package, i)))
            loading_fail_item(package_item(package, i), cause);
    end_pass(package);
}

/* The pass has just read the item's header. */
static bool store_here(Package *package, Item *item, RetroarcError *error)
{
    if (charge(package, item, error) && copy_to_store(package, item, error))
        return true;
    loading_fail_item(item, error);
    package->pass_has_failed |= !error_is_passing(error);
    if (package->is_solid && error->code == EBADMSG &&
        pass_classify(error->message) != COMPLAINT_CHECKSUM)
        give_up_on_block(package, error);
    return false;
}

/* The pass has just read the header of an item that nobody has asked for yet. */
static bool go_past_item(Package *package, Item *item, RetroarcError *error)
{
    const bool is_worth_keeping = package->is_solid || (package->passes > PATIENT_PASSES &&
                                                        item->size <= LARGEST_TAKEN_IN_PASSING);
    if (is_waiting(item) && is_worth_keeping)
        return store_here(package, item, error) || error->code == ENOSPC ||
               (item->state == ITEM_FAILED && error->code != EFBIG);
    /* Skipping in a solid package is unpacking too. */
    return !package->is_solid || item->failure_code != EFBIG ||
           loading_allow(package, item->size, error);
}

/* Brings the pass to just after the item's header. */
static bool go_to(Package *package, size_t index, RetroarcError *error)
{
    if (index < package->next_item)
        end_pass(package);
    while (package_item(package, index)->state == ITEM_COMPRESSED) {
        if (package->pass == nullptr) {
            package->pass = pass_open(package->source, package->type, package->bad_headers, error);
            package->next_item = 0;
            package->pass_has_failed = false;
            package->passes++;
        }
        if (package->pass == nullptr)
            return false;
        if (!pass_next(package->pass, &(MemberHeader){}, error)) {
            end_pass(package);
            if (!package->pass_has_failed ||
                !loading_allow(package, CHUNK_SIZE + package->items->len * PASS_COST, error))
                return false;
            continue;
        }
        if (package->next_item++ == index)
            return true;
        if (!go_past_item(package, package_item(package, package->next_item - 1), error))
            return false;
    }
    return false;
}

typedef struct {
    Package *package;
    size_t index;
} Wanted;

static bool unpack(void *wanted, RetroarcError *error)
{
    Package *package = ((Wanted *)wanted)->package;
    const size_t index = ((Wanted *)wanted)->index;
    Item *item = package_item(package, index);
    pthread_mutex_lock(&package->lock);
    bool is_stored = item->room.is_filled;
    if (!is_stored && item->state == ITEM_COMPRESSED) {
        if (go_to(package, index, error))
            is_stored = store_here(package, item, error);
        else if (item->state == ITEM_COMPRESSED && source_verify(package->source, error))
            loading_fail_item(item, error);
        if (!is_stored && item->state == ITEM_COMPRESSED)
            end_pass(package);
        pause_pass(package);
    }
    pthread_mutex_unlock(&package->lock);
    return item->state == ITEM_FAILED ? FAIL(error, item->failure_code, "%s", item->failure)
                                      : is_stored;
}

bool loading_read(Package *package, size_t index, Span span, uint8_t *bytes, RetroarcError *error)
{
    Item *item = package_item(package, index);
    if (item->state == ITEM_IN_PLACE)
        return source_read(package->source, item->offset + span.offset, bytes, span.size, error);
    return store_read(package->store, &item->room, span, bytes, unpack, &(Wanted){package, index},
                      error);
}

/* Keeps nothing in the store. False if the pass cannot get there. */
static bool read_head(Package *package, size_t index)
{
    RetroarcError error; /* an item left without a head is unpacked for it, and fails then */
    Item *item = package_item(package, index);
    if (!is_waiting(item) || item->has_head || item->size == 0)
        return true;
    package->passes = 0; /* what is passed on the way is not wanted */
    if (!loading_allow(package, MIN(item->size, CHUNK_SIZE), &error) ||
        !go_to(package, index, &error))
        return false;
    size_t count = item->may_be_package ? LIMIT_PROGRAM_BYTES : SOURCE_HEAD_SIZE;
    g_autofree uint8_t *start = g_malloc(count);
    item->has_head = pass_read(package->pass, start, count, &count, &error);
    if (item->has_head) {
        memcpy(item->head, start, MIN(count, sizeof item->head));
        item->may_be_package =
            item->may_be_package && signature_find(start, count).type != PACKAGE_NONE;
    } else {
        loading_fail_item(item, &error);
        package->pass_has_failed = true;
    }
    return true;
}

/* One pass for all the heads: whoever wants one is listing a folder, and will want the others. */
static void read_heads(Package *package)
{
    package->has_heads = true;
    for (size_t i = 0; i < package->items->len && read_head(package, i);)
        i++;
    end_pass(package);
}

bool loading_finds_package(Package *package, size_t index)
{
    RetroarcError ignored; /* it then stays a file, which fails when it is read */
    const Item *item = package_item(package, index);
    pthread_mutex_lock(&package->lock);
    if (item->state == ITEM_COMPRESSED && !package->is_solid) {
        read_head(package, index);
        pause_pass(package);
    }
    const bool is_known = item->has_head || !item->may_be_package;
    pthread_mutex_unlock(&package->lock);
    if (is_known)
        return item->may_be_package;
    const Span span = {0, MIN(item->size, LIMIT_PROGRAM_BYTES)};
    g_autofree uint8_t *start = g_malloc(span.size);
    return loading_read(package, index, span, start, &ignored) &&
           signature_find(start, span.size).type != PACKAGE_NONE;
}

bool loading_head(Package *package, size_t index, uint8_t *bytes, RetroarcError *error)
{
    const Item *item = package_item(package, index);
    pthread_mutex_lock(&package->lock);
    if (item->state == ITEM_COMPRESSED && !package->has_heads && !package->is_solid)
        read_heads(package);
    const bool has_head = item->has_head;
    pthread_mutex_unlock(&package->lock);
    const Span head = {0, MIN(item->size, SOURCE_HEAD_SIZE)};
    if (has_head)
        memcpy(bytes, item->head, head.size);
    return has_head || head.size == 0 || loading_read(package, index, head, bytes, error);
}
