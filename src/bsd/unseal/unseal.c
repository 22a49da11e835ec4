#include <chacha.h>

int read(), write();
unsigned strlen();
void exit(), perror();

struct chacha_sealed s;
struct chacha_message m;
char key[CHACHA_KEY], start[CHACHA_START];

void
fail(cause)
    char *cause;
{
    write(2, cause, strlen(cause));
    exit(1);
}

/* Read count bytes, or as many as there are. */
int
fill(fd, bytes, count)
    int fd, count;
    char *bytes;
{
    int n, done = 0;

    while (done < count &&
        (n = read(fd, bytes + done, count - done)) > 0)
        done += n;
    return done;
}

int
main(argc, argv)
    int argc;
    char **argv;
{
    int n;

    if (argc != 2)
        fail("usage: unseal key < sealed\n");
    if ((n = chacha_read_key(key, argv[1])) == -1) {
        perror(argv[1]);
        exit(1);
    }
    if (n < 0)
        fail("not a key file\n");
    if (fill(0, start, CHACHA_START) < CHACHA_START ||
        chacha_open_init(&s, key, start) < 0)
        fail("not a binary file sealed under a key\n");
    chacha_wipe(key, CHACHA_KEY);
    do {
        n = fill(0, CHACHA_SEALED(&m), CHACHA_MESSAGE);
        if ((n = chacha_open(&s, &m, n)) < 0)
            fail("wrong key, or damaged\n");
        if (write(1, m.text, n) != n)
            fail("cannot write\n");
    } while (n == CHACHA_TEXT);
    return 0;
}
