cp -R "$TREE/test" .
for text in test/*.txt; do
    for options in '' -f '-c mac' -iso -7 '-m -l'; do
        summary $options <"$text"
    done
done
outcome -i test/*.txt
outcome -k test/dos.txt absent.txt
cksum test/dos.txt
