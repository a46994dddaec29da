package sqlite

import (
	"context"
	"time"
)

// lockFolder has processes take turns at making files in a folder. A crash gives the lock up.
// Where it cannot be had at all, the work goes ahead without it, and reports any fault of the folder itself.
func lockFolder(ctx context.Context, folder string) (unlock func(), err error) {
	for {
		if unlock, taken := tryLockFolder(folder); !taken {
			return unlock, nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
