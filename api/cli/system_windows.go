package cli

import (
	"fmt"
	"io"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const errPortTaken = windows.WSAEADDRINUSE

// stopGrace is how long requests in flight get to finish. Closing the window leaves five seconds for all of the stop.
const stopGrace = 2 * time.Second

// letUserRead keeps a window open that was made for a double click, and would vanish with the error in it.
func letUserRead(stderr io.Writer) {
	var processes [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	count, _, _ := list.Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	var mode uint32
	if count == 1 && len(os.Args) == 1 && windows.GetConsoleMode(windows.Stdin, &mode) == nil {
		fmt.Fprintln(stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln()
	}
}

func openInBrowser(url string) error {
	return windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(url), nil, nil, windows.SW_SHOWNORMAL)
}
