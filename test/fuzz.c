/*
 * The libFuzzer target. It writes the input to a file, opens that and reads the whole tree. The
 * program's name ends with the input's extension, such as fuzz-sb0 or fuzz-zip.
 */
#include "base/error.h"
#include "base/text.h"
#include "formats/gpl.h"
#include "formats/png/png_reader.h"
#include "games/harry/model/bank.h"
#include "games/harry/model/level.h"
#include "games/harry/model/pcx.h"
#include "io/floppy_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A few bytes can ask for gigabytes of pictures, which would slow the search and find nothing. */
enum { BYTES_PER_INPUT = 8 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static char *path;
/* A file is recognised by its content, so the fuzzer can turn any input into one of these. */
static bool is_harrys;
static bool is_in_floppy_form;

static void remove_input(void)
{
    unlink(path);
}

/* libFuzzer saves the input on abort(), but not on the trap that g_error() ends with. */
static void require(bool condition, const char *what)
{
    if (condition)
        return;
    g_printerr("%s\n", what);
    abort();
}

/* What is unpacked only when it is used may turn out to be damaged then. */
static bool is_compressed(void)
{
    return is_harrys || is_in_floppy_form ||
           text_has_any_extension(path, (const char *[]){".zip", ".bin", ".iso", nullptr});
}

static bool succeeded(bool result, const RetroarcError *error)
{
    require(result || is_compressed(), error->message);
    return result;
}

static bool count_bytes([[maybe_unused]] const uint8_t *bytes, size_t size, void *total,
                        [[maybe_unused]] RetroarcError *error)
{
    *(off_t *)total += (off_t)size;
    return true;
}

static void read_node(RetroarcNode *node, off_t *budget)
{
    RetroarcError error = {};
    RetroarcListing listing;
    struct stat attributes;
    if (*budget <= 0 && !retroarc_is_folder(node))
        return;
    if (!succeeded(retroarc_stat(node, &attributes, &error), &error))
        return;
    if (retroarc_is_folder(node)) {
        if (!succeeded(retroarc_list(node, &listing, &error), &error))
            return;
        require(listing.count > 0 || is_harrys, "a folder is empty");
        for (size_t i = 0; i < listing.count; i++) {
            const RetroarcEntry *entry = &listing.entries[i];
            require(retroarc_find(listing, entry->name) == entry, "a name is hidden");
            require(g_utf8_validate(entry->name, -1, nullptr) &&
                        strchr(entry->name, '/') == nullptr && *entry->name != '\0' &&
                        !g_str_has_suffix(entry->name, "."),
                    "a name is unsafe");
            read_node(entry->node, budget);
        }
    } else if (attributes.st_size <= *budget) {
        off_t total = 0;
        if (succeeded(retroarc_stream(node, count_bytes, &total, &error), &error))
            require(total == attributes.st_size, "a size is wrong");
        *budget -= MAX(total, 4096);
    }
}

static void fuzz_palette(const uint8_t *bytes, size_t size)
{
    RetroarcError error;
    Palette palette;
    if (gpl_parse(&(Blob){.bytes = (uint8_t *)bytes, .size = size}, "input", &palette, &error))
        require(palette.count > 0 && palette.count <= PALETTE_SIZE, "a palette has a wrong count");
}

static void fuzz_png(const uint8_t *bytes, size_t size)
{
    const Blob file = {.bytes = (uint8_t *)bytes, .size = size};
    RetroarcError error;
    g_auto(Bitmap) bitmap = {};
    if (png_read_bitmap(&file, &bitmap, &error))
        require(png_files_look_alike(&file, &file), "a picture differs from itself");
}

static void write_file(const char *name, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    require(file != nullptr && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
            "cannot write the input");
}

static bool ignore_result([[maybe_unused]] const char *name, [[maybe_unused]] RetroarcNode *node,
                          [[maybe_unused]] void *context, [[maybe_unused]] RetroarcError *error)
{
    return true;
}

static void ignore_outcome([[maybe_unused]] RetroarcPackOutcome outcome,
                           [[maybe_unused]] const char *name, [[maybe_unused]] const char *message,
                           [[maybe_unused]] void *context)
{
}

/* A game that lies with the seeds beside the program. Free it. */
static char *seed_game(const char *name)
{
    g_autofree char *home = g_path_get_dirname(program_invocation_name);
    return g_build_filename(home, "corpus", name, nullptr);
}

/* Packs the input as the edit `name`. */
static void fuzz_edit(const char *name, const uint8_t *bytes, size_t size)
{
    g_autofree char *original = seed_game("edited.dta");
    g_autofree char *edits = g_strdup_printf("/dev/shm/retroarc-fuzz-%d", getpid());
    g_autofree char *file = g_build_filename(edits, name, nullptr);
    g_autofree char *folder = g_path_get_dirname(file);
    g_mkdir_with_parents(folder, 0700);
    write_file(file, bytes, size);
    RetroarcError error;
    Retroarc *tree = retroarc_open(original, &(RetroarcOptions){.cache_bytes = 1 << 20}, &error);
    require(tree != nullptr, error.message);
    retroarc_pack(tree, &(RetroarcPackOptions){edits, .say = ignore_outcome, .put = ignore_result},
                  &error);
    retroarc_close(tree);
    remove(file);
    remove(folder);
    remove(edits);
}

static void fuzz_source(const char *format, const uint8_t *bytes, size_t size)
{
    if (path == nullptr) {
        path = g_strdup_printf("/dev/shm/retroarc-fuzz-%d.%s", getpid(), format);
        atexit(remove_input);
    }
    write_file(path, bytes, size);
    uint8_t head[SOURCE_HEAD_SIZE] = {};
    memcpy(head, bytes, MIN(size, sizeof head));
    is_harrys = bank_identify(head) || level_identify(head) || pcx_identify(head);
    is_in_floppy_form = floppy_file_identify(head);
    RetroarcError error;
    g_autofree char *game = strcmp(format, "wld") == 0 ? seed_game("saved-with") : nullptr;
    Retroarc *tree =
        retroarc_open(path, &(RetroarcOptions){.cache_bytes = 1 << 20, .game = game}, &error);
    if (tree != nullptr)
        read_node(retroarc_node(tree, RETROARC_ROOT_INODE), &(off_t){BYTES_PER_INPUT});
    retroarc_close(tree);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *format = strrchr(program_invocation_short_name, '-') + 1;
    if (strcmp(format, "gpl") == 0)
        fuzz_palette(bytes, size);
    else if (strcmp(format, "png") == 0)
        fuzz_png(bytes, size);
    else if (strcmp(format, "tmj") == 0)
        fuzz_edit("maps/000.tmj", bytes, size);
    else if (strcmp(format, "txt") == 0)
        fuzz_edit("scripts/000.txt", bytes, size);
    else if (strcmp(format, "json") == 0)
        fuzz_edit("data/characters.json", bytes, size);
    else if (strcmp(format, "po") == 0)
        fuzz_edit("text/xx.po", bytes, size);
    else
        fuzz_source(format, bytes, size);
    return 0;
}
