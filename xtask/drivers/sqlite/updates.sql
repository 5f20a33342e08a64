-- Inserts, updates and deletes through B-trees and their indexes.
CREATE TABLE item (id INTEGER PRIMARY KEY, code TEXT, shelf INTEGER, price REAL);
CREATE INDEX by_code ON item (code);
CREATE INDEX by_shelf ON item (shelf, price);
CREATE TABLE history (id, old, new);
CREATE TRIGGER remember AFTER UPDATE OF price ON item BEGIN INSERT INTO history VALUES (old.id, old.price, new.price); END;

WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120000)
INSERT INTO item SELECT i, printf('%08x-%d', i * 2654435761 % 4294967296, i % 97), i * 7919 % 1000, i % 4001 / 8.0 FROM n;
UPDATE item SET price = price * 1.25 WHERE shelf % 3 = 0;
SAVEPOINT trial;
DELETE FROM item WHERE code LIKE '%-1_';
SELECT count(*) FROM item;
ROLLBACK TO trial;
RELEASE trial;
DELETE FROM item WHERE id % 5 = 0;
REPLACE INTO item SELECT id + 1, upper(code), shelf + 1, price FROM item WHERE id % 7 = 0;
VACUUM;
SELECT count(*), sum(price), min(code), max(code) FROM item;
SELECT count(*), sum(new - old) FROM history;
PRAGMA integrity_check;
