#include "app/cli/output.h"

#include "app/cli/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    const char *path;
    Digester *digester;
    bool failed;
} Output;

static atomic_int interruption;

static void note_signal(int signal)
{
    atomic_store(&interruption, signal);
}

void output_catch_signals(void)
{
    static const int SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction current;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(SIGNALS[i], nullptr, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                      nullptr);
    }
    signal(SIGXFSZ, SIG_IGN); /* the write then fails like one to a full disk */
}

int output_interruption(void)
{
    return atomic_load(&interruption);
}

static bool write_piece(const uint8_t *bytes, size_t size, void *context, RetroarcError *error)
{
    Output *output = context;
    output->failed = true;
    if (output->digester != nullptr)
        digester_add(output->digester, bytes, size);
    for (size_t done = 0; done < size;) {
        if (output_interruption() != 0)
            return FAIL(error, EINTR, "%s: interrupted", output->path);
        ssize_t count = TEMP_FAILURE_RETRY(write(output->descriptor, bytes + done, size - done));
        if (count < 0)
            return FAIL_ERRNO(error, output->path);
        done += (size_t)count;
    }
    output->failed = false;
    return true;
}

bool output_file(RetroarcNode *file, int descriptor, const char *path, Digester *digester,
                 RetroarcError *error)
{
    Output output = {descriptor, path, digester, false};
    if (retroarc_stream(file, write_piece, &output, error))
        return true;
    if (!output.failed)
        error->code = error_is_damage(error) ? EBADMSG : EIO;
    return false;
}

bool output_bytes(const uint8_t *bytes, size_t size, int descriptor, const char *path,
                  RetroarcError *error)
{
    return write_piece(bytes, size, &(Output){descriptor, path, nullptr, false}, error);
}

void output_raise_interruption(void)
{
    if (output_interruption() != 0) {
        progress_stop();
        signal(output_interruption(), SIG_DFL);
        raise(output_interruption());
    }
}
