head -c 600000 >data
touch -d 2020-02-03 data
for level in -1 -6 -9 --rsyncable; do
    digest -c $level data
    program -d <out | cmp - data
done
mkdir -p folder/inner
cp -p data folder/inner/copy
: >folder/empty
outcome -r -n folder
outcome -l folder/inner/copy.gz folder/empty.gz
cat folder/inner/copy.gz folder/empty.gz folder/inner/copy.gz | digest -d
head -c 5000 folder/inner/copy.gz >short.gz
outcome -t -v short.gz folder/empty.gz data
outcome -d -r folder
cmp data folder/inner/copy
