-- Joins, sorting, windows, recursion, text, dates and JSON.
CREATE TABLE customer AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
SELECT i AS id, char(65 + i % 26, 97 + i * 7 % 26, 97 + i / 26 % 26) AS name, i % 17 AS region FROM n;
CREATE TABLE sale AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
SELECT i AS id, i * i % 2999 + 1 AS customer, i * 31 % 977 / 4.0 AS amount, date(1600000000 + i * 900, 'unixepoch') AS day FROM n;

SELECT region, count(*), round(avg(amount), 3), count(DISTINCT name)
FROM sale JOIN customer ON customer.id = customer GROUP BY region ORDER BY 3 DESC, 1;
SELECT strftime('%Y-%m', day), sum(amount) FROM sale GROUP BY 1 HAVING sum(amount) > 350000;
SELECT sum(place * amount), max(running) FROM (
    SELECT amount, rank() OVER w AS place, sum(amount) OVER w AS running
    FROM sale WINDOW w AS (PARTITION BY customer ORDER BY day, id));
SELECT count(*) FROM customer WHERE id NOT IN (SELECT customer FROM sale WHERE amount > 200);
SELECT count(*) FROM customer a, customer b WHERE a.id < 400 AND b.name GLOB '*' || substr(a.name, 2);
SELECT count(*), sum(value ->> 'amount') FROM json_each((
    SELECT json_group_array(json_object('day', day, 'amount', amount)) FROM sale WHERE id % 3 = 0));
WITH RECURSIVE collatz (start, n, steps) AS (
    SELECT id, id, 0 FROM customer
    UNION ALL SELECT start, iif(n % 2, 3 * n + 1, n / 2), steps + 1 FROM collatz WHERE n > 1)
SELECT start, max(steps) FROM collatz;
SELECT 1e308 * 10, 0.1 + 0.2, 9223372036854775807 + 1, CAST('12.5e1x' AS REAL), hex(zeroblob(3)), quote('it''s');
