// Command release writes an archive for each system, and their checksums. Run it from the project's root:
//
//	go run ./api/internal/dev/release [FOLDER [SYSTEM...]]
//
// The default is .dist, and every system.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var systems = []string{
	"linux-amd64", "linux-arm64", "linux-arm", "darwin-amd64", "darwin-arm64", "windows-amd64", "windows-arm64",
}

const maxBinaryBytes = 45_000_000

func main() {
	log.SetFlags(0)
	folder, wanted := ".dist", systems
	if len(os.Args) > 1 {
		folder = os.Args[1]
	}
	if len(os.Args) > 2 {
		wanted = os.Args[2:]
	}
	if err := release(folder, wanted); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(folder string, wanted []string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, system := range wanted {
		if !slices.Contains(systems, system) {
			return fmt.Errorf("%s is not one of %v", system, systems)
		}
		name, archive, err := pack(system)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", system, err)
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), checksums, 0o644)
}

// pack returns an archive of one folder, which holds the binary and the manual.
func pack(system string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "dicepad-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	binary, suffix, write := "dicepad", ".tar.gz", writeTar
	if strings.HasPrefix(system, "windows") {
		binary, suffix, write = "dicepad.exe", ".zip", writeZip
	}
	name = "dicepad-" + system
	var packed bytes.Buffer
	err = cmp.Or(copyManual(filepath.Join(stage, name)), build(system, filepath.Join(stage, name, binary)))
	if err == nil {
		err = write(&packed, os.DirFS(stage))
	}
	return name + suffix, packed.Bytes(), err
}

func copyManual(folder string) error {
	pages, _ := filepath.Glob("docs/*.md") // it fails only for a bad pattern
	if err := os.MkdirAll(filepath.Join(folder, "docs"), 0o755); err != nil {
		return err
	}
	for _, name := range append(pages, "README.md", "docs/pad.png") {
		content, err := os.ReadFile(name)
		if err := cmp.Or(err, os.WriteFile(filepath.Join(folder, name), content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func build(system, binary string) error {
	goos, goarch, _ := strings.Cut(system, "-")
	command := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, ".")
	// ARMv6 code runs on every Raspberry Pi, the first and the Zero too.
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch, "GOARM=6")
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	info, err := os.Stat(binary)
	if err != nil {
		return err
	}
	fmt.Printf("%-14s %.1f MB\n", system, float64(info.Size())/1e6)
	if info.Size() >= maxBinaryBytes {
		return fmt.Errorf("the binary must stay under %d bytes", maxBinaryBytes)
	}
	return nil
}

func writeTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return cmp.Or(archive.AddFS(files), archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return cmp.Or(archive.AddFS(files), archive.Close())
}
