package pad

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

//go:generate go tool esbuild pad=static/js/main.js pad=static/css/main.css --outdir=static/built --bundle --minify --format=esm --target=safari15.4,chrome99,firefox101 --charset=utf8 --log-level=warning

//go:embed static/*.* static/built static/js/locales
var static embed.FS

const (
	page   = "index.html"
	worker = "worker.js"
	// lasting begins the name of a file that has its digest in it, and so can be cached for good.
	lasting = "v/"
)

// files are those that are served. The page names each of its own by what it holds.
var files = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	noscript := []byte("<noscript>")
	_ = fs.WalkDir(static, "static", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := static.ReadFile(name) // it fails only for a folder, which has no extension
		name = strings.TrimPrefix(name, "static/")
		if language, ok := strings.CutPrefix(strings.TrimSuffix(name, ".json"), "js/locales/"); ok {
			noscript = fmt.Appendf(noscript, "<p lang=%q>%s</p>", language, withoutScripts(content))
		} else if contentTypes[path.Ext(name)] != "" {
			files[name] = content
		}
		return nil
	})
	files[page] = bytes.Replace(files[page], []byte("<noscript>"), noscript, 1)
	for _, name := range []string{"built/pad.js", "built/pad.css", "icon.svg"} {
		byContent := fmt.Sprintf("%s%.8x/%s", lasting, sha256.Sum256(files[name]), path.Base(name))
		files[page] = bytes.ReplaceAll(files[page], []byte("/pad/"+name), []byte("/pad/"+byContent))
		files[byContent] = files[name]
	}
	// The app's manifest names the icon as it stands.
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "built/") })
	files[worker] = append(describeRelease(files), files[worker]...)
	return files
})

// withoutScripts finds a catalogue's one message that no script can show.
func withoutScripts(catalogue []byte) string {
	var messages struct {
		NoScript string `json:"page.noscript"`
	}
	_ = json.Unmarshal(catalogue, &messages) // the pad's tests read every catalogue
	return html.EscapeString(messages.NoScript)
}

// describeRelease tells the service worker what to keep, under a version that changes with any of it.
func describeRelease(files map[string][]byte) []byte {
	version, addresses := sha256.New(), `"/"`
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = fmt.Fprintln(version, name, sha256.Sum256(files[name]), policy)
		if name != page && name != worker {
			addresses += fmt.Sprintf(", %q", "/pad/"+name)
		}
	}
	return fmt.Appendf(nil, "const release = { version: \"%.8x\", files: [%s] };\n\n", version.Sum(nil), addresses)
}
