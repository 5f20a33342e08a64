# Four threads write one file, which the real sqlite3 then reads.
"$PROGRAM" bank bank.db 500
sqlite3 bank.db 'PRAGMA journal_mode; PRAGMA integrity_check; SELECT * FROM account;
    SELECT count(*), sum(length(note)) FROM transfer'
