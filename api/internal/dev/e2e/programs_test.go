//go:build unix

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func freePort(t *testing.T) int {
	t.Helper()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// startListening runs another maker's program, with whatever that starts, until the test ends.
func startListening(t *testing.T, command *exec.Cmd, port int) *output {
	t.Helper()
	printed := &output{}
	command.Stdout, command.Stderr = printed, printed
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.Setpgid = true
	must(0, command.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGTERM)
		_ = command.Wait()
		if t.Failed() {
			t.Logf("%s printed:\n%s", command.Path, printed)
		}
	})
	apitest.Eventually(t, command.Path+" listens", func() bool {
		connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && connection.Close() == nil
	})
	return printed
}

// configure writes a program's settings to a folder that any user may use, since these programs give root up.
func configure(t *testing.T, program, settings string) (path string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		apitest.Lacks(t, program+": on Debian, apt-get install "+program+", and put /usr/sbin on the path")
	}
	folder := must(os.MkdirTemp("/tmp", "dicepad-"+program+"-")) //nolint:usetesting // t.TempDir is private
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	must(0, os.Chmod(folder, 0o777))
	path = filepath.Join(folder, "settings")
	must(0, os.WriteFile(path, []byte(settings), 0o644))
	return path
}

// nginx prepares a server with some settings of its own, and its errors on standard error.
func nginx(t *testing.T, port int, server string) (command *exec.Cmd, accessLog string) {
	t.Helper()
	settings := configure(t, "nginx", fmt.Sprintf(`daemon off; pid pid; error_log stderr; events {}
		http { access_log log; client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
			uwsgi_temp_path uwsgi; scgi_temp_path scgi; server { listen 127.0.0.1:%d; %s } }`, port, server))
	folder := filepath.Dir(settings)
	return exec.Command("nginx", "-e", "stderr", "-p", folder, "-c", settings), filepath.Join(folder, "log")
}
