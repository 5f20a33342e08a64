cat >catalogue.xml
mkdir written
for options in '' '-n -N' '-m' '-c -r' '-p -x -s'; do
    outcome $options -d written catalogue.xml
    cksum written/catalogue.xml
done
iconv -f UTF-8 -t UTF-16 catalogue.xml | sed '1s/8\x00"/1\x006\x00"/' >wide.xml
outcome -d written wide.xml
cksum written/wide.xml
for faulty in '<a><b></a>' '<a x="1" x="2"/>' '<a>&absent;</a>' '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>' '<a'; do
    echo "$faulty" | outcome
done
