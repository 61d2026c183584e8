# shellcheck shell=sh
# What the try-* scripts share. They are slow, so .ci/run leaves them out.

# Each takes a folder of PDFs, and leaves screenshots and outputs in $results.
pdfs=$(cd "${1:?usage: $0 FOLDER-OF-PDFS}" && pwd)
cd "$(dirname "$0")/.." || exit
results=$PWD/dist/trials
work=$(mktemp -d)
started=''
mkdir -p "$results"

# A script defines this again if it has more to undo.
undo() { :; }
finish() {
	undo
	# shellcheck disable=SC2086 # It is a list.
	[ -z "$started" ] || kill $started 2>/dev/null || true
	rm -rf "$work"
}
trap finish EXIT
trap 'exit 130' INT TERM

step() { printf '\n== %s\n' "$*"; }
fail() {
	echo "Failed: $*" >&2
	exit 1
}

# await WHAT COMMAND... repeats a command until it succeeds.
await() {
	awaited=$1 deadline=$(($(date +%s) + 3600))
	shift
	until "$@" >/dev/null 2>&1; do
		[ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for $awaited"
		sleep 5
	done
}

start_display() {
	Xvfb -displayfd 3 -screen 0 1320x840x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
	started="$started $!"
	await Xvfb test -s "$work/display"
	DISPLAY=:$(cat "$work/display")
	export DISPLAY
}

# The window has a document's title before its own name once it shows one.
shows_document() { xdotool search --onlyvisible --name '. Catchword$' windowmove 0 0 windowfocus --sync; }
has_no_window() { ! xdotool search --onlyvisible --name Catchword; }

photograph_and_quit() {
	sleep 10
	shows_document
	xdotool key Escape sleep 5 # A locked file may be asking for its password.
	import -window root "$results/$1.png"
	echo "Look at $results/$1.png"
	xdotool keydown ctrl key q keyup ctrl || true
	await 'the window to close' has_no_window
}

# agree OURS THEIRS compares the documents and phrases in two outputs of extract --format csv.
# Processors round differently, so one phrase in fifty may be another.
agree() {
	cmp -s "$1" "$2" && echo "The same bytes: $(($(wc -l <"$1") - 1)) phrases." && return
	for table in "$1" "$2"; do
		sed -E 's/,[0-9]+,(.*),[0-9.]+,(true|false)\r?$/,\1/' "$table" | sort >"$table.phrases"
	done
	all=$(($(wc -l <"$1") - 1)) shared=$(($(comm -12 "$1.phrases" "$2.phrases" | wc -l) - 1))
	rm "$1.phrases" "$2.phrases"
	echo "$shared of $all phrases are the same."
	[ $((shared * 50)) -ge $((all * 49)) ] || fail "$1 and $2 differ"
}

# few_documents fills $work/few with the samples and the three smallest PDFs that the native build reads in full.
few_documents() {
	make headless
	cp -R assets/samples "$work/few"
	find "$pdfs" -name '*.pdf' -printf '%s %p\n' | sort -n | cut -d ' ' -f 2- | while read -r pdf; do
		[ -n "$(dist/catchword-headless read "$pdf" 2>&1 >/dev/null)" ] || cp "$pdf" "$work/few"
		[ "$(find "$work/few" -name '*.pdf' | wc -l)" -lt 3 ] || break
	done
}

# compare_with NAME COMMAND... has another build extract the few documents.
compare_with() {
	other=$1 native=$PWD/dist/catchword-headless
	shift
	for method in quick deep; do
		(cd "$work/few" && "$native" extract --method $method --device cpu --format csv -- *) >"$results/native-$method.csv"
		(cd "$work/few" && "$@" extract --method $method --device cpu --format csv -- *) >"$results/$other-$method.csv"
		printf '%s: ' $method
		agree "$results/native-$method.csv" "$results/$other-$method.csv"
	done
}
