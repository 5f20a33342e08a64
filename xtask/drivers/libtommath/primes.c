/* Long arithmetic: `primes BITS COUNT` finds probable primes, and `primes digits N` prints N factorial. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tommath.h"

static void check(mp_err status) {
    if (status != MP_OKAY) {
        puts(mp_error_to_string(status));
        exit(1);
    }
}

static void print(const mp_int *number) {
    check(mp_fwrite(number, 10, stdout));
    putchar('\n');
}

static void factorial(mp_int *product, int n) {
    mp_set(product, 1);
    for (int factor = 2; factor <= n; factor++)
        check(mp_mul_d(product, factor, product));
    print(product);
}

static void primes(mp_int *candidate, int bits, int count) {
    mp_int base;
    check(mp_init_set(&base, 3));
    check(mp_2expt(candidate, bits));
    check(mp_add_d(candidate, 1, candidate));
    while (count > 0) {
        mp_bool is_prime;
        check(mp_add_d(candidate, 2, candidate));
        check(mp_prime_miller_rabin(candidate, &base, &is_prime));
        if (is_prime) {
            print(candidate);
            count--;
        }
    }
    mp_clear(&base);
}

int main(int argc, char **argv) {
    mp_int number;
    if (argc != 3)
        return 2;
    check(mp_init(&number));
    if (strcmp(argv[1], "digits") == 0)
        factorial(&number, atoi(argv[2]));
    else
        primes(&number, atoi(argv[1]), atoi(argv[2]));
    mp_clear(&number);
    return 0;
}
