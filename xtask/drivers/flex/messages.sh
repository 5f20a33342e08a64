outcome --help
outcome --version
outcome --no-such-option
outcome absent.l
