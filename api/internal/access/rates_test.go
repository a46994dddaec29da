package access

import (
	"fmt"
	"testing"
)

func TestALimitRemembersABoundedNumberOfCallers(t *testing.T) {
	l := newBuckets(1, 1, nil)
	for i := range 2 * maxCallersTracked {
		_, _ = l.count(nil, fmt.Sprint(i))
	}
	if l.callers.Len() != maxCallersTracked {
		t.Errorf("it remembers %d", l.callers.Len())
	}
}
