// Strings, regular expressions, properties and the collector.
var seed = 7, counts = {};
function random(limit) { return (seed = (seed * 48271) % 2147483647) % limit; }

for (var line = 0; line < 12000; line++) {
    var words = [];
    for (var i = 0; i < 10; i++) words.push((random(3000) * 7919).toString(36));
    words.join(" ").replace(/[0-9]+/g, "_").split(" ").forEach(function (word) {
        counts[word] = { word: word, count: counts.hasOwnProperty(word) ? counts[word].count + 1 : 1 };
    });
}
var ranked = Object.keys(counts).map(function (word) { return counts[word]; });
ranked.sort(function (a, b) { return b.count - a.count || (a.word < b.word ? -1 : 1); });
print(JSON.stringify(ranked.slice(0, 50)));
