cp "$TREE/tool/lempar.c" "$TREE/src/parse.y" "$TREE/ext/fts5/fts5parse.y" .
outcome -s -S parse.y
cksum parse.c parse.h parse.out parse.sql
outcome -s -c -r -p -l -DSQLITE_OMIT_WINDOWFUNC parse.y
cksum parse.c parse.out
outcome -g fts5parse.y
outcome -b -m fts5parse.y
cksum fts5parse.c fts5parse.out
printf '%s\n' 'all ::= sum.' 'sum ::= sum PLUS sum.' 'sum(A) ::= term(B). { A = 1; }' 'sum ::= ONE.' >faulty.y
outcome faulty.y
