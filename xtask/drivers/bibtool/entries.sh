for number in $(seq 300); do
    echo "@Article{key$((number * 37 % 211)), author = {Ann von M\\\"uller$((number % 17)) and B. Lee},"
    echo "  title = \"The {N}umber $number\", journal = acm, month = jan, year = $((1950 + number % 70))}"
done >entries.bib
echo '@string{acm = "Communications"} @Book{broken, title = {open' >other.bib
for options in -s -k -K '-s -d' '-S -F' '-X key1.' '-f %n(author):%d(year)'; do
    summary $options entries.bib
done
for rules in check_y improve month sort_fld tex_def; do
    summary -r "$TREE/lib/$rules.rsc" other.bib entries.bib
done
outcome other.bib absent.bib
