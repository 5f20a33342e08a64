# Triangulates scattered points in a cube.
awk 'BEGIN {
    points = 20000; seed = 1
    print 3; print points
    for (i = 0; i < 3 * points; i++) {
        seed = seed * 16807 % 2147483647
        printf "%.6f%s", seed / 2147483647, i % 3 == 2 ? "\n" : " "
    }
}' | "$PROGRAM" d Qt i
