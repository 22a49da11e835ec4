/*
 * Given a file's name, read a key from it; with none, draw from the seed.  Each time, write the
 * value, errno, a word that is 1 if the first four of the bytes remain on the stack, and the bytes.
 */
#include <chacha.h>
extern int errno;
char bytes[CHACHA_KEY];
int answer[3];

remains()
{
    char below[6000];
    register int at, i;

    for (at = 0; at < sizeof below - 4; at++) {
        for (i = 0; i < 4 && below[at + i] == bytes[i]; i++)
            ;
        if (i == 4)
            return 1;
    }
    return 0;
}

main(argc, argv)
    char **argv;
{
    int n;

    for (n = 0; n < 40; n++) {  /* more times than there are descriptors */
        answer[0] = argc > 1 ? chacha_read_key(bytes, argv[1]) : chacha_draw(bytes);
        answer[1] = answer[0] == -1 ? errno : 0;
        answer[2] = answer[0] == 0 && remains();
        write(1, answer, sizeof answer);
        write(1, bytes, sizeof bytes);
    }
    exit(0);
}
