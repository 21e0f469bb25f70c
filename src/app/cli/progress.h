/* A line on the terminal that says how far a command has got, once it has run for a second. */
#ifndef APP_CLI_PROGRESS_H
#define APP_CLI_PROGRESS_H

#include "retroarc.h"

/* It does nothing unless standard error is a terminal. `doing` is such as "packing". */
void progress_start(const char *doing);
void progress_stop(void);

/* From now on it counts the tree's files that have been compared, unless there is a total. */
void progress_watch(Retroarc *tree);
void progress_set_total(size_t files);
/* One more of the total is done. Any thread may call it. */
void progress_step(void);

#endif
