//go:build unix

package e2e

import (
	"os"
	"sync"

	"github.com/go-rod/rod/lib/launcher"
)

// chromium serves every test, since starting it takes longer than most of them.
var chromium = launcher.New().NoSandbox(os.Geteuid() == 0).
	Set("host-resolver-rules", "MAP pad.* 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*").
	Set("no-proxy-server").Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
	// Without these, each window starts two more processes, for an address bar and a tab that nobody sees.
	Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
		"InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess")

var chromiumURL = sync.OnceValue(func() string {
	path, _ := launcher.LookPath()
	return must(chromium.Bin(path).Launch())
})

func stopChromium() {
	if chromium.PID() != 0 {
		chromium.Kill()
		chromium.Cleanup()
	}
}
