for grammar in "$TREE"/test/*.y; do
    rm -f y.*
    outcome -v -d -g "$grammar"
    cat /dev/null $(ls | grep '^y\.') | cksum
done
for options in '-r -i -s' '-P -t -l' '-p calc_ -b y'; do
    outcome $options "$TREE/test/grammar.y"
    cksum y.*
done
