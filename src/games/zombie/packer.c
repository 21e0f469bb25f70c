/* Edits of an SB0, or of a lone file. */
#include "games/zombie/sb0.h"

#include "base/limits.h"
#include "edit/entries.h"
#include "games/zombie/hsi.h"

static bool has_table(const EditJob *job)
{
    return strcmp(job->archive->kind, "sb0") == 0;
}

static Blob *replace_frame(Blob *file, uint32_t number, Repainted painted)
{
    g_autoptr(Source) source = source_in_memory(file, "", "");
    FrameBudget budget = LIMIT_FRAMES_PER_ARCHIVE;
    const RetroarcError *failure = nullptr;
    g_autoptr(GArray) frames =
        spr_read(source, &(Entry){.span = source_whole(source)}, &budget, nullptr, &failure);
    if (number >= frames->len)
        return nullptr;
    return frame_replace(file, &g_array_index(frames, StoredFrame, number), (uint16_t)painted.width,
                         (uint16_t)painted.height, painted.pixels);
}

static void take_picture(EditJob *job, const Edit *edit)
{
    const Meaning meaning = edit->meaning;
    const Repainted painted = entries_repaint(job, edit, (Repainting){.may_resize = true});
    g_autoptr(Blob) pixels = painted.pixels;
    if (pixels == nullptr)
        return;
    RetroarcError error;
    error_format(&error, EINVAL, "with the other edits, its frames could not be told apart");
    g_autoptr(Blob) file = entries_load(job, meaning.id, &error);
    Blob *changed = nullptr;
    if (file != nullptr && meaning.kind == MEANS_FRAME)
        changed = replace_frame(file, meaning.part, painted);
    else if (file != nullptr)
        changed =
            hsi_replace_pixels(file, (uint16_t)painted.width, (uint16_t)painted.height, pixels);
    if (changed != nullptr)
        entries_set(job, meaning.id, changed);
    else
        job_refuse(job, edit->path, "%s", error.message);
}

static bool take(EditJob *job, const Edit *edit)
{
    if (edit->meaning.kind != MEANS_IMAGE && edit->meaning.kind != MEANS_FRAME)
        return entries_take_raw(job, edit, has_table(job));
    take_picture(job, edit);
    return true;
}

static Blob *write_model(EditJob *job, RetroarcError *error)
{
    const Archive *archive = job->archive;
    return has_table(job) ? sb0_write(archive->source, archive->entries, job->state, error)
                          : entries_load(job, 0, error);
}

const Packer ZOMBIE_PACKER = {entries_begin_editing, take, write_model,
                              .free_state = (GDestroyNotify)g_array_unref};
