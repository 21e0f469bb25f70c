/* text/: the story, the help and the hints. */
#include "games/harry/views/views.h"

#include "games/harry/model/story.h"

static void write_hints(GString *out, const Level *level)
{
    for (size_t i = 0; i < level->actors->len; i++) {
        const Actor *actor = level_actor(level, i);
        g_autofree char *hint = actor_has_hint(actor) ? actor_hint(actor) : nullptr;
        if (hint != nullptr)
            story_append_speech(out, "Diane", hint);
    }
}

bool text_write(GString *out, const Asset *asset, RetroarcError *error)
{
    if (asset->kind == ASSET_LEVEL) {
        write_hints(out, asset->level);
        return true;
    }
    g_autoptr(Blob) stored = asset_bytes(asset, error);
    if (stored != nullptr)
        (asset->kind == ASSET_DIALOGUE ? story_write_dialogue : story_write_page)(out, stored);
    return stored != nullptr;
}
