/* So that the compiler checks sprintf's arguments, though it is not to take it for its own. */
int sprintf(char *, const char *, ...) __attribute__((format(printf, 2, 3)));
