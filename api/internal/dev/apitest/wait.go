package apitest

import (
	"testing"
	"time"
)

// patience only ends a test that would otherwise hang. It is no measure of speed.
const patience = time.Minute

// Eventually waits for something that happens in the background.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
