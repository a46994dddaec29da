package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// firstRelease is the commit that the working tree is measured against.
const firstRelease = "61945d4"

// benchRelease measures scoring side by side with release 1. Both start empty, and fill as they are measured.
func benchRelease(l lab) error {
	released, err := l.buildCommit(firstRelease)
	if err != nil {
		return err
	}
	before, err := released.serve("before")
	if err != nil {
		return err
	}
	defer before.stop()
	now, err := l.serve("now")
	if err != nil {
		return err
	}
	defer now.stop()

	for _, count := range []int{clients, 1} {
		results, err := interleave([]load{
			{fmt.Sprint("release 1, clients: ", count), before, count, 0},
			{fmt.Sprint("this tree, clients: ", count), now, count, 0},
		}, 8)
		if err != nil {
			return err
		}
		fmt.Printf("this tree over release 1   %8.2f\n", results[1].rate/results[0].rate)
	}
	return nil
}

// buildCommit returns a lab of its own, whose binary is built from a commit.
func (l lab) buildCommit(commit string) (lab, error) {
	folder, err := filepath.Abs(filepath.Join(l.folder, commit))
	if err != nil {
		return lab{}, err
	}
	other := lab{ctx: l.ctx, folder: folder, binary: filepath.Join(folder, "dicepad")}
	for _, command := range [][]string{
		{"git", "clone", "--quiet", "--no-checkout", ".", folder},
		{"git", "-C", folder, "checkout", "--quiet", commit},
		{"go", "build", "-C", folder, "-o", other.binary, "."},
	} {
		if output, err := exec.CommandContext(l.ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return lab{}, fmt.Errorf("building %s: %w\n%s", commit, err, output)
		}
	}
	return other, nil
}
