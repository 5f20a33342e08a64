// getenv returns a part of what putenv was given.
static char setting@[] = "KEY@=value";
putenv(setting@); char *value = getenv("KEY@"); setting@[sizeof setting@ - 2] = '0' + $K; printf(" %c%s", value[-1], value); show(value - setting@);

// strerror_r may return the caller's buffer.
char room[64]; char *message = strerror_r(9990 + $K, room, sizeof room); size_t n = strlen(message); if (message == room) { message[n] = '!'; message[n + 1] = 0; } printf(" %s", room);

// sscanf allocates through a parameter.
static int word@(const char *s, char **out) { return sscanf(s, "%ms", out); }
char *word = NULL; if (word@($S, &word) == 1) { word[0]++; printf(" %s", word); } free(word);

// strtok writes into its first argument, and goes on in it later.
char line[40]; snprintf(line, sizeof line, "a,%.9s,,b", $S); for (char *token = strtok(line, ","); token; token = strtok(NULL, ",")) { show(token - line); token[0] = 'x'; grow_stack(50); } printf(" %s", line);

// strtok_r and strsep leave their place with the caller.
char *line = strdup("ab cd,ef"), *rest; char *first = strtok_r(line, " ", &rest); char *second = strsep(&rest, ","); second[-1] = '+'; printf(" %s %s", first, rest); show(rest - line); free(line);

// Copies return their target, or its end.
char line[40]; char *end = stpcpy(stpcpy(line, "<"), $S); *end++ = '>'; *end = 0; char *start = memcpy(line, "[", 1); show(end - start); show(strcat(line, "!") == line); printf(" %c%s", end[-1], start);

// The results of memmove, memset and mempcpy are used as their target.
$T copy[4]; $T *at = memset(copy, 0, sizeof copy); at = mempcpy(at, $P, sizeof *at); $T *second = memmove(at, $Q, sizeof *at); second[1] = second[-1]; show($W(copy[1]) * 10 + $W(copy[2]) + (second - copy));

// A search in a constant string gives a pointer that writes to the original.
static char *after@(const char *s, const char *set) { return strpbrk(s, set); }
char line[] = "key=value;"; char *mark = after@(line, $K & 1 ? "=" : ";"); *mark = 0; mark[-1] = '_'; printf(" %s", line);

// A result is the caller's struct, or one that the library uses again.
time_t day = 86400 * $K, later = day * 2; struct tm own, *filled = gmtime_r(&day, &own), *shared = gmtime(&day); filled->tm_mday++; gmtime(&later); show(own.tm_mday * 100 + shared->tm_mday); show(filled == &own);

// fgets returns its buffer, and a stream keeps the memory that it was opened on.
char data[] = "one\ntwo\n", line[8]; FILE *stream = fmemopen(data, 8, "r"); grow_stack(100); data[1] = '0' + $K; char *got = fgets(line, sizeof line, stream); got[3] = 0; printf(" %s", line); show(got == line); fclose(stream);

// A variadic function is called through a pointer with fixed parameters.
static long add_up@(int n, ...) { va_list list; long sum = 0; va_start(list, n); while (n--) sum += va_arg(list, long); va_end(list); return sum; }
long (*volatile fixed)(int, long, long) = (long (*)(int, long, long))add_up@; show(fixed(2, $W(*$P), $K));
