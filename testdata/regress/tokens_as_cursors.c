/* Tokens that are subtracted and stepped back from are cursors. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char *line = strdup("  alpha,beta;;gamma "), *rest;
    for (char *token = strtok(line, " ,;"); token; token = strtok(NULL, " ,;"))
        printf("%s at %d after %d\n", token, (int)(token - line), token[-1]);
    char other[] = "a=1&b=22&";
    for (char *pair = strtok_r(other, "&", &rest); pair; pair = strtok_r(NULL, "&", &rest))
        printf("%s, %d before the rest\n", pair, (int)(rest - pair));
    free(line);
}
