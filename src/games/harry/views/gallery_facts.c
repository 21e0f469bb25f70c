/* What gallery.js needs to know beyond the tree's files. */
#include "games/harry/views/views.h"

#include "formats/json.h"
#include "games/harry/views/scene.h"

const unsigned char HARRY_GALLERY_SCRIPT[] = {
#embed "games/harry/views/gallery.js" suffix(, )
    0};

/* Only those that have a frame. */
static json_t *actors_json(const Scene *scene)
{
    json_t *actors = json_array();
    for (size_t i = 0; i < MIN(scene->level->actors->len, MOST_ACTORS); i++) {
        const Actor *actor = level_actor(scene->level, i);
        if (actor_get(actor, ACTOR_TYPE) != EMPTY_SLOT &&
            actor_shown_frame(actor) != NO_ACTOR_FRAME)
            json_append(&actors, json_pack("[o, i, i, i, b]",
                                           json_take_string(scene_actor_name(scene, actor)),
                                           actor_left(actor), actor_get(actor, ACTOR_Y),
                                           actor_shown_frame(actor), actor_is_hidden(actor)));
    }
    return actors;
}

static json_t *creatures_json(const Sprite *frames)
{
    json_t *creatures = json_array();
    for (const Creature *creature = CREATURES; creature < CREATURES + CREATURE_COUNT; creature++)
        if (creature_is_in(creature, frames))
            json_append(&creatures, json_pack("{s:s, s:o, s:i, s:i}", "folder", creature->name,
                                              "name", json_take_string(creature_title(creature)),
                                              "first", creature->first, "last", creature->last));
    return creatures;
}

json_t *gallery_facts(const Archive *archive)
{
    /* A neighbour only decides whether actors have names, which tells next to nothing of it. */
    Loans loans = loans_new(archive->tree);
    const Library library = {archive, &loans};
    const Assets *own = library_own(library);
    json_t *facts = json_array();
    for (Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
        const bool has_text = asset->kind & (ASSET_LEVEL | ASSET_DIALOGUE | ASSET_PAGE);
        if (!asset_load(asset) || (!has_text && !asset->has_creatures))
            continue;
        g_autoptr(GString) text = g_string_new(nullptr);
        if (has_text)
            text_write(text, asset, &(RetroarcError){});
        /* clang-format off */
        json_append(&facts, json_pack("{s:i, s:s, s:s, s:b, s:o*, s:o*}",
            "entry", (int)asset_number(asset), "stem", asset->stem, "text", text->str,
            "is_help", asset->kind == ASSET_PAGE,
            "actors", asset->kind == ASSET_LEVEL ? actors_json(scene_of(library, asset)) : nullptr,
            "creatures", asset->has_creatures ? creatures_json(asset->sprite) : nullptr));
        /* clang-format on */
    }
    return facts;
}
