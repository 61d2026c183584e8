#!/bin/sh
# Writes pdfium-licences.txt from the texts that pypdfium2 collects for its own
# builds of PDFium. Run "go generate" here, with a current version below,
# whenever go-pdfium moves to a newer PDFium.
set -eu
version=5.16.1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m pip download --quiet --no-deps --only-binary :all: --dest "$work" "pypdfium2==$version"
python3 -m zipfile -e "$work"/*.whl "$work"
(
	cd "$work"/*.dist-info/licenses/BUILD_LICENSES
	echo "The texts are as pypdfium2 $version collects them. The WebAssembly build is made"
	echo "with Emscripten (MIT licence; copyright the Emscripten authors), whose C and"
	echo "C++ libraries are musl and LLVM's. It uses the FreeType Project's work, and is"
	echo "based in part on the work of the Independent JPEG Group."
	for file in pdfium.txt $(printf '%s\n' *.* | grep -vx pdfium.txt | LC_ALL=C sort) */brotli.txt */llvm-libc.txt */musl.txt SHARED/*; do
		name=${file##*/}
		printf '\n---------- %s ----------\n\n' "${name%.txt}"
		iconv -f UTF-8 -t UTF-8 "$file" >/dev/null 2>&1 && encoding=UTF-8 || encoding=ISO-8859-1
		iconv -f "$encoding" -t UTF-8 "$file" | sed 's|^#include .*SHARED/\(.*\)\.txt|See \1, at the end of these.|; s/\r$//'
		echo
	done
) >pdfium-licences.txt
