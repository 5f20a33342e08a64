head -c 10000 >text
digest -E '/(\w{3,}).*\1/!d' text
echo '2 40 ^ 7 / p 10 k 2 v p' | outcome -f "$TREE/testsuite/dc.sed"
