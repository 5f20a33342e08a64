export FIGLET_FONTDIR="$TREE/fonts"
for font in "$TREE"/fonts/*.flf "$TREE/tests/emboss.tlf"; do
    for options in '' -kcR -Wr '-o -w 50'; do
        digest -f "$font" $options <"$TREE/tests/input.txt"
    done
done
for control in "$TREE"/fonts/*.flc; do
    printf 'Gr\303\274\303\237e \244\350 abc\n' | digest -C "$control"
done
outcome -p <"$TREE/tests/longtext.txt"
outcome -f absent text
