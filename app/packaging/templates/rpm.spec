# The program is built and stripped already, and most of it is weights that hardly compress.
%global debug_package %{nil}
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio

Name: catchword
Version: {{.Details.Version}}
Release: 1
Summary: {{.Desktop.Comment}}
License: Apache-2.0
# The window loads these when it opens, so rpm does not find them by itself.
Requires: libXcursor.so.1()(64bit), libXi.so.6()(64bit), libXinerama.so.1()(64bit), libXrandr.so.2()(64bit), libXxf86vm.so.1()(64bit)
Requires: hicolor-icon-theme
Recommends: tesseract, xdg-utils
Suggests: yaz

%description
{{join .Description "\n"}}

%install
mkdir -p "%{buildroot}"
cp -a "%{_topdir}/usr" "%{buildroot}"

%files
/usr/bin/catchword
/usr/share/applications/*
/usr/share/doc/catchword
/usr/share/icons/hicolor/*/apps/*
/usr/share/man/man1/*
/usr/share/metainfo/*
