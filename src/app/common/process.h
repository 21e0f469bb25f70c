#ifndef APP_COMMON_PROCESS_H
#define APP_COMMON_PROCESS_H

/* The first call of each program's main. */
void process_prepare(void);

#endif
