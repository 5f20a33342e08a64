head -c 60000 >text
tests=$TREE/testsuite
for name in mac-mf madding uniq; do
    digest -f "$tests/$name.sed" "$tests/$name.inp"
done
digest -E 's/\b(\w)(\w*) (\w+)/\3 \u\1\2/g' text
digest -n '/^##/,+2{=;l 30
}' text
digest -E '/TA/I!d; y/abc/ABC/; s/[[:space:]]+/_/2g' text
digest -n '1!G; h; 200{p;q}' text
digest ':join; N; $!b join; s/\n\n/|/g; s/^.\|.$/#/Mg' text
digest -z -s -e '1i first' -e '$a last' -e 'w copy' text text
outcome -i.old '0~3d; 5c changed' text
cksum text text.old copy
echo 'a1 b2' | outcome --debug -E 's/([a-z])([0-9])/\2\1/g; T; x; G'
echo 'größe' | LC_ALL=C.UTF-8 outcome 's/.*/\U&/; s/[[:alpha:]]/<&>/3'
echo 'echo inner' | outcome e
for faulty in 's/a/b' 's/\(a/b/' 'b nowhere' 'y/ab/c/'; do
    outcome "$faulty" text
done
