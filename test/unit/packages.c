#include "io/packages/pass.h"
#include "io/store.h"
#include "unit.h"

enum { FLAGS_FIELD = 6, METHOD_FIELD = 8 };

/* What the real libarchive says of a zip of one stored byte with a wrong checksum, and this change.
 */
static Complaint complaint_with(size_t field, char value)
{
    static const char ZIP[] = "PK\3\4\12\0\0\0\0\0\0\0\0\0bad!\1\0\0\0\1\0\0\0\1\0\0\0AxPK\1\2";
    GString *bytes = g_string_new_len(ZIP, sizeof ZIP);
    bytes->str[field] = value;
    g_autoptr(Blob) file = blob_from_text(bytes);
    g_autoptr(Source) source = source_in_memory(file, "zip", "zip");
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    RetroarcError error;
    g_autoptr(Pass) pass = pass_open(source, PACKAGE_ZIP, none, &error);
    assert_true(pass_next(pass, &(MemberHeader){}, &error));
    uint8_t room[9];
    assert_false(pass_read(pass, room, sizeof room, &(size_t){}, &error));
    return pass_classify(error.message);
}

TEST(libarchives_messages_still_say_what_we_look_for)
{
    assert_int_equal(complaint_with(METHOD_FIELD, 0), COMPLAINT_CHECKSUM);
    assert_int_equal(complaint_with(METHOD_FIELD, 6), COMPLAINT_UNSUPPORTED);
    assert_int_equal(complaint_with(METHOD_FIELD, 8), COMPLAINT_DAMAGE);
    assert_int_equal(complaint_with(FLAGS_FIELD, 1), COMPLAINT_UNSUPPORTED);
}

enum { ROOM_SIZE = 4096 };

typedef struct {
    Store *store;
    Room room;
    uint8_t value;
    int fillings;
} Thing;

static bool fill_thing(void *context, RetroarcError *error)
{
    Thing *thing = context;
    uint8_t bytes[ROOM_SIZE];
    memset(bytes, thing->value, sizeof bytes);
    thing->fillings++;
    store_begin(thing->store, &thing->room, sizeof bytes);
    return store_end(thing->store, &thing->room,
                     store_append(thing->store, &thing->room, bytes, sizeof bytes, error), error);
}

TEST(a_full_store_gives_back_what_was_used_least_recently)
{
    g_autoptr(Store) store = store_new((uint64_t)2 * ROOM_SIZE);
    Thing things[] = {{store, .value = 'a'}, {store, .value = 'b'}, {store, .value = 'c'}};
    for (const char *wanted = "abacab"; *wanted != '\0'; wanted++) {
        Thing *thing = &things[*wanted - 'a'];
        RetroarcError error;
        uint8_t byte = 0;
        assert_true(
            store_read(store, &thing->room, (Span){9, 1}, &byte, fill_thing, thing, &error));
        assert_int_equal(byte, *wanted);
    }
    assert_int_equal(things[0].fillings, 1);
    assert_int_equal(things[1].fillings, 2);
    assert_false(things[2].room.is_filled);
}

int test_packages(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libarchives_messages_still_say_what_we_look_for),
        cmocka_unit_test(a_full_store_gives_back_what_was_used_least_recently),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
