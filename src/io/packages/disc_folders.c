/*
 * Walks an ISO 9660 filesystem, with its Joliet or Rock Ridge names. It looks at no field that it
 * does not need, since the programs that mastered old discs got many of those wrong.
 */
#include "io/packages/disc.h"

#include "base/cursor.h"
#include "base/limits.h"

#define FOLDERS "(folders)"

enum {
    MOST_DESCRIPTORS = 32,
    LARGEST_FOLDER = 16 << 20,
    MOST_CONTINUATIONS = 8,
    /* In a descriptor. */
    PRIMARY = 1,
    SUPPLEMENTARY = 2,
    TERMINATOR = 255,
    VOLUME_BLOCKS = 80,
    ESCAPES = 88,
    BLOCK_SIZE = 128,
    ROOT_RECORD = 156,
    /* In a record. */
    ATTRIBUTE_BLOCKS = 1,
    FIRST_BLOCK = 2,
    DATA_SIZE = 10,
    DATE = 18,
    FLAGS = 25,
    INTERLEAVE_GAP = 27,
    NAME_SIZE = 32,
    NAME = 33,
    /* Its flags. */
    IS_FOLDER = 2,
    IS_RESOURCE_FORK = 4,
    HAS_MORE_PARTS = 0x80,
    /* In the extension for CD-ROM XA, which comes after the name. */
    XA_ATTRIBUTES = 4,
    XA_MARK = 6,
    XA_SIZE = 14,
    XA_IS_AUDIO = 0x4000,
};

typedef struct {
    const Source *data;
    uint64_t block_size;
    uint64_t end; /* of the volume or of the image, whichever is later */
    bool is_joliet;
    bool has_rock_ridge;
    GHashTable *seen; /* the folders' offsets */
    size_t records;
    bool is_in_parts; /* the next record goes on with the last one's file */
    DiscVisitor *visit;
    void *context;
    Problems *problems;
} Walk;

typedef struct {
    GString *name; /* Rock Ridge's */
    Span span;
    bool is_folder;
    bool is_left_out;
    const char *obstacle;
} Record;

static Span record_span(const Walk *walk, const uint8_t *record)
{
    return (Span){((uint64_t)little_u32(record + FIRST_BLOCK) + record[ATTRIBUTE_BLOCKS]) *
                      walk->block_size,
                  little_u32(record + DATA_SIZE)};
}

static struct timespec record_time(const uint8_t *record)
{
    const uint8_t *date = record + DATE;
    struct tm parts = {.tm_year = date[0],
                       .tm_mon = date[1] - 1,
                       .tm_mday = date[2],
                       .tm_hour = date[3],
                       .tm_min = date[4],
                       .tm_sec = date[5]};
    const time_t time = timegm(&parts) - (time_t)(int8_t)date[6] * 15 * 60;
    return (struct timespec){.tv_sec = MAX(time, 0)};
}

/* Each field has two letters, its size and a version. One may say where more of them are. */
static bool read_rock_ridge(const Walk *walk, const uint8_t *fields, size_t size, unsigned depth,
                            Record *record, RetroarcError *error)
{
    enum { SIZE = 2, BODY = 4, NUMBER = 8 };
    for (size_t at = 0;
         at + BODY <= size && fields[at + SIZE] >= BODY && at + fields[at + SIZE] <= size;
         at += fields[at + SIZE]) {
        const uint8_t *field = fields + at;
        const size_t length = field[SIZE] - (size_t)BODY;
        if (memcmp(field, "NM", 2) == 0 && length > 0)
            g_string_append_len(record->name, (const char *)field + BODY + 1, (gssize)length - 1);
        record->is_left_out |= memcmp(field, "SL", 2) == 0 || memcmp(field, "RE", 2) == 0;
        if (memcmp(field, "ZF", 2) == 0)
            record->obstacle = "it is compressed with zisofs; `bsdtar xf` unpacks it";
        if (memcmp(field, "CL", 2) == 0 && length >= NUMBER) { /* a deep folder, kept elsewhere */
            record->is_folder = true;
            record->span = (Span){little_u32(field + BODY) * walk->block_size, 0};
        }
        if (memcmp(field, "CE", 2) != 0 || length < (size_t)3 * NUMBER ||
            depth == MOST_CONTINUATIONS)
            continue;
        const Span span = {little_u32(field + BODY) * walk->block_size +
                               little_u32(field + BODY + NUMBER),
                           MIN(little_u32(field + BODY + NUMBER + NUMBER), DISC_DATA_SIZE)};
        g_autoptr(Blob) more = source_load(walk->data, span, error);
        return more != nullptr &&
               read_rock_ridge(walk, more->bytes, more->size, depth + 1, record, error) &&
               read_rock_ridge(walk, field + field[SIZE], size - at - field[SIZE],
                               MOST_CONTINUATIONS, record, error);
    }
    return true;
}

/* Without the version, or the dot that a name with no extension must have. */
static void append_plain_name(const Walk *walk, const uint8_t *bytes, GString *out)
{
    const char *stored = (const char *)bytes + NAME;
    g_autofree char *name = walk->is_joliet ? g_convert(stored, bytes[NAME_SIZE] & ~1, "UTF-8",
                                                        "UTF-16BE", nullptr, nullptr, nullptr)
                                            : g_strndup(stored, bytes[NAME_SIZE]);
    const char *version = name != nullptr ? strrchr(name, ';') : nullptr;
    g_string_append_len(out, name != nullptr ? name : "_",
                        version != nullptr && version[1 + strspn(version + 1, "0123456789")] == '\0'
                            ? version - name
                            : -1);
    if (out->len > 1 && out->str[out->len - 1] == '.')
        g_string_truncate(out, out->len - 1);
}

static bool read_record(const Walk *walk, const uint8_t *bytes, Record *record,
                        RetroarcError *error)
{
    record->span = record_span(walk, bytes);
    record->is_folder = bytes[FLAGS] & IS_FOLDER;
    if (bytes[INTERLEAVE_GAP] != 0 || (bytes[FLAGS] & HAS_MORE_PARTS))
        record->obstacle = "it is stored in several parts; `7z x` unpacks it";
    size_t at = MIN((NAME + (size_t)bytes[NAME_SIZE] + 1) & ~(size_t)1, bytes[0]);
    if (bytes[0] - at >= XA_SIZE && memcmp(bytes + at + XA_MARK, "XA", 2) == 0) {
        record->is_left_out = big_u16(bytes + at + XA_ATTRIBUTES) & XA_IS_AUDIO;
        at += XA_SIZE;
    }
    if (walk->has_rock_ridge && !read_rock_ridge(walk, bytes + at, bytes[0] - at, 0, record, error))
        return false;
    if (record->name->len == 0)
        append_plain_name(walk, bytes, record->name);
    if (bytes[FLAGS] & IS_RESOURCE_FORK)
        g_string_append(record->name, ".rsrc");
    g_strdelimit(record->name->str, "/", '_');
    return true;
}

static bool walk_folder(Walk *walk, const char *path, Span span, unsigned depth,
                        RetroarcError *error);

static bool take_record(Walk *walk, const char *folder, const uint8_t *bytes, unsigned depth,
                        RetroarcError *error)
{
    g_autoptr(GString) name = g_string_new(nullptr);
    Record record = {.name = name};
    if (++walk->records > LIMIT_MEMBERS)
        return FAIL(error, EFBIG, "it has more than the limit of %d members", LIMIT_MEMBERS);
    if (!read_record(walk, bytes, &record, error))
        return false;
    g_autofree char *path = g_strconcat(folder, *folder != '\0' ? "/" : "", name->str, nullptr);
    const bool is_further_part = walk->is_in_parts;
    walk->is_in_parts = bytes[FLAGS] & HAS_MORE_PARTS;
    if (record.is_left_out || is_further_part)
        return true;
    if (record.is_folder)
        return walk_folder(walk, path, record.span, depth + 1, error);
    if (record.span.size > 0 && record.span.offset >= walk->end) {
        g_autofree char *readable = g_utf8_make_valid(path, -1);
        g_autofree char *note = g_strconcat(
            readable, " lies beyond the disc's data, as an audio track does, and is left out",
            nullptr);
        problems_add_note(walk->problems, note);
        return true;
    }
    const MemberHeader file = {path,
                               .is_file = true,
                               .obstacle = record.obstacle,
                               .has_size = true,
                               .size = record.span.size,
                               .modified = record_time(bytes)};
    return walk->visit(&file, record.span.offset, walk->context, error);
}

/* Records never cross into the next sector; zeros fill what they leave. */
static bool walk_sector(Walk *walk, const char *path, Span span, unsigned depth,
                        RetroarcError *error)
{
    g_autoptr(Blob) sector = source_load(walk->data, span, error);
    for (size_t at = 0; sector != nullptr && at < sector->size && sector->bytes[at] != 0;
         at += sector->bytes[at]) {
        const uint8_t *record = sector->bytes + at;
        if (record[0] <= NAME || at + record[0] > sector->size ||
            NAME + record[NAME_SIZE] > record[0])
            return FAIL(error, EBADMSG, "a file's record is damaged");
        const bool is_self_or_parent = record[NAME_SIZE] == 1 && record[NAME] <= 1;
        if (!is_self_or_parent && !take_record(walk, path, record, depth, error))
            return false;
    }
    return sector != nullptr;
}

/* A folder's first record is its own, and has its size. */
static bool measure_folder(Walk *walk, Span *span, unsigned depth, RetroarcError *error)
{
    uint8_t own[NAME + 1];
    if (depth > LIMIT_PATH_DEPTH ||
        !g_hash_table_add(walk->seen, g_memdup2(&span->offset, sizeof span->offset)))
        return FAIL(error, EBADMSG, "it is inside itself, or is listed twice");
    if (!source_read(walk->data, span->offset, own, sizeof own, error))
        return false;
    if (span->size == 0)
        span->size = little_u32(own + DATA_SIZE);
    return (own[0] > NAME && span->size <= LARGEST_FOLDER) || FAIL(error, EBADMSG, "it is damaged");
}

static bool note_loss(const Walk *walk, const char *path, uint64_t offset,
                      const RetroarcError *error)
{
    if (error->code == EFBIG || error_is_passing(error))
        return false;
    g_autofree char *readable = g_utf8_make_valid(path, -1);
    if (error->code == EBADMSG)
        problems_add(walk->problems, FOLDERS, offset, "files of the folder /%s are lost: %s",
                     readable, error->message);
    else
        problems_add_failure(walk->problems, error);
    return true;
}

static bool walk_folder(Walk *walk, const char *path, Span span, unsigned depth,
                        RetroarcError *error)
{
    if (!measure_folder(walk, &span, depth, error))
        return depth > 0 && note_loss(walk, path, span.offset, error);
    for (uint64_t at = span.offset, next = 0; at < MIN(span_end(span), walk->data->size);
         at = next) {
        next = at - at % DISC_DATA_SIZE + DISC_DATA_SIZE;
        const size_t before = walk->records;
        if (!walk_sector(walk, path, (Span){at, next - at}, depth, error) &&
            !note_loss(walk, path, at, error))
            return false;
        walk->records += walk->records == before; /* so that empty sectors are bounded too */
        if (walk->records > LIMIT_MEMBERS)
            return FAIL(error, EFBIG, "it has more than the limit of %d members", LIMIT_MEMBERS);
    }
    return true;
}

static bool has_rock_ridge(const Source *data, Span root)
{
    RetroarcError ignored; /* walking it meets that again */
    uint8_t own[UINT8_MAX];
    source_peek(data, (Span){root.offset, sizeof own}, own, sizeof own, &ignored);
    return memmem(own, own[0], "SP\7\1\xBE\xEF", 6) != nullptr;
}

/* Rock Ridge's names are the fullest, then Joliet's, which have folders of their own. */
static bool find_root(Walk *walk, Span *root, RetroarcError *error)
{
    for (uint64_t i = 0; i < MOST_DESCRIPTORS && !walk->has_rock_ridge; i++) {
        uint8_t sector[DISC_DATA_SIZE];
        if (!source_read(walk->data, (DISC_FIRST_DESCRIPTOR + i) * DISC_DATA_SIZE, sector,
                         sizeof sector, error))
            return walk->block_size > 0 && note_loss(walk, "", 0, error);
        if (sector[0] == TERMINATOR || memcmp(sector + 1, DISC_MARK, strlen(DISC_MARK) - 1) != 0)
            break;
        const bool is_joliet = sector[0] == SUPPLEMENTARY && memcmp(sector + ESCAPES, "%/", 2) == 0;
        if (!is_joliet && (sector[0] != PRIMARY || walk->block_size > 0))
            continue;
        const uint16_t block_size = little_u16(sector + BLOCK_SIZE);
        walk->block_size = block_size == 512 || block_size == 1024 ? block_size : DISC_DATA_SIZE;
        walk->end = MAX(little_u32(sector + VOLUME_BLOCKS) * walk->block_size, walk->data->size);
        *root = record_span(walk, sector + ROOT_RECORD);
        walk->is_joliet = is_joliet;
        walk->has_rock_ridge = !is_joliet && has_rock_ridge(walk->data, *root);
    }
    return walk->block_size > 0 || FAIL(error, EBADMSG, "the disc's first descriptor is damaged");
}

bool disc_walk(const Source *data, DiscVisitor *visit, void *context, Problems *problems,
               RetroarcError *error)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    Walk walk = {data, .seen = seen, .visit = visit, .context = context, .problems = problems};
    Span root = {};
    return find_root(&walk, &root, error) && walk_folder(&walk, "", root, 0, error);
}
