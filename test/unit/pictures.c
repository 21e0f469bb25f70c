#include "formats/png/png_file.h"
#include "formats/sheets/sprite.h"
#include "unit.h"

static bool draw_nothing([[maybe_unused]] const Picture *picture, [[maybe_unused]] Canvas *canvas,
                         [[maybe_unused]] RetroarcError *error)
{
    return true;
}

/* This is what would fail if libdeflate or libpng changed how they frame their output. */
TEST(the_computed_size_is_the_encoded_size)
{
    static const Painter PAINTER = {.draw = draw_nothing};
    static const uint32_t WIDTHS[] = {1, 32, 21844, 21845, 65533, 65534, 65535, 131069, 1000001};
    for (size_t i = 0; i < G_N_ELEMENTS(WIDTHS) * 6; i++) {
        RetroarcError error;
        uint16_t dpi = i % 2 == 0 ? 0 : 300;
        Picture picture = {&PAINTER,          .width = WIDTHS[i / 6],   .height = 1 + i % 2,
                           .dpi = {dpi, dpi}, .true_color = i % 3 == 1, .transparent = i % 3 == 2};
        g_autoptr(Blob) file = png_file_encode(&picture, false, &error);
        assert_int_equal(file != nullptr ? file->size : 0, png_file_stored_size(&picture));
    }
}

static bool are_apart(Rect a, Rect b)
{
    return a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y ||
           b.y + b.height < a.y;
}

TEST(packed_frames_never_touch_and_waste_little)
{
    Sprite *sprite = sprite_new(nullptr, (Colors){});
    uint32_t area = 0;
    for (uint32_t i = 0; i < 200; i++) {
        sprite_add_frame(sprite, nullptr, 0, 1 + i * 37 % 90, 1 + i * 53 % 60, true);
        area += sprite_frame(sprite, i)->place.width * sprite_frame(sprite, i)->place.height;
    }
    assert_true(lay_out_in_rows(sprite));
    assert_in_range(sprite->sheet_width * sprite->sheet_height, area, area * 3 / 2);
    for (size_t i = 0; i < 200; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(are_apart(sprite_frame(sprite, i)->place, sprite_frame(sprite, j)->place));
    sprite_free(sprite);
}

int test_pictures(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_computed_size_is_the_encoded_size),
        cmocka_unit_test(packed_frames_never_touch_and_waste_little),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
