// Calls, classes, closures, typed arrays and collections.
class Tree {
    constructor(depth) {
        this.children = depth ? [new Tree(depth - 1), new Tree(depth - 1)] : [];
    }
    get size() {
        return this.children.reduce((sum, child) => sum + child.size, 1);
    }
}
let nodes = 0;
for (let i = 0; i < 8; i++) nodes += new Tree(14).size;
print("trees", nodes);

const fibonacci = n => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
print("calls", fibonacci(30));

const composite = new Uint8Array(2000000);
let primes = 0;
for (let n = 2; n < composite.length; n++) {
    if (composite[n]) continue;
    primes++;
    for (let multiple = n * n; multiple < composite.length; multiple += n) composite[multiple] = 1;
}
print("primes", primes);

function* random(count) {
    for (let state = 1; count--; ) yield (state = (state * 48271) % 2147483647);
}
const counts = new Map();
for (const n of random(300000)) counts.set(n % 50000, (counts.get(n % 50000) ?? 0) + 1);
print("map", [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]);
