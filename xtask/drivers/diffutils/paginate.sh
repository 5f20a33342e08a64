echo one >old
echo two >new
# The heading has the time of day.
outcome -l old new | grep -v 'Page 1'
