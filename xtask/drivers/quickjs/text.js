// Strings, regular expressions, JSON, big integers and the compiler.
const records = Array.from({ length: 30000 }, (_, id) => ({
    id,
    name: (id * 2654435761).toString(36),
    score: id / 7,
    tags: ["\u00e9" + (id % 13), null],
}));
const json = JSON.stringify(records);
print("json", json.length, JSON.parse(json).at(-1).score);

let matches = 0;
const shouted = json.replace(/"name":"([a-m]\w*?)(\d+)"/g, (_, word, digits) => {
    matches++;
    return digits + word.toUpperCase();
});
print("patterns", matches, shouted.length, shouted.split(/[{},]+/).length);
print("sorting", records.map(record => record.name).sort().slice(15000, 15003).join());

let factorial = 1n;
for (let n = 2n; n <= 6000n; n++) factorial *= n;
print("big integers", factorial.toString().length, factorial % 1000000007n);

let sum = 0;
for (let i = 0; i < 10000; i++) sum += new Function("x", `const y = x * ${i}; return y % 11 + ${i / 4};`)(i);
print("compiler", sum);
