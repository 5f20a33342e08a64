# It reads and writes each file, with errors that it recovers from by longjmp.
outcome --strict "$TREE/pngtest.png" copy.png
cksum copy.png
for picture in "$TREE"/contrib/pngsuite/*.png "$TREE"/contrib/testpngs/crashers/*.png; do
    outcome --relaxed "$picture" copy.png
    cksum copy.png
done
