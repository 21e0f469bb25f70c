#include "vfs/cache.h"
#include "base/parallel.h"
#include "unit.h"

enum { FILE_SIZE = 10000 };

static const CacheUse WHOLE_AND_KEPT = {.delivered = {0, FILE_SIZE}};
static const CacheUse FIRST_PAGE = {{0, 4096}, .drop_when_delivered = true};
static const CacheUse THE_REST = {{4096, FILE_SIZE}, .drop_when_delivered = true};

static atomic_int made;

static Blob *make([[maybe_unused]] RetroarcNode *node, RetroarcError *error)
{
    made++;
    g_usleep(2000);
    return blob_new(FILE_SIZE, error);
}

/* Whether the file had to be made. */
static bool misses(Cache *cache, RetroarcNode *node, CacheUse use)
{
    RetroarcError error;
    int before = made;
    blob_unref(cache_obtain(cache, node, use, make, &error));
    return made > before;
}

TEST(the_least_recently_used_file_goes_first)
{
    RetroarcNode nodes[3] = {};
    Cache *cache = cache_new(FILE_SIZE * 5 / 2);
    assert_true(misses(cache, &nodes[0], WHOLE_AND_KEPT));
    assert_true(misses(cache, &nodes[1], WHOLE_AND_KEPT));
    assert_false(misses(cache, &nodes[0], WHOLE_AND_KEPT));
    assert_true(misses(cache, &nodes[2], WHOLE_AND_KEPT));
    assert_false(misses(cache, &nodes[0], WHOLE_AND_KEPT));
    assert_true(misses(cache, &nodes[1], WHOLE_AND_KEPT));
    cache_free(cache);
}

TEST(only_a_few_half_read_files_stay_past_the_bound)
{
    RetroarcNode nodes[20] = {};
    Cache *cache = cache_new(0);
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
        misses(cache, &nodes[i], FIRST_PAGE);
    assert_in_range(cache_bytes(cache), 8 * FILE_SIZE, 9 * FILE_SIZE);
    assert_false(misses(cache, &nodes[19], WHOLE_AND_KEPT));
    assert_true(misses(cache, &nodes[19], WHOLE_AND_KEPT));
    cache_free(cache);
}

TEST(a_file_stays_until_all_of_it_is_delivered_in_any_order)
{
    RetroarcNode node = {};
    Cache *cache = cache_new(FILE_SIZE * 5);
    assert_true(misses(cache, &node, THE_REST));
    assert_false(misses(cache, &node, FIRST_PAGE));
    assert_int_equal(cache_bytes(cache), 0);
    cache_free(cache);
}

TEST(a_file_that_was_made_for_its_size_waits_for_its_reader)
{
    RetroarcNode node = {};
    Cache *cache = cache_new(0);
    assert_true(misses(cache, &node, (CacheUse){}));
    assert_false(misses(cache, &node, WHOLE_AND_KEPT));
    assert_int_equal(cache_bytes(cache), 0);
    cache_free(cache);
}

static void obtain_shared([[maybe_unused]] size_t index, void *cache)
{
    static RetroarcNode node;
    misses(cache, &node, (CacheUse){});
}

TEST(threads_share_one_making)
{
    Cache *cache = cache_new(0);
    made = 0;
    parallel_for(64, obtain_shared, cache);
    assert_int_equal(made, 1);
    cache_free(cache);
}

int test_cache(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_recently_used_file_goes_first),
        cmocka_unit_test(only_a_few_half_read_files_stay_past_the_bound),
        cmocka_unit_test(a_file_stays_until_all_of_it_is_delivered_in_any_order),
        cmocka_unit_test(a_file_that_was_made_for_its_size_waits_for_its_reader),
        cmocka_unit_test(threads_share_one_making),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
