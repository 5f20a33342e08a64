/* Checks that a static variable too large for Go's linker is rejected. */
static char sea[3L << 30]; /* error here */

int main(void)
{
    return sea[1];
}
