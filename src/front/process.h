#ifndef FRONT_PROCESS_H
#define FRONT_PROCESS_H

/* The first call of each program's main. */
void process_prepare(void);

#endif
