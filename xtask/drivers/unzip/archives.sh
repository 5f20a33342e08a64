mkdir -p folder/inner
head -c 600000 >folder/data
head -c 900 folder/data >folder/inner/short
: >folder/empty
find folder -exec touch -d 2020-02-03 {} +
zip -qrX plain.zip folder
zip -qrX -P secret locked.zip folder
for options in -l -v -t; do
    outcome $options plain.zip
done
outcome -Z plain.zip '*short'
digest -p plain.zip
outcome -P wrong -t locked.zip
outcome -P secret locked.zip -d copy -x '*empty'
cmp folder/data copy/folder/data
head -c 5000 plain.zip >short.zip
outcome -t short.zip
