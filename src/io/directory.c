#include "io/directory.h"

#include <dirent.h>

static int compare_names(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

GPtrArray *directory_names(int folder, const char *path, RetroarcError *error)
{
    struct dirent **found = NULL;
    int count = scandirat(folder, ".", &found, NULL, compare_names);
    if (count < 0) {
        (void)FAIL_ERRNO(error, path);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(names, g_strdup(found[i]->d_name));
        free(found[i]);
    }
    free(found);
    return names;
}
