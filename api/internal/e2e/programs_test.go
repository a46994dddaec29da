//go:build unix && slow

package e2e

import (
	"fmt"
	"net"
	"os/exec"
	"syscall"
	"testing"

	"dicepad/api/internal/apitest"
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
