#!/bin/sh
# Removes the Catchword that this script was installed with. Libraries stay.
set -eu
if [ $# != 0 ]; then
	echo "usage: $0     (removes Catchword, and keeps your library)" >&2
	exit 2
fi
prefix=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
cd "$prefix"
rm -f{{range .Files}} \
	'{{.}}'{{end}} \
	bin/catchword-uninstall
rm -rf share/doc/catchword
{{template "refresh"}}
echo "Removed Catchword from $prefix. Your library is where it was."
