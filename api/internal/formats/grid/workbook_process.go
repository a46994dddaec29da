package grid

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// excelize cannot be stopped, and some kilobytes of workbook can cost it minutes or gigabytes.
// So it runs in a second process of this program, which has a time limit and a memory cap.

const (
	// processVariable makes the program that process.
	processVariable = "DICEPAD_READ_WORKBOOK"

	maxWorkbookBytes = 16 << 20
	maxUnpackedBytes = 32 << 20
	maxProcessBytes  = 300 << 20
	// maxTextBytes bounds what comes back, since one long text can stand in every cell.
	maxTextBytes = 64 << 20

	leastTime, timePerMiB = 6 * time.Second, 4 * time.Second
)

// report is what the process sends: a sheet, one of its rows, or the end.
type report struct {
	Sheet    *Sheet
	From1904 bool
	Row      *rawRow
	Done     bool
	// Damage is why excelize could not go on.
	Damage string
}

func init() {
	if os.Getenv(processVariable) == "" {
		return
	}
	go exitPastMemoryCap()
	out := bufio.NewWriter(os.Stdout)
	reports, end := gob.NewEncoder(out), report{Done: true}
	if err := reportWorkbook(os.Stdin, reports.Encode); err != nil {
		end.Damage = err.Error()
	}
	_ = reports.Encode(end) // if the server is gone, nobody needs it
	_ = out.Flush()
	os.Exit(0)
}

func exitPastMemoryCap() {
	debug.SetMemoryLimit(maxProcessBytes * 3 / 4)
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(2 * time.Millisecond) {
		if metrics.Read(memory); memory[0].Value.Uint64()-memory[1].Value.Uint64() > maxProcessBytes {
			os.Exit(1)
		}
	}
}

func (b *builder) readWorkbook(data []byte) ([]*Sheet, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithTimeout(b.ctx, leastTime+time.Duration(len(data))*timePerMiB>>20)
	defer stop()
	process := exec.CommandContext(ctx, program)
	process.Env, process.Stdin = append(os.Environ(), processVariable+"=1"), bytes.NewReader(data)
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, err
	}
	sheets, err := b.takeReports(gob.NewDecoder(io.LimitReader(out, maxTextBytes)))
	stop()
	_ = process.Wait() // its reports have said how it ended
	return sheets, cmp.Or(b.ctx.Err(), err)
}

// checkSize can trust the zip's index, since archive/zip reads no further than that says.
func checkSize(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return refuse(locale.Say("workbook.damaged", err.Error()))
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1)
	}
	if len(data) > maxWorkbookBytes || unpacked > maxUnpackedBytes {
		return problem.TooLarge.New("workbook.too_large", maxWorkbookBytes>>20, maxUnpackedBytes>>20)
	}
	return nil
}

func (b *builder) takeReports(reports *gob.Decoder) (sheets []*Sheet, err error) {
	for err == nil {
		var next report
		switch {
		case reports.Decode(&next) != nil:
			return nil, problem.TooLarge.New("workbook.too_costly")
		case next.Damage != "":
			return nil, refuse(locale.Say("workbook.damaged", next.Damage))
		case next.Done:
			return sheets, nil
		case next.Sheet != nil:
			sheets, b.from1904 = append(sheets, next.Sheet), next.From1904
		default:
			err = b.addRow(sheets[len(sheets)-1], next.Row)
		}
	}
	return nil, err
}
