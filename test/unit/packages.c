#include "io/packages/pass.h"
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
    assert_true(pass_next(pass, &(MemberHeader){0}, &error));
    uint8_t room[9];
    assert_false(pass_read(pass, room, sizeof room, &(size_t){0}, &error));
    return pass_classify(error.message);
}

TEST(libarchives_messages_still_say_what_we_look_for)
{
    assert_int_equal(complaint_with(METHOD_FIELD, 0), COMPLAINT_CHECKSUM);
    assert_int_equal(complaint_with(METHOD_FIELD, 6), COMPLAINT_UNSUPPORTED);
    assert_int_equal(complaint_with(METHOD_FIELD, 8), COMPLAINT_DAMAGE);
    assert_int_equal(complaint_with(FLAGS_FIELD, 1), COMPLAINT_UNSUPPORTED);
}

int test_packages(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libarchives_messages_still_say_what_we_look_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
