mkdir -p old/inner new/inner
head -c 200000 >old/text
sed '0~17d; 0~23s/e/E/g; 0~31s/ /  /; 0~101{h;d}; 0~103G' old/text >new/text
echo one >old/inner/gone
printf 'a\0b' >old/inner/binary
printf 'a\0c' >new/inner/binary
printf 'no newline' >new/added
find old new -exec touch -d 2020-02-03 {} +
for options in '' -u '-c -F ^##' -e -n '-y -W 100' '-i -w -B' '-d -U1' '-I ^-.*e' '-D NEW' '-t --color=always' \
    '--line-format=%dn:%L'; do
    summary $options old/text new/text
done
outcome -r -q -s old new
outcome -r -N -u -x 't*' old new
outcome old/text absent
