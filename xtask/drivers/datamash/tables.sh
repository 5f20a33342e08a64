seq 3000 | awk '{ print "group" int($1 / 400) "\tkind" $1 % 7 "\t" $1 * 37 % 1009 "\t" $1 / 8 }' >table
outcome -g 1 count 3 sum 3 min 4 max 4 median 3 mode 3 q1 4 first 2 countunique 2 unique 2 <table
outcome -R 3 -g 1 mean 3 sstdev 4 ppearson 3:4 <table
for operation in transpose reverse 'rmdup 3' 'md5 2 sha256 3 base64 1' 'bin:100 3' check; do
    summary $operation <table
done
sort table | outcome crosstab 1,2 sum 3
outcome sum 1 <table
outcome absent 1 <table
