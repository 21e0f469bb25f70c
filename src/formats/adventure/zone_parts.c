#include "formats/adventure/zone_parts.h"

#include "formats/adventure/records.h"
#include "formats/adventure/zone.h"

typedef struct {
    const char *tag;
    ZonePart part;
    bool has_ids; /* an id list, rather than one block for each zone in order */
} PartSection;

static const PartSection SECTIONS[] = {
    {"ZAUX", PART_IZAX, false},        {"ZAX2", PART_IZX2, false},    {"ZAX3", PART_IZX3, false},
    {"ZAX4", PART_IZX4, false},        {"HTSP", PART_HOTSPOTS, true}, {"ACTN", PART_ACTIONS, true},
    {"ANAM", PART_ACTION_NAMES, true},
};

/* The only way to a part's end is to parse it. */
static void locate_part(Cursor *cursor, Game *game, ZonePart part, uint16_t id)
{
    ZoneRecord *record = game_zone(game, id);
    if (id >= game->zones->len || (record != NULL && record->parts[part].size > 0)) {
        cursor_note_flaw(cursor, "a record's zone id is repeated or out of range; it is left out");
        record = NULL;
    }
    uint64_t start = cursor_offset(cursor);
    g_autoptr(Zone) scratch = zone_new(DIALECT_DAW);
    zone_parse_part(cursor, part, scratch);
    if (record != NULL && cursor->fault == NULL)
        record->parts[part] = (Span){start, cursor_offset(cursor) - start};
}

static void locate_parts(Cursor *cursor, Game *game, const void *context)
{
    const PartSection *section = context;
    if (section->has_ids) {
        for (uint16_t id = 0; cursor_next_id(cursor, &id);)
            locate_part(cursor, game, section->part, id);
    } else {
        for (uint16_t id = 0; id < game->zones->len && cursor->fault == NULL; id++)
            locate_part(cursor, game, section->part, id);
    }
}

static void parse_zone_names(Cursor *cursor, Game *game, G_GNUC_UNUSED const void *context)
{
    for (uint16_t id = 0; cursor_next_id(cursor, &id);) {
        RawText name = cursor_name(cursor, 16);
        ZoneRecord *record = game_zone(game, id);
        if (record != NULL)
            record->name = name;
    }
}

void zone_parts_locate(Game *game, Problems *problems)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
        const PartSection *section = &SECTIONS[i];
        bool parsed = section_parse(game, section->tag, false, locate_parts, section, problems);
        /* A sound file that lacks the section has lost nothing. */
        if (parsed || problems->len == 0 || section->part == PART_ACTION_NAMES)
            continue;
        for (size_t id = 0; id < game->zones->len; id++) {
            ZoneRecord *record = &g_array_index(game->zones, ZoneRecord, id);
            record->damaged |= record->parts[section->part].size == 0;
        }
    }
    section_parse(game, "ZNAM", true, parse_zone_names, NULL, problems);
}
