# It reads and writes each file, with errors that it recovers from by longjmp.
outcome --strict "$TREE/pngtest.png"
cksum pngout.png
for picture in "$TREE"/contrib/pngsuite/*.png "$TREE"/contrib/testpngs/crashers/*.png; do
    outcome --relaxed "$picture"
    cksum pngout.png
done
