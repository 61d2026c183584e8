package main

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"catchword/app"
)

// joinDesktop makes this console program behave as one with only a window.
// Nothing is lost if a call fails.
func joinDesktop() {
	// The Start menu's shortcut has this ID too, so the taskbar pins that.
	identify := windows.NewLazySystemDLL("shell32.dll").NewProc("SetCurrentProcessExplicitAppUserModelID")
	_, _, _ = identify.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(app.ID))))

	// A console that no shell shares was opened by a double click, and closes when we leave it.
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var process uint32
	if sharers, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&process)), 1); sharers == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call()
	}
}
