# It converts each picture to every pixel format, and checks the result against its own arithmetic.
outcome --log "$TREE"/contrib/pngsuite/basn3p04.png "$TREE"/contrib/pngsuite/basn6a16.png
for name in gray-2-tRNS gray-4-linear palette-2-sRGB-tRNS; do
    outcome --log "$TREE/contrib/testpngs/$name.png"
done
