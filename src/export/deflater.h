#ifndef EXPORT_DEFLATER_H
#define EXPORT_DEFLATER_H

#include <libdeflate.h>
#include <stdbool.h>

/*
 * The calling thread's own compressor, or its one that only stores. Setting one up takes longer
 * than compressing a small frame. NULL for lack of memory.
 */
struct libdeflate_compressor *deflater_for_thread(bool compress);

#endif
