package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

const thisTree = "this tree"

// build is a binary of dicepad, in a scratch folder of its own.
type build struct{ name, folder string }

func (b build) file(name string) string { return filepath.Join(b.folder, name) }

func newBuild(name, folder string) build {
	b, source := build{name, folder}, "."
	if name != thisTree {
		source = b.file("source")
		command("git", "clone", "--quiet", "--no-checkout", ".", source)
		command("git", "-C", source, "checkout", "--quiet", name)
	}
	command("go", "build", "-C", source, "-o", b.file("built"), ".")
	// A plain copy, as users have. Linux caches the linker's own file in larger pieces, which all count as resident.
	command("cp", b.file("built"), b.file("dicepad"))
	return b
}

// command returns what a program prints.
func command(program string, args ...string) string {
	var complaints bytes.Buffer
	process := exec.CommandContext(run, program, args...)
	process.Stderr = &complaints
	output, err := process.Output()
	if err != nil {
		check(fmt.Errorf("%s: %w\n%s", program, err, &complaints))
	}
	return strings.TrimSpace(string(output))
}

// server is a process under measurement, as one client sees it. A copy may have another key, or end sooner.
type server struct {
	build
	process  *exec.Cmd
	ctx      context.Context
	url, key string
}

// serve starts dicepad on a database, with keys required and its log going to a file.
func (b build) serve(db string) server {
	s := server{build: b, ctx: run, key: command(b.file("dicepad"), "key", "--db", db)}
	log := must(os.CreateTemp(b.folder, "*.log"))
	defer log.Close()
	// The rate limit is out of reach but on, so that its cost is measured too.
	args := []string{"--db", db, "--addr", "127.0.0.1:0", "--signup", "--rate-limit", "1000000"}
	s.process = exec.CommandContext(run, b.file("dicepad"), args...)
	s.process.Stderr = log
	if b.name == thisTree { // or the start's copy would overlap what is measured. Release 2 would make a folder "off".
		s.process.Env = append(os.Environ(), "DICEPAD_BACKUPS=off")
	}
	stdout := bufio.NewReader(must(s.process.StdoutPipe()))
	check(s.process.Start())
	line, err := stdout.ReadString('\n')
	if err != nil {
		check(fmt.Errorf("%s did not start: %w", b.name, s.process.Wait()))
	}
	s.url = strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])
	return s
}

func (s server) stop() {
	_ = s.process.Process.Signal(os.Interrupt) // it may have ended already
	_ = s.process.Wait()
}

// megabytes reads a line of the process's status: VmRSS is its resident memory, and VmHWM the most that it has had.
func (s server) megabytes(line string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))
	_, value, _ := strings.Cut(string(status), line+":")
	var kibibytes float64
	must(fmt.Sscan(value, &kibibytes))
	return kibibytes * 1024 / 1e6
}

// request takes a route such as "GET games".
func (s server) request(route, body string) *http.Request {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(s.ctx, method, s.url+"/api/v1/"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.key)
	return request
}

// do passes over the reply, which may be large.
func (s server) do(route, body string) error { return send(s.request(route, body), io.Discard) }

func (s server) ask(route, body string) (gjson.Result, error) {
	var reply bytes.Buffer
	err := send(s.request(route, body), &reply)
	return gjson.ParseBytes(reply.Bytes()), err
}

// signUp returns the server as a new household sees it.
func (s server) signUp(name string) server {
	s.key = must(s.ask("POST households", fmt.Sprintf(`{"name":%q}`, name))).Get("key").Str
	return s
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}}

// open returns the body of the reply to a request that must succeed.
func open(request *http.Request) (io.ReadCloser, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		detail, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s: %s %s", request.Method, request.URL.Path, response.Status, detail)
	}
	return response.Body, nil
}

func send(request *http.Request, reply io.Writer) error {
	body, err := open(request)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(reply, body)
	return err
}
