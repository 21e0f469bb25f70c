/* The codes and limits are those of deflate, RFC 1951. */
#include "formats/png/png_file.h"

#include "formats/png/deflater.h"

#include <string.h>

enum {
    WINDOW = 32768,
    LONGEST_MATCH = 256, /* deflate allows 258, but this never leaves a rest too short to code */
    HASH_BITS = 10,
    MOST_CODE_PER_CELL = 16,
    LAST_BLOCK_SIZE = 2, /* an empty one */
    FRAMING_SIZE = DEFLATER_HEADER_SIZE + LAST_BLOCK_SIZE + DEFLATER_CHECKSUM_SIZE,
};

/* Pixels that are stored, and how many bytes of code come before them. */
typedef struct {
    uint32_t code_size;
    uint32_t start; /* in the scanline */
    uint32_t size;
} Piece;

/* Every scanline of a row of cells is written by the same plan. */
typedef struct {
    const uint64_t *keys;
    size_t columns;
    size_t side;
    size_t scanline_size;
    uint32_t last_seen[1 << HASH_BITS]; /* by a key's hash: a cell's number */
    Piece *pieces;
    size_t piece_count;
    uint8_t *code;
    size_t code_size;
    size_t claimed; /* how much of the code the pieces have */
    uint64_t bits;  /* not yet in `code` */
    unsigned bit_count;
    bool is_in_block; /* of references, with deflate's fixed codes */
} Plan;

static void put_bits(Plan *plan, size_t value, unsigned count)
{
    plan->bits |= (uint64_t)value << plan->bit_count;
    for (plan->bit_count += count; plan->bit_count >= 8; plan->bit_count -= 8, plan->bits >>= 8)
        plan->code[plan->code_size++] = (uint8_t)plan->bits;
}

/* Unlike numbers, codes go high bit first. The first one opens a block. */
static void put_code(Plan *plan, size_t code, unsigned count)
{
    if (!plan->is_in_block)
        put_bits(plan, 2, 3);
    plan->is_in_block = true;
    code = (code & 0xF0) >> 4 | (code & 0x0F) << 4;
    code = (code & 0xCC) >> 2 | (code & 0x33) << 2;
    code = (code & 0xAA) >> 1 | (code & 0x55) << 1;
    put_bits(plan, code >> (8 - count), count);
}

/* A cell is at least 16 pixels wide, so the codes for the shortest values are not needed. */
static void put_match(Plan *plan, size_t length, size_t distance)
{
    const unsigned length_bits = MAX(g_bit_storage(length - 3), 3U) - 3;
    const size_t symbol = 257 + 4 * length_bits + ((length - 3) >> length_bits);
    put_code(plan, symbol < 280 ? symbol - 256 : symbol - 280 + 0xC0, symbol < 280 ? 7 : 8);
    put_bits(plan, (length - 3) & ((1U << length_bits) - 1), length_bits);
    const unsigned distance_bits = MAX(g_bit_storage(distance - 1), 2U) - 2;
    put_code(plan, (size_t)2 * distance_bits + ((distance - 1) >> distance_bits), 5);
    put_bits(plan, (distance - 1) & ((1U << distance_bits) - 1), distance_bits);
}

/* A stored block ends on a whole byte, so an empty one lets the next scanline start afresh. */
static void put_stored(Plan *plan, size_t start, size_t size)
{
    put_bits(plan, 0, plan->is_in_block ? 7 + 3 : 3);
    plan->is_in_block = false;
    put_bits(plan, 0, -plan->bit_count & 7);
    put_bits(plan, deflater_stored_length_bits(size), 32);
    plan->pieces[plan->piece_count++] =
        (Piece){(uint32_t)(plan->code_size - plan->claimed), (uint32_t)start, (uint32_t)size};
    plan->claimed = plan->code_size;
}

static uint32_t *last_seen(Plan *plan, size_t cell)
{
    return &plan->last_seen[plan->keys[cell] * 0x9E3779B97F4A7C15 >> (64 - HASH_BITS)];
}

/* How many cells from this one on repeat earlier ones, and how many bytes back those are. */
static size_t find_match(Plan *plan, size_t row, size_t column, size_t *distance)
{
    const size_t columns = plan->columns;
    const size_t cell = row * columns + column;
    const size_t candidates[] = {cell - columns, *last_seen(plan, cell)};
    size_t best = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        const size_t from = candidates[i];
        if (from >= cell || plan->keys[from] != plan->keys[cell])
            continue;
        const size_t from_row = (uint32_t)from / (uint32_t)columns;
        const size_t from_column = from - from_row * columns;
        const size_t back =
            ((row - from_row) * plan->scanline_size + column - from_column) * plan->side;
        size_t count = 0;
        while (back <= WINDOW && MAX(column, from_column) + count < columns &&
               plan->keys[from + count] == plan->keys[cell + count])
            count++;
        if (count > best) {
            best = count;
            *distance = back;
        }
    }
    return best;
}

static void plan_row(Plan *plan, size_t row)
{
    plan->piece_count = plan->code_size = plan->claimed = 0;
    size_t done = 0; /* bytes of the scanline, which starts with its filter byte */
    for (size_t column = 0; column < plan->columns;) {
        size_t distance = 0;
        const size_t count = find_match(plan, row, column, &distance);
        const size_t start = 1 + column * plan->side;
        const bool ends_stored = count > 0 || start + plan->side - done > DEFLATER_LONGEST_STORED;
        if (count > 0 && column == 0)
            put_code(plan, 0x30, 8); /* the filter byte, 0 */
        else if (start > done && ends_stored)
            put_stored(plan, done, start - done);
        if (ends_stored)
            done = start + count * plan->side;
        for (size_t left = count * plan->side; left > 0; left -= MIN(left, LONGEST_MATCH))
            put_match(plan, MIN(left, LONGEST_MATCH), distance);
        for (const size_t end = column + MAX(count, 1); column < end; column++)
            *last_seen(plan, row * plan->columns + column) =
                (uint32_t)(row * plan->columns + column);
    }
    put_stored(plan, done, plan->scanline_size - done);
}

static Plan plan_new(const Cells *cells)
{
    const size_t side = cells->painter->side;
    return (Plan){cells_keys(cells),
                  cells->columns,
                  side,
                  1 + cells->columns * side,
                  .pieces = g_new(Piece, cells->columns + 1),
                  .code = g_malloc((cells->columns + 1) * MOST_CODE_PER_CELL)};
}

static void plan_clear(Plan *plan)
{
    g_free(plan->pieces);
    g_free(plan->code);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

size_t cell_stream_size(const Cells *cells)
{
    g_auto(Plan) plan = plan_new(cells);
    size_t size = FRAMING_SIZE;
    for (size_t row = 0; row < cells->rows; row++) {
        plan_row(&plan, row);
        size += plan.side * plan.code_size;
        for (size_t i = 0; i < plan.piece_count; i++)
            size += plan.side * plan.pieces[i].size;
    }
    return size;
}

/* A reference saves more than it costs, so only the ends of scanlines and blocks add to it. */
size_t cell_stream_bound(const Picture *picture)
{
    const size_t blocks = picture->width / (DEFLATER_LONGEST_STORED / 2) + 2;
    return FRAMING_SIZE + picture->height * (picture->width + blocks * MOST_CODE_PER_CELL);
}

static uint8_t *write_scanline(uint8_t *out, const Plan *plan, const uint8_t *scanline)
{
    const uint8_t *code = plan->code;
    for (const Piece *piece = plan->pieces; piece < plan->pieces + plan->piece_count; piece++) {
        out = mempcpy(out, code, piece->code_size);
        out = mempcpy(out, scanline + piece->start, piece->size);
        code += piece->code_size;
    }
    return out;
}

uint8_t *cell_stream_write(uint8_t *out, const Cells *cells, RetroarcError *error)
{
    g_auto(Plan) plan = plan_new(cells);
    const Picture one_row = {.width = (uint32_t)(plan.columns * plan.side),
                             .height = (uint32_t)plan.side};
    g_autoptr(Blob) scanlines = blob_new(picture_scanlines_size(&one_row), error);
    if (scanlines == nullptr)
        return nullptr;
    Canvas canvas = canvas_on_scanlines(&one_row, scanlines->bytes);
    uint32_t checksum = DEFLATER_FIRST_CHECKSUM;
    out = deflater_write_header(out);
    for (size_t row = 0; row < cells->rows; row++) {
        if (!cells_draw_next_row(cells, row, &canvas, error))
            return nullptr;
        checksum = deflater_checksum(checksum, scanlines);
        plan_row(&plan, row);
        for (size_t y = 0; y < plan.side; y++)
            out = write_scanline(out, &plan, scanlines->bytes + y * plan.scanline_size);
    }
    out = mempcpy(out, (const uint8_t[]){0x03, 0x00}, LAST_BLOCK_SIZE);
    return deflater_write_checksum(out, checksum);
}
