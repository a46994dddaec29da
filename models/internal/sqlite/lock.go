package sqlite

import (
	"context"
	"fmt"
	"time"
)

// lockPatience is far longer than a backup or an upgrade holds a folder.
const lockPatience = 5 * time.Minute

// lockFolder has processes take turns at making files in a folder. A crash gives the lock up.
// Where it cannot be had at all, the work goes ahead without it, and reports any fault of the folder itself.
func lockFolder(ctx context.Context, folder string) (unlock func(), err error) {
	tooLong := time.After(lockPatience)
	for {
		if unlock, taken := tryLockFolder(folder); !taken {
			return unlock, nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-tooLong:
			return nil, fmt.Errorf("another process has kept the folder %s locked for %v", folder, lockPatience)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
