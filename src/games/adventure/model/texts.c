#include "games/adventure/model/texts.h"

#include "formats/po_file.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"

typedef struct {
    Reader *reader;
    TextVisitor *visit;
    void *context;
    bool decodes; /* if not, a text has only its raw bytes */
} Visit;

/* Takes `context`. */
static void offer(const Visit *visit, GameText text, char *context)
{
    if (!visit->decodes) {
        visit->visit(&text, visit->context);
        g_free(context);
        return;
    }
    g_autofree char *decoded =
        (text.kind == TEXT_DIALOGUE ? game_dialogue : game_text)(visit->reader, text.raw);
    g_autoptr(GString) lines = g_string_new(decoded);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_string_replace(lines, "\x04", "\x1A", 0); /* gettext keeps that character for itself */
    text.text = lines->str;
    text.context = context;
    if (lines->len > 0)
        visit->visit(&text, visit->context);
    g_free(context);
}

static void visit_zone(const Visit *visit, const ZoneRecord *record)
{
    RetroarcError error;
    g_autoptr(Zone) zone = zone_load(visit->reader->game, record, ZONE_ACTIONS, nullptr, &error);
    if (zone == nullptr)
        reader_fail(visit->reader, &error);
    for (size_t i = 0; zone != nullptr && i < zone->actions.count; i++) {
        const Action *action = &zone->actions.items[i];
        for (size_t number = 0; number < action->instructions.count; number++) {
            const Step *step = &action->instructions.items[number];
            if (!opcode_speaks(step->meaning))
                continue;
            g_autofree char *role = opcode_argument_count(step->meaning) == 0
                                        ? g_strdup("said by the hero")
                                        : g_strdup_printf("said by whoever is at %d,%d",
                                                          step->arguments[0], step->arguments[1]);
            offer(visit,
                  (GameText){TEXT_DIALOGUE, record->id, (int)i, number, .role = role,
                             .raw = step->text},
                  g_strdup_printf("zone %u action %zu step %zu", record->id, i, number));
        }
    }
}

static void visit_puzzle(const Visit *visit, int id)
{
    static const char *const ROLES[PUZZLE_TEXTS] = {
        "asks for the item", "gives thanks for the item", "offers the item, or recalls a mission",
        "the briefing for a mission", "not known to be shown"};
    Puzzle puzzle;
    game_puzzle(visit->reader, id, &puzzle);
    for (size_t i = 0; i < PUZZLE_TEXTS; i++)
        if (puzzle.texts[i].size > 0)
            offer(visit,
                  (GameText){TEXT_PUZZLE, id, .place = i, .role = ROLES[i], .raw = puzzle.texts[i]},
                  g_strdup_printf("puzzle %d %s", id, puzzle_text_name(i)));
}

static void visit_all(const Visit each)
{
    Reader *reader = each.reader;
    const Game *game = reader->game;
    reader_require(reader, !game->zones_unreadable);
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != nullptr)
            visit_zone(&each, game_zone(game, id));
    for (int id = 0; id < (int)game_record_count(reader, TAG_PUZ2); id++)
        visit_puzzle(&each, id);
    for (int id = 0; id < (int)game_record_count(reader, TAG_TNAM); id++) {
        Tile tile = {};
        if (game_read_part(reader, TAG_TNAM, id, &tile, nullptr))
            offer(&each,
                  (GameText){TEXT_TILE_NAME, id, .role = "its name", .raw = name_text(&tile.name)},
                  g_strdup_printf("tile %d", id));
    }
}

void texts_visit(Reader *reader, TextVisitor *visit, void *context)
{
    visit_all((Visit){reader, visit, context, .decodes = true});
}

size_t text_room(Dialect dialect, TextKind kind)
{
    enum { ENGINE_BUFFER_SIZE = 2048 };
    return (kind == TEXT_TILE_NAME ? tile_name_size(dialect) : ENGINE_BUFFER_SIZE) - 1;
}

const char *text_repeated_placeholder(const char *text)
{
    static const char *const PLACEHOLDERS[] = {REQUIRED_ITEM, REWARD_ITEM};
    for (size_t i = 0; i < G_N_ELEMENTS(PLACEHOLDERS); i++)
        if (strstr(text, PLACEHOLDERS[i]) != g_strrstr(text, PLACEHOLDERS[i]))
            return PLACEHOLDERS[i];
    return nullptr;
}

/*
 * Placeholders, curly quotes and such signs say nothing of a language, and mislead uchardet. Beside
 * another byte past ASCII they may be half of a character, and stay.
 */
static bool says_nothing(RawText text, size_t at)
{
    const uint8_t byte = text.bytes[at];
    static const char SIGNS[] =
        "\x82\x84\x85\x91\x92\x93\x94\x95\x96\x97\xA0\xA1\xA9\xAB\xAE\xB0\xBB\xBD";
    const bool is_punctuation = byte != 0 && strchr(SIGNS, byte) != nullptr;
    const bool is_alone = (at == 0 || text.bytes[at - 1] < 0x80) &&
                          (at + 1 == text.size || text.bytes[at + 1] < 0x80);
    return is_alone &&
           (is_punctuation || byte == PLACEHOLDER_REQUIRED || byte == PLACEHOLDER_REWARD);
}

static void add_sample(const GameText *text, void *context)
{
    GString *out = context;
    const size_t start = out->len;
    bool is_plain = true;
    for (size_t at = 0; at < text->raw.size; at++) {
        if (says_nothing(text->raw, at))
            continue;
        g_string_append_c(out, (char)text->raw.bytes[at]);
        is_plain &= text->raw.bytes[at] < 0x80;
    }
    if (is_plain)
        g_string_truncate(out, start);
    else
        g_string_append_c(out, '\n');
}

void texts_sample(const void *game, GString *out)
{
    RetroarcError ignored;
    Reader reader = reader_of(game, &ignored);
    visit_all((Visit){&reader, add_sample, out, .decodes = false});
}

enum { ENTRIES_PER_WRITE = 500 };

typedef struct {
    Reader *reader;
    GString *out;
    GArray *entries; /* not yet written */
} Template;

static void write_entries(const Template *template)
{
    RetroarcError error;
    if (!po_write_template(template->out, game_title(template->reader->game->dialect),
                           template->entries, template->out->len == 0, &error))
        reader_fail(template->reader, &error);
    g_array_set_size(template->entries, 0);
}

static void add_entry(const GameText *text, void *context)
{
    const Template *template = context;
    const Game *game = template->reader->game;
    GString *comment = g_string_new(nullptr);
    g_autofree char *script = zone_file_name(game, (unsigned)text->id, ".txt");
    if (text->kind == TEXT_DIALOGUE)
        g_string_printf(comment, "Zone %d, action %d (scripts/%s): %s.", text->id, text->action,
                        script, text->role);
    else
        g_string_printf(comment, "%s %d: %s.", text->kind == TEXT_PUZZLE ? "Puzzle" : "Tile",
                        text->id, text->role);
    g_string_append_printf(comment, " At most %zu bytes in the game's code page.",
                           text_room(game->dialect, text->kind));
    if (text->kind == TEXT_DIALOGUE && strstr(text->text, " item}") != nullptr)
        g_string_append(
            comment,
            "\nKeep what is in braces as it is, once: the game puts an item's name there.");
    const PoEntry entry = {g_strdup(text->context), g_strdup(text->text),
                           .comment = g_string_free(comment, FALSE)};
    g_array_append_val(template->entries, entry);
    if (template->entries->len == ENTRIES_PER_WRITE)
        write_entries(template);
}

bool texts_write_template(GString *out, Reader *reader)
{
    g_autoptr(GArray) entries = po_entries_new();
    Template template = {reader, out, entries};
    texts_visit(reader, add_entry, &template);
    write_entries(&template);
    return !reader->failed;
}
