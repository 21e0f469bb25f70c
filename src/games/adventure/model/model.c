#include "games/adventure/model/model.h"

static const struct {
    Tag tag;
    size_t record_size;
} FAMILIES[FAMILY_COUNT] = {
    [FAMILY_SOUND] = {TAG_SNDS, sizeof(Sound)},
    [FAMILY_TILE] = {TAG_TILE, sizeof(Tile)},
    [FAMILY_ZONE] = {TAG_ZONE, sizeof(Zone)},
    [FAMILY_PUZZLE] = {TAG_PUZ2, sizeof(Puzzle)},
    [FAMILY_CHARACTER] = {TAG_CHAR, sizeof(Character)},
};

void *model_record(const Model *model, Family family, size_t id)
{
    GArray *records = model->families[family];
    if (id >= records->len)
        g_array_set_size(records, (guint)id + 1);
    return records->data + id * FAMILIES[family].record_size;
}

static bool is_in(const Model *model, Family family, size_t id, Tag tag)
{
    return has_part(*(const Parts *)model_record(model, family, id), tag);
}

size_t model_record_size(Family family)
{
    return FAMILIES[family].record_size;
}

bool model_has(const Model *model, Family family, size_t id)
{
    return id < model->families[family]->len && is_in(model, family, id, FAMILIES[family].tag);
}

void *model_add(const Model *model, Family family, size_t id)
{
    enum { ZONE_ROOM = 8, FIRST_PLANET = 1, ENEMY = 2 };
    static const uint8_t NOTHING[TILE_PIXELS];
    void *record = model_record(model, family, id);
    /* A section without ids must have every record; the others get a part when it is not empty. */
    for (const TableLayout *layout = TABLE_LAYOUTS; layout->transfer != nullptr; layout++)
        if (layout->family == family && (layout->kind != LIST_OF_SOME_IDS ||
                                         family == FAMILY_CHARACTER || layout->tag == TAG_ZNAM))
            set_part(record, layout->tag, true);
    const Parts parts = *(Parts *)record;
    if (family == FAMILY_TILE) {
        ((Tile *)record)->pixels = (RawText){NOTHING, TILE_PIXELS};
    } else if (family == FAMILY_SOUND) {
        ((Sound *)record)->path = (RawText){NOTHING, 1};
    } else if (family == FAMILY_PUZZLE) {
        *(Puzzle *)record = (Puzzle){parts, .items = {NO_ID, NO_ID}};
    } else if (family == FAMILY_ZONE) {
        const uint16_t planet = model->game->dialect == DIALECT_DTA ? FIRST_PLANET : 0;
        ((Zone *)record)->header = (ZoneHeader){{'I', 'Z', 'O', 'N'},
                                                .type = ZONE_ROOM,
                                                .planet = planet,
                                                .index = (uint16_t)id,
                                                .shared_counter = planet != 0 ? NO_ID : 0,
                                                .planet_again = planet};
    } else {
        *(Character *)record = (Character){parts,           .kind = ENEMY, .unknown = {0xFF, 0xFF},
                                           .reference = -1, .health = 1,   .damage = 1};
        memset(((Character *)record)->frames, UINT8_MAX, sizeof((Character *)record)->frames);
    }
    return record;
}

int model_capacity(const Model *model, Family family)
{
    /* Yoda Stories has a fixed list of sounds, and Indiana Jones goes on with two of its own. */
    if (family == FAMILY_SOUND)
        return model->game->dialect == DIALECT_DTA ? 64 : 18;
    return INT16_MAX; /* the games read ids as signed */
}

char *model_name(Reader *reader, const Model *model, Family family, size_t id)
{
    if (!model_has(model, family, id))
        return nullptr;
    const void *record = model_record(model, family, id);
    if (family == FAMILY_SOUND)
        return sound_name(reader, record);
    return game_name(reader, name_text(family == FAMILY_TILE ? &((const Tile *)record)->name
                                                             : &((const Character *)record)->name));
}

bool model_character_shows(const Model *model, int character, int tile)
{
    bool shows = false;
    for (size_t i = 0; tile != NO_ID && model_has(model, FAMILY_CHARACTER, (size_t)character) &&
                       i < CHARACTER_FRAMES;
         i++)
        shows |= ((const Character *)model_record(model, FAMILY_CHARACTER, (size_t)character))
                     ->frames[i] == tile;
    return shows;
}

size_t model_count(const Model *model, Family family)
{
    size_t count = model->families[family]->len;
    while (count > 0 && !is_in(model, family, count - 1, FAMILIES[family].tag))
        count--;
    return count;
}

ModelSection *model_section(const Model *model, Tag tag)
{
    for (size_t i = 0; i < model->sections->len; i++)
        if (tag_find(g_array_index(model->sections, ModelSection, i).name) == tag)
            return &g_array_index(model->sections, ModelSection, i);
    return nullptr;
}

RawText model_keep(const Model *model, const void *bytes, size_t size)
{
    return (RawText){arena_copy(model->arena, bytes, size), size};
}

void name_set(Name *name, RawText text)
{
    memset(name->bytes, 0, MIN(MAX(name_text(name).size, text.size) + 1, sizeof name->bytes));
    memcpy(name->bytes, text.bytes, text.size);
}

static bool is_dta_zones(const Game *game, Tag tag)
{
    return tag == TAG_ZONE && game->dialect == DIALECT_DTA;
}

/* Where the original has that section's part of a record. Empty if it has none. */
static Span place_of(const Game *game, Tag tag, int id)
{
    if (tag == TAG_TILE)
        return (Span){game_tile_offset(game, (size_t)id),
                      (size_t)id < game->tile_count ? TILE_RECORD_SIZE : 0};
    const ZoneRecord *zone = is_dta_zones(game, tag) ? game_zone(game, id) : nullptr;
    if (zone != nullptr) {
        const uint64_t start = zone->grid_offset - DTA_ZONE_HEADER_SIZE;
        return (Span){start, zone->end - start};
    }
    const Cursor record = table_record(&game->tables[tag], id);
    return (Span){record.origin, record.size};
}

static void read_table(Model *model, const TableLayout *layout)
{
    const Game *game = model->game;
    const size_t count = layout->tag == TAG_TILE   ? game->tile_count
                         : layout->tag == TAG_ZONE ? game->zones->len
                                                   : table_length(&game->tables[layout->tag]);
    for (size_t id = 0; id < count; id++) {
        const Span place = place_of(game, layout->tag, (int)id);
        if (place.size == 0)
            continue;
        Cursor cursor = cursor_over(model->file->bytes + place.offset, place.size, place.offset);
        void *record = model_record(model, layout->family, id);
        layout->transfer(&(Codec){game->dialect, &cursor, .arena = model->arena}, record);
        set_part(record, layout->tag, true);
    }
}

Model *model_read(const Game *game, const Entries *sections, RetroarcError *error)
{
    Blob *file = source_load(game->source, source_whole(game->source), error);
    if (file == nullptr || !source_verify(game->source, error)) {
        blob_unref(file);
        return nullptr;
    }
    Model *model = g_new(Model, 1);
    *model = (Model){game, file, arena_new(),
                     .sections = g_array_new(FALSE, FALSE, sizeof(ModelSection))};
    for (Family family = 0; family < FAMILY_COUNT; family++)
        model->families[family] = g_array_new(FALSE, TRUE, (guint)FAMILIES[family].record_size);
    for (size_t i = 0; i < sections->len; i++) {
        const Entry *entry = entries_at(sections, i);
        ModelSection section = {.body = {file->bytes + entry->span.offset, entry->span.size}};
        g_strlcpy(section.name, entry->name, sizeof section.name);
        g_array_append_val(model->sections, section);
        const TableLayout *layout = table_layout(game->dialect, tag_find(section.name));
        if (layout != nullptr)
            read_table(model, layout);
    }
    for (size_t id = 0; id < game->zones->len; id++)
        zone_name_actions(model_record(model, FAMILY_ZONE, id));
    return model;
}

void model_free(Model *model)
{
    for (Family family = 0; family < FAMILY_COUNT; family++)
        g_array_unref(model->families[family]);
    g_array_unref(model->sections);
    g_ptr_array_unref(model->arena);
    blob_unref(model->file);
    g_free(model);
}

typedef struct {
    size_t id;
    uint64_t rank;
} Row;

static int compare_rows(const void *left, const void *right)
{
    const uint64_t a = ((const Row *)left)->rank;
    const uint64_t b = ((const Row *)right)->rank;
    return (a > b) - (a < b);
}

/* Records keep the order that the original has them in. A new one follows the id before it. */
static GArray *list_rows(const Model *model, const TableLayout *layout)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (Row row = {}; row.id < model->families[layout->family]->len; row.id++) {
        const Span place = place_of(model->game, layout->tag, (int)row.id);
        if (place.size > 0)
            row.rank = place.offset;
        if (is_in(model, layout->family, row.id, layout->tag))
            g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

static void write_table(Codec *codec, const Model *model, const TableLayout *layout, RawText old)
{
    g_autoptr(GArray) rows = list_rows(model, layout);
    const bool has_ids = layout->kind == LIST_OF_SOME_IDS || layout->kind == LIST_OF_ALL_IDS;
    /* The games negate the count of sounds. */
    const bool is_negated =
        layout->tag == TAG_SNDS && (old.size < ID_SIZE || (int16_t)little_u16(old.bytes) <= 0);
    if (layout->kind == LIST_COUNTED && (old.size > 0 || rows->len > 0))
        append_u16(codec->out, is_negated ? -rows->len : rows->len);
    for (size_t i = 0; i < rows->len; i++) {
        const size_t id = g_array_index(rows, Row, i).id;
        if (has_ids)
            append_u16(codec->out, (unsigned)id);
        layout->transfer(codec, model_record(model, layout->family, id));
    }
    if (has_ids)
        append_u16(codec->out, NO_ID);
}

Blob *model_write(const Model *model)
{
    Codec codec = {model->game->dialect, .out = g_string_sized_new(model->file->size)};
    for (size_t i = 0; i < model->sections->len; i++) {
        ModelSection *section = &g_array_index(model->sections, ModelSection, i);
        const Tag tag = tag_find(section->name);
        const TableLayout *layout = table_layout(codec.dialect, tag);
        const bool has_size = tag != TAG_VERS && !is_dta_zones(model->game, tag);
        BlockSize size = {};
        codec_bytes(&codec, section->name, TAG_SIZE);
        if (has_size)
            codec_size(&codec, &size);
        if (layout != nullptr)
            write_table(&codec, model, layout, section->body);
        else
            codec_run(&codec, &section->body, section->body.size);
        if (has_size)
            codec_end_size(&codec, &size, 0);
    }
    return blob_from_text(codec.out);
}
