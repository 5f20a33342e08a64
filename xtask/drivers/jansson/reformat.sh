{ head -n 3000; echo '{}]'; } >records.json
JSON_INDENT=2 JSON_SORT_KEYS=1 digest --env <records.json
JSON_COMPACT=1 JSON_ENSURE_ASCII=1 JSON_REAL_PRECISION=5 STRIP=1 digest --env <records.json
