/* Every header that declares functions, for calls that have no declaration in scope. */
#include <errno.h>
