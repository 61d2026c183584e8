; Installs for one user, so it needs no administrator.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
Name "{{.Details.Name}}"
OutFile catchword-setup.exe
InstallDir "$LOCALAPPDATA\Programs\{{.Details.Name}}"

!define ID "{{.Details.ID}}"
!define LAUNCHER "$INSTDIR\catchword-window.exe"
!define SHORTCUT "$SMPROGRAMS\{{.Details.Name}}.lnk"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\${ID}"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

VIProductVersion "{{.Details.Version}}.0"
VIAddVersionKey ProductName "{{.Details.Name}}"
VIAddVersionKey FileDescription "{{.Details.Name}} Setup"
VIAddVersionKey FileVersion "{{.Details.Version}}"
VIAddVersionKey LegalCopyright "Apache License 2.0"

!include MUI2.nsh
!include LogicLib.nsh
!include WinMessages.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh
!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_FINISHPAGE_RUN "${LAUNCHER}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\catchword.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\catchword.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close {{.Details.Name}}, and then choose Retry." /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro TellExplorer
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

; The window has the same ID, so the taskbar pins this shortcut, and not the console program.
Function IdentifyShortcut
  !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
  ${If} $0 P<> 0
    ${IPersistFile::Load} $0 '("${SHORTCUT}",2)'
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}",.r1)'
    ${If} $1 P<> 0
      System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.r2'
      System::Call '*(&w64 "${ID}")p.r4'
      System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},,p r4)p.r3'
      ${IPropertyStore::SetValue} $1 '($2,$3)'
      ${IPropertyStore::Commit} $1 ""
      ${IPersistFile::Save} $0 '("${SHORTCUT}",1)'
      ${IUnknown::Release} $1 ""
      System::Free $2
      System::Free $3
      System::Free $4
    ${EndIf}
    ${IUnknown::Release} $0 ""
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitUntilClosed
  SetOutPath $INSTDIR
  File /r "files\{{.Details.Name}}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut /NoWorkingDir "${SHORTCUT}" "${LAUNCHER}" "" "" "" "" "" "{{.Desktop.Comment}}"
  Call IdentifyShortcut

  ; "Open with" offers it, and no file type's default changes.
  WriteRegStr HKCU "${CLASSES}\${ID}" "" "Document"
  WriteRegStr HKCU "${CLASSES}\${ID}" AppUserModelID "${ID}"
  WriteRegStr HKCU "${CLASSES}\${ID}" AllowSilentDefaultTakeOver ""
  WriteRegStr HKCU "${CLASSES}\${ID}\DefaultIcon" "" "${LAUNCHER},0"
  WriteRegStr HKCU "${CLASSES}\${ID}\shell\open\command" "" '"${LAUNCHER}" "%1"'
{{- range .Endings}}
  WriteRegStr HKCU "${CLASSES}\{{.}}\OpenWithProgids" "${ID}" ""
{{- end}}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "{{.Details.Name}}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "{{.Details.Version}}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${LAUNCHER}"
  WriteRegStr HKCU "${UNINSTALL}" Publisher "The {{.Details.Name}} authors"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0

  ExecWait '"${LAUNCHER}" --add-to-path'
  !insertmacro TellExplorer
SectionEnd

; It names each file, so that the user's own stay wherever it was installed.
Section Uninstall
  !insertmacro WaitUntilClosed
  ExecWait '"${LAUNCHER}" --remove-from-path'
{{- range .Files}}
  Delete "$INSTDIR\{{backslashes .}}"
{{- end}}
{{- range .Folders}}
  RMDir "$INSTDIR\{{backslashes .}}"
{{- end}}
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "${SHORTCUT}"
{{- range .Endings}}
  DeleteRegValue HKCU "${CLASSES}\{{.}}\OpenWithProgids" "${ID}"
{{- end}}
  DeleteRegKey HKCU "${CLASSES}\${ID}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro TellExplorer
SectionEnd
