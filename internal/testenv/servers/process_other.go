//go:build !linux

package servers

import "os/exec"

func endWithParent(*exec.Cmd) {}

func unprivileged(cmd *exec.Cmd) *exec.Cmd { return cmd }
