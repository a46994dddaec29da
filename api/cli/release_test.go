package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// releasedLine is what a release's command line offered.
type releasedLine struct {
	Commands     []struct{ Line, Runs string }
	Flags        []releasedFlag
	Addresses    []struct{ Line, Listens string }
	PrintAndExit []string `json:"print_and_exit"`
}

type releasedFlag struct {
	Name     string
	Variable string
	Default  any
	Sample   any
	Negated  string // how a switch whose sample is false is turned off
}

// sampleText is the sample as it is typed.
func (f releasedFlag) sampleText() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(f.Sample), "[]"), " ", ",")
}

// spellings are the ways to give the sample on a command line.
func (f releasedFlag) spellings() []string {
	flag := "--" + f.Name
	joined := flag + "=" + f.sampleText()
	switch sample := f.Sample.(type) {
	case bool:
		return []string{joined, cmp.Or(f.Negated, flag)}
	case []any:
		var repeated []string
		for _, item := range sample {
			repeated = append(repeated, flag, fmt.Sprint(item))
		}
		return []string{joined, strings.Join(repeated, " ")}
	default:
		return []string{joined, flag + " " + f.sampleText()}
	}
}

func onEachRelease(t *testing.T, test func(t *testing.T, released releasedLine)) {
	t.Helper()
	folders, err := filepath.Glob("../testdata/release-*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("found no release: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(folder, "command-line.json"))
			if err != nil {
				t.Fatal(err)
			}
			var released releasedLine
			if err := json.Unmarshal(content, &released); err != nil {
				t.Fatal(err)
			}
			if min(len(released.Commands), len(released.Flags), len(released.Addresses)) == 0 {
				t.Fatalf("a list is empty: %+v", released)
			}
			for _, flag := range released.Flags {
				t.Setenv(flag.Variable, "") // so that the test puts it back
				os.Unsetenv(flag.Variable)
			}
			test(t, released)
		})
	}
}

// parsed is a command line that was read as Run reads it, but not carried out.
type parsed struct {
	*kong.Context
	line   commandLine
	output strings.Builder
	exited bool
}

func parseOnly(t *testing.T, line string) *parsed {
	t.Helper()
	p := &parsed{}
	parser := newParser(&p.line, &p.output, io.Discard)
	parser.Exit = func(status int) { p.exited = status == 0 }
	var err error
	if p.Context, err = parser.Parse(strings.Fields(line)); err != nil && !p.exited {
		t.Fatalf("dicepad %s: %v", line, err)
	}
	return p
}

func wantFlag(t *testing.T, line, name string, want any) {
	t.Helper()
	for _, flag := range parseOnly(t, line).Flags() {
		if flag.Name == name {
			if got := flag.Target.Interface(); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("dicepad %s: --%s is %v, want %v", line, name, got, want)
			}
			return
		}
	}
	t.Fatalf("dicepad %s: there is no --%s", line, name)
}

func TestReleasedCommandsStay(t *testing.T) {
	onEachRelease(t, func(t *testing.T, released releasedLine) {
		for _, command := range released.Commands {
			if got := parseOnly(t, command.Line).Command(); got != command.Runs {
				t.Errorf("dicepad %s runs %q, want %q", command.Line, got, command.Runs)
			}
		}
		for _, flag := range released.PrintAndExit {
			if p := parseOnly(t, flag); !p.exited || p.output.Len() == 0 {
				t.Errorf("dicepad %s does not print and exit", flag)
			}
		}
	})
}

// changedDefaults each have their upgrade step in docs/changelog.md.
var changedDefaults = map[string]any{"require-key": true}

func TestReleasedFlagsStay(t *testing.T) {
	onEachRelease(t, func(t *testing.T, released releasedLine) {
		for _, flag := range released.Flags {
			if now, changed := changedDefaults[flag.Name]; changed {
				flag.Default = now
			}
			t.Run(flag.Name, func(t *testing.T) {
				for _, command := range released.Commands {
					wantFlag(t, command.Line, flag.Name, flag.Default)
					for _, spelling := range flag.spellings() {
						wantFlag(t, command.Line+" "+spelling, flag.Name, flag.Sample)
						wantFlag(t, spelling+" "+command.Line, flag.Name, flag.Sample)
					}
				}
			})
			t.Run(flag.Variable, func(t *testing.T) {
				t.Setenv(flag.Variable, flag.sampleText())
				for _, command := range released.Commands {
					wantFlag(t, command.Line, flag.Name, flag.Sample)
				}
			})
		}
	})
}

// The default of --addr depends on --lan, so the parser does not hold it.
func TestReleasedAddressesStay(t *testing.T) {
	onEachRelease(t, func(t *testing.T, released releasedLine) {
		for _, address := range released.Addresses {
			if got := parseOnly(t, address.Line).line.Settings.listenAddress(); got != address.Listens {
				t.Errorf("dicepad %s listens on %s, want %s", address.Line, got, address.Listens)
			}
		}
	})
}

// parseOnly sets up a parser of its own, and so cannot tell whether Run's still reads the variables.
func TestRunReadsTheVariables(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DICEPAD_DB", "missing.db")
	var stderr strings.Builder
	status := Run([]string{"backup", "copy.db"}, io.Discard, &stderr)
	if status != exitFailure || !strings.Contains(stderr.String(), "missing.db") {
		t.Errorf("got status %d and %q, want a failure that names missing.db", status, stderr.String())
	}
}
