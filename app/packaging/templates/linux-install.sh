#!/bin/sh
# Installs Catchword for you alone in ~/.local, or as root for everyone in /usr/local.
#
#   usage: ./install.sh [PREFIX]
set -eu
umask 022
case ${1:-} in -*) echo "usage: $0 [PREFIX]" >&2 && exit 2 ;; esac
[ "$(id -u)" = 0 ] && prefix=/usr/local || prefix=$HOME/.local
prefix=${1:-$prefix}
mkdir -p "$prefix"
prefix=$(cd "$prefix" && pwd -P)
cd "$(dirname "$0")"
if [ "$prefix" = "$(pwd -P)" ]; then
	echo "Name a folder other than the one that you unpacked." >&2
	exit 2
fi
if ! bin/catchword --version; then
	echo "Catchword does not start here. It needs the OpenGL and X11 libraries; see share/doc/catchword/docs/install.md." >&2
	exit 1
fi

for file in{{range .Files}} \
	'{{.}}'{{end}}; do
	mkdir -p "$prefix/${file%/*}"
	rm -f "$prefix/$file" # A program that is running cannot be written over.
	cp "$file" "$prefix/$file"
done

# The desktop's PATH may lack the folder, so the entry names it, escaped as such entries ask.
entry=share/applications/{{.Details.ID}}.desktop
program=$(printf %s "$prefix/bin/catchword" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{ grep -v '^Exec=' "$entry" && printf 'Exec="%s" %s\n' "$program" '{{.Desktop.ExecParams}}'; } >"$prefix/$entry"
{{template "refresh"}}

echo "Installed in $prefix. To remove it, run $prefix/bin/catchword-uninstall."
case :$PATH: in
*":$prefix/bin:"*) ;;
*) echo "For the commands, add $prefix/bin to your PATH." ;;
esac
{{define "refresh"}}update-desktop-database "$prefix/share/applications" 2>/dev/null || true
touch -c "$prefix/share/icons/hicolor" # Desktops then look past their cache of icons.{{end -}}
