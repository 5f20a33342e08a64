/* Hashes a key of 16 bytes that changes each time. */
long timed_loop(int rounds);
