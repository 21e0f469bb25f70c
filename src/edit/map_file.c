/* An edited Tiled map, with all that it takes from other files. */
#include "edit/job.h"

#include "formats/tiled/tiled_reader.h"

static bool find_layers(const json_t *map, MapLayers wanted, const json_t **layers,
                        RetroarcError *error)
{
    const json_t *list = json_object_get(map, "layers");
    memset((void *)layers, 0, wanted.count * sizeof(const json_t *));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i);
        const char *name = json_text_at(layer, "name");
        size_t place = 0;
        while (place < wanted.count && strcmp(wanted.names[place], name) != 0)
            place++;
        if (place == wanted.count || layers[place] != nullptr ||
            strcmp(json_text_at(layer, "type"),
                   place < wanted.of_tiles ? "tilelayer" : "objectgroup") != 0)
            return FAIL(error, EINVAL, "the game has no place for the layer '%s'", name);
        if (json_number_value(json_object_get(layer, "offsetx")) != 0 ||
            json_number_value(json_object_get(layer, "offsety")) != 0)
            return FAIL(error, EINVAL, "layer '%s' is shifted, which the game cannot show", name);
        if (json_array_size(json_object_get(layer, "properties")) > 0)
            return FAIL(error, EINVAL, "the game has no place for the properties of layer '%s'",
                        name);
        layers[place] = layer;
    }
    for (size_t place = 0; place < wanted.count; place++)
        if (layers[place] == nullptr)
            return FAIL(error, EINVAL, "layer '%s' is missing", wanted.names[place]);
    return true;
}

/* A file that a map names is read from the edits. */
static json_t *load_beside(const EditJob *job, const char *relative)
{
    RetroarcError ignored; /* it matters only to an object that needs it */
    g_autofree char *whole = g_canonicalize_filename(relative, "/maps");
    g_autofree char *name = g_path_get_basename(relative);
    g_autofree char *near = g_strconcat("maps/", name, nullptr);
    g_autoptr(Blob) file = job_load_edit(job, whole + 1);
    if (file == nullptr)
        file = job_load_edit(job, near);
    return file != nullptr ? json_from_file(file, &ignored) : nullptr;
}

/* Tiled can keep a tileset, and what an object takes from a template, in files of their own. */
static bool add_other_files(const EditJob *job, const json_t *map, RetroarcError *error)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        json_t *tileset = json_array_get(tilesets, i);
        json_object_set_new(tileset, TILED_CONTENTS,
                            load_beside(job, json_text_at(tileset, "source")));
    }
    const json_t *layers = json_object_get(map, "layers");
    for (size_t place = 0; place < json_array_size(layers); place++) {
        const json_t *objects = json_object_get(json_array_get(layers, place), "objects");
        for (size_t i = 0; i < json_array_size(objects); i++) {
            json_t *object = json_array_get(objects, i);
            const char *path = json_text_at(object, "template");
            g_autoptr(json_t) template = *path != '\0' ? load_beside(job, path) : nullptr;
            if (*path != '\0' && !tiled_apply_template(map, object, template))
                return FAIL(error, EINVAL,
                            "the template %s is not among the edits as JSON; save it as a .tj "
                            "file, or detach its objects",
                            path);
        }
    }
    return true;
}

json_t *job_read_map(const EditJob *job, const Edit *edit, MapLayers wanted, const json_t **layers,
                     RetroarcError *error)
{
    g_autoptr(json_t) map = json_from_file(edit->bytes, error);
    if (map == nullptr)
        return nullptr;
    if (json_integer_at(map, "width") < 1)
        error_format(error, EINVAL, "it is not a map");
    else if (json_is_true(json_object_get(map, "infinite")))
        error_format(error, EINVAL, "the map is infinite, but the game's have a size");
    else if (find_layers(map, wanted, layers, error) && add_other_files(job, map, error))
        return g_steal_pointer(&map);
    return nullptr;
}
