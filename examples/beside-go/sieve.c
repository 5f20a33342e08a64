//go:build ignore

/* Defined in main.go. */
void found(int prime);

/* Reports each prime below LIMIT, and returns their number. */
int sieve(void) {
    char crossed[LIMIT] = {0};
    int count = 0;
    for (int n = 2; n < LIMIT; n++) {
        if (crossed[n])
            continue;
        found(n);
        count++;
        for (int multiple = n * n; multiple < LIMIT; multiple += n)
            crossed[multiple] = 1;
    }
    return count;
}
