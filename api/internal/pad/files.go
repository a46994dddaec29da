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

//go:embed static
var static embed.FS

const (
	page   = "index.html"
	worker = "worker.js"
)

// files are served as they stand, but for three that follow from the others.
var files = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	catalogues, noscript := []byte("export default {\n"), []byte("<noscript>")
	_ = fs.WalkDir(static, "static", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := static.ReadFile(name) // it fails only for a folder, which has no extension
		name = strings.TrimPrefix(name, "static/")
		if language, ok := strings.CutPrefix(strings.TrimSuffix(name, ".json"), "js/locales/"); ok {
			catalogues = fmt.Appendf(catalogues, "%q: %s,\n", language, content)
			noscript = fmt.Appendf(noscript, "<p lang=%q>%s</p>", language, withoutScripts(content))
		} else if contentTypes[path.Ext(name)] != "" {
			files[name] = content
		}
		return nil
	})
	files["js/locales.js"] = append(catalogues, "};\n"...)
	files[page] = bytes.Replace(files[page], []byte("<noscript>"), noscript, 1)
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
