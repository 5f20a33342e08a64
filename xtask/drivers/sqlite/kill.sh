# The writers are killed while the real sqlite3 watches them through the same locks and shared memory.
query() { sqlite3 -cmd '.timeout 60000' bank.db "$1"; }
audit='PRAGMA integrity_check; SELECT sum(balance) FROM account;
    SELECT count(*) FROM account WHERE balance != (SELECT total(amount * ((payee = id) - (payer = id))) FROM transfer);'

"$PROGRAM" bank bank.db 1
for goal in 300 1000 2000; do
    goal=$((goal + $(query 'SELECT count(*) FROM transfer')))
    "$PROGRAM" bank bank.db 1000000000 &
    writer=$!
    trap 'kill -9 $writer' EXIT
    while :; do
        seen=$(query 'SELECT count(*) FROM transfer')
        [ "$seen" -lt "$goal" ] || break
        kill -0 $writer
        sleep 0.05
    done
    kill -9 $writer
    trap - EXIT
    wait $writer || echo "killed with status $?"

    # Each build recovers its own copy of the log, and loses no commit that was seen.
    cp bank.db copy.db
    cp bank.db-wal copy.db-wal
    echo "$audit SELECT count(*) >= $seen FROM transfer" | "$PROGRAM" sql copy.db
    query "$audit SELECT count(*) >= $seen FROM transfer"
done
