package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// server is a process under measurement.
type server struct {
	lab
	url, key string
	process  *exec.Cmd
}

// serve starts dicepad on the file of that name, with keys required and its log going to a file.
func (l lab) serve(name string) (*server, error) {
	return l.serveFrom(name, filepath.Join(l.folder, name+".db"))
}

func (l lab) serveFrom(name, db string) (*server, error) {
	key, err := exec.CommandContext(l.ctx, l.binary(), "key", "--db", db).Output()
	if err != nil {
		return nil, fmt.Errorf("dicepad key: %w", err)
	}
	log, err := os.Create(filepath.Join(l.folder, name+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	// The rate limit is out of reach but on, so that its cost is measured too.
	args := []string{"--db", db, "--addr", "127.0.0.1:0", "--signup", "--rate-limit", "1000000"}
	s := &server{lab: l, key: strings.TrimSpace(string(key)), process: exec.CommandContext(l.ctx, l.binary(), args...)}
	s.process.Stderr = log
	if l.name == thisTree { // or the start's copy would overlap what is measured. Release 2 would make a folder "off".
		s.process.Env = append(os.Environ(), "DICEPAD_BACKUPS=off")
	}
	stdout, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("%s did not start: %w", name, err)
	}
	s.url = strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])
	return s, nil
}

func (s *server) stop() {
	_ = s.process.Process.Signal(os.Interrupt) // it may have ended already
	_ = s.process.Wait()
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}}

func (s *server) request(method, path string, body io.Reader) (*http.Request, error) {
	request, err := http.NewRequestWithContext(s.ctx, method, s.url+"/api/v1/"+path, body)
	if err == nil {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	return request, err
}

// call copies the reply to a request that must succeed.
func (s *server) call(method, path string, body io.Reader, reply io.Writer) error {
	request, err := s.request(method, path, body)
	if err != nil {
		return err
	}
	return send(request, reply)
}

func send(request *http.Request, reply io.Writer) error {
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		detail, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s %s", request.Method, request.URL.Path, response.Status, detail)
	}
	_, err = io.Copy(reply, response.Body)
	return err
}

// megabytes reads a line of the process's status: VmRSS is its resident memory, and VmHWM the most that it has had.
func (s *server) megabytes(line string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	if err != nil {
		return 0, err
	}
	found := regexp.MustCompile(line + `:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0, fmt.Errorf("the process's status has no %s", line)
	}
	kibibytes, err := strconv.ParseFloat(string(found[1]), 64)
	return kibibytes * 1024 / 1e6, err
}
