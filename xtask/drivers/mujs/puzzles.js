// Calls, arithmetic and arrays.
function queens(size, row, columns) {
    if (row === size) return 1;
    var found = 0;
    for (var column = 0; column < size; column++) {
        var free = true;
        for (var above = 0; above < row && free; above++)
            free = columns[above] !== column && Math.abs(columns[above] - column) !== row - above;
        if (free) {
            columns[row] = column;
            found += queens(size, row + 1, columns);
        }
    }
    return found;
}

function longestCollatz(limit) {
    var longest = 0;
    for (var start = 1; start < limit; start++) {
        for (var n = start, steps = 0; n !== 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
        longest = Math.max(longest, steps);
    }
    return longest;
}

print(queens(9, 0, []), longestCollatz(15000));
