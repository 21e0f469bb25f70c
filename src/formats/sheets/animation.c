/* A sprite's sequences, played side by side as one moving picture. */
#include "formats/sheets/sprite.h"

/* The frames that show at one moment, each at its place. Returns how many there are. */
static size_t frames_at(const Animation *animation, size_t moment, Frame *frames)
{
    size_t count = 0;
    for (size_t i = 0; i < animation->part_count; i++) {
        const Sequence *sequence = sprite_sequence(animation->sprite, animation->parts[i].sequence);
        const uint32_t index = g_array_index(sequence->frames, uint32_t, moment);
        if (index == NO_FRAME)
            continue;
        frames[count] = *sprite_frame(animation->sprite, index);
        frames[count].place.x = animation->parts[i].x;
        frames[count++].place.y = animation->parts[i].y;
    }
    return count;
}

static bool draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Animation *animation = picture->subject;
    Frame frames[ANIMATION_MOST_PARTS];
    canvas_clear(canvas, picture);
    return sprite_draw(animation->sprite, frames, frames_at(animation, canvas->frame, frames),
                       picture, canvas, error);
}

Picture animation_picture(const Animation *animation)
{
    static const Painter PAINTER = {.draw = draw};
    const Sequence *first = sprite_sequence(animation->sprite, animation->parts[0].sequence);
    Picture picture = {&PAINTER, .subject = animation, .frames = (uint16_t)first->frames->len,
                       .milliseconds = animation->milliseconds};
    for (size_t moment = 0; moment < picture.frames; moment++) {
        Frame frames[ANIMATION_MOST_PARTS];
        const size_t count = frames_at(animation, moment, frames);
        picture.transparent |= count < animation->part_count;
        for (size_t i = 0; i < count; i++) {
            picture.width = MAX(picture.width, frames[i].place.x + frames[i].place.width);
            picture.height = MAX(picture.height, frames[i].place.y + frames[i].place.height);
            picture.transparent |= frames[i].transparent;
        }
    }
    return picture;
}
