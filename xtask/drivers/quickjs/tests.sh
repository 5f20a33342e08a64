# The package's tests, without the one function of test_std.js that needs fork, which Go cannot do.
cp -r "$TREE/quickjs/tests" "$TREE/quickjs/tests.conf" .
sed -i '/&& test_os_exec();/d' tests/test_std.js
"$PROGRAM" -c tests.conf 2>&1
