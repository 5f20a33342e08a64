cat >catalogue.xml
for options in '--valid' '--noent --format' '--c14n' '--exc-c14n' '--sax' '--sax1 --debug' '--stream --valid --debug' \
    '--push --dtdattr --copy' '--encode UTF-16' '--encode ISO-8859-1 --memory' '--stream --pattern //book/title'; do
    outcome $options catalogue.xml
done
for path in 'sum(//price) div count(id("b1 b3"))' '//book[author = "Bo"]/following-sibling::*[1] | //@cover' \
    'translate(normalize-space(//book[last() - 1]), "abc", "ABC")' '//book[' ; do
    outcome --noent --xpath "$path" catalogue.xml
done
printf '%s\n' 'cd shelf/book[2]' ls pwd 'set <title>New</title>' 'cat ..' du | outcome --shell catalogue.xml

api=$TREE/doc/libxml2-api.xml
digest --format "$api"
digest --xpath '//function[count(arg) > 6]/@name' "$api"
for page in "$TREE/doc/xmldtd.html" "$TREE/doc/html/libxml-list.html"; do
    summary --html "$page"
    summary --html --push --xmlout "$page"
done
echo '<a><b x=1>&absent;</a' | outcome --recover -
